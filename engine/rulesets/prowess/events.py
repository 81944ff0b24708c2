"""What can happen in a prowess fight, and what each thing does to the state."""

from typing import Literal

from attrs import frozen

from ...kernel import Event, Point, Roll, Who
from ...kit.events import BrokenOff as BrokenOff
from ...kit.events import WentDown as WentDown
from .items import Slot
from .pools import Throw
from .state import PUSHES, Defence, Exchange, Melee, Push, Technique

Helpless = Literal["declined", "spent", "item-lost"]
Forgone = Literal["declined", "spent", "out-of-reach", "gone"]
Band = Literal["boss", "face", "rim", "miss"]

# The clock, costs and plain actions


@frozen
class InitiativeRolled(Event):
    who: Who
    throw: Throw

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].initiative = self.throw.roll.total


@frozen
class SecondStarted(Event):
    second: int

    def evolve(self, state: Melee) -> None:
        state.round = self.second
        for fighter in state.fighters.values():
            sheet = fighter.sheet
            fighter.passed, fighter.push, fighter.action_points = False, None, 0
            if fighter.out is None:
                fighter.action_points = sheet.action_points
                fighter.vitality = min(sheet.vitality, fighter.vitality + sheet.physique)


@frozen
class SecondEnded(Event):
    pass


@frozen
class Passed(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].passed = True


@frozen
class Paid(Event):
    who: Who
    action_points: int
    vitality: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.action_points -= self.action_points
        fighter.vitality -= self.vitality


@frozen
class Strained(Event):
    """Vitality that it costs to keep struggling with `foe`."""

    who: Who
    foe: Who
    vitality: int

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].vitality -= self.vitality


@frozen
class Moved(Event):
    who: Who
    to: Point
    feet: int

    def evolve(self, state: Melee) -> None:
        state.place(state.fighters[self.who], self.to)


@frozen
class Recovered(Event):
    who: Who
    stood_up: bool

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.off_balance, fighter.fallen, fighter.push = 0, False, None


@frozen
class PickedUp(Event):
    who: Who
    item: Slot

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].take_up(self.item)
        state.fighters[self.who].push = None


# An exchange


@frozen
class Attacked(Event):
    """`aim` is a place on the hit chart, or what a sunder is after."""

    who: Who
    target: Who
    technique: Technique
    item: str
    aim: str

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].push = None
        state.stack.append(Exchange(self.who, self.target, self.technique, self.item, self.aim))


@frozen
class Followed(Event):
    who: Who
    to: Point

    def evolve(self, state: Melee) -> None:
        state.place(state.fighters[self.who], self.to)


@frozen
class AttackRolled(Event):
    """`total` repeats the roll's, for those who may not see the dice. `penalty` is in percent."""

    who: Who
    throw: Throw
    penalty: int
    total: int

    def evolve(self, state: Melee) -> None:
        state.stack[-1].attack, state.stack[-1].checked = self.total, False


@frozen
class TechniqueLost(Event):
    who: Who


@frozen
class Defended(Event):
    who: Who
    defence: Defence

    def evolve(self, state: Melee) -> None:
        state.stack[-1].defence = self.defence


@frozen
class Undefended(Event):
    who: Who
    why: Helpless

    def evolve(self, state: Melee) -> None:
        state.stack[-1].defence = "no-defence"


@frozen
class DefenceRolled(Event):
    who: Who
    throw: Throw
    penalty: int
    total: int

    def evolve(self, state: Melee) -> None:
        state.stack[-1].guard = self.total


@frozen
class Foiled(Event):
    """The technique comes to nothing."""

    who: Who
    attack: int
    guard: int


@frozen
class Drained(Event):
    """A parry beat `who` by `margin`, which cost that many AP or all that were left."""

    who: Who
    margin: int
    action_points: int

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].action_points -= self.action_points


@frozen
class NoRiposte(Event):
    who: Who
    why: Forgone


@frozen
class WeaponBlocked(Event):
    who: Who
    absorbs: int


@frozen
class ShieldBlocked(Event):
    who: Who
    roll: Roll
    band: Band
    reduction: int


@frozen
class Landed(Event):
    """`who` earned a move on the hit chart for each `step` of the margin."""

    who: Who
    roll: Roll
    step: int
    moves: int
    place: str


@frozen
class DamageRolled(Event):
    who: Who
    throw: Throw
    total: int


@frozen
class Wounded(Event):
    """`reduction` is the shield's, in percent."""

    who: Who
    place: str
    damage: int
    absorbed: int
    reduction: int
    armour: int
    wound: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.health = max(0, fighter.health - self.wound)


@frozen
class ExchangeEnded(Event):
    pass


# Trips and pushes


@frozen
class BalanceRolled(Event):
    who: Who
    throw: Throw


@frozen
class Unbalanced(Event):
    who: Who
    severity: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.off_balance = max(fighter.off_balance, self.severity)


@frozen
class KnockedBack(Event):
    """`who` rolls, and `target` moves."""

    who: Who
    target: Who
    roll: Roll
    to: Point

    def evolve(self, state: Melee) -> None:
        target = state.fighters[self.target]
        shift = self.to[0] - target.at[0], self.to[1] - target.at[1]
        state.place(target, self.to)
        if state.stack[-1].technique in PUSHES:
            state.fighters[self.who].push = Push(self.target, shift, target.moves)


@frozen
class Fell(Event):
    """`onto` is a place on the hit chart, or `face` or `back` for one who lies prone."""

    who: Who
    roll: Roll
    onto: str

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].fallen = True
