"""The events of an exchange, up to its winner."""

from attrs import frozen

from ....kernel import Event, Point, Roll, Who
from ..body import Limb, Part, Zone
from ..fighter import Fighter
from ..state import Combat, Defence, Exchange, Mishap, Strike
from .shared import Bar, Check, Deed, Outcome


@frozen
class Declared(Deed):
    target: Who
    item: str
    mode: str
    limbs: tuple[Part, ...]
    aim: Zone | None
    limb: Limb | None

    def strike(self, fighter: Fighter) -> Strike:
        use = fighter.use(self.item, self.mode, self.limbs)
        assert use, f"{self.who} cannot use {self.mode}"
        return Strike(use, self.aim, self.limb)


@frozen
class Attacked(Declared):
    charged_from: Point | None

    def evolve(self, state: Combat) -> None:
        one, other = state.fighters[self.who], state.fighters[self.target]
        strike, places = self.strike(one), (one.at, other.at)
        state.stack.append(
            Exchange(one.id, other.id, strike, places, self.charged_from, other.zone)
        )


def _answer(state: Combat, defence: Defence, strike: Strike | None = None) -> None:
    state.stack[-1].defence, state.stack[-1].answer = defence, strike


@frozen
class CounterstrikeDeclared(Declared):
    def evolve(self, state: Combat) -> None:
        _answer(state, "counterstrike", self.strike(state.fighters[self.who]))


@frozen
class BlockDeclared(Deed):
    item: str
    mode: str
    limbs: tuple[Part, ...]

    def evolve(self, state: Combat) -> None:
        use = state.fighters[self.who].use(self.item, self.mode, self.limbs)
        assert use, f"{self.who} cannot use {self.mode}"
        _answer(state, "block", Strike(use, None, None))


@frozen
class LimbBlockDeclared(Deed):
    limb: Limb

    def evolve(self, state: Combat) -> None:
        _answer(state, "limb-block")
        state.stack[-1].guard = self.limb


@frozen
class DodgeDeclared(Deed):
    def evolve(self, state: Combat) -> None:
        _answer(state, "dodge")


@frozen
class Ignored(Deed):
    """With no `why`, it was a choice."""

    why: Bar | None


@frozen
class AttackTested(Check):
    mishap: Mishap | None

    def evolve(self, state: Combat) -> None:
        if self.mishap:
            state.stack[-1].mishaps[self.who] = self.mishap


@frozen
class DefenceTested(AttackTested):
    pass


@frozen
class TiebreakRolled(Deed):
    roll: Roll


@frozen
class Decided(Event):
    outcome: Outcome
    winner: Who | None
    stars: int

    def evolve(self, state: Combat) -> None:
        state.stack[-1].winner = self.winner


@frozen
class ExchangeEnded(Event):
    pass
