"""What can happen in a strike-modes fight, and what each thing does to the state."""

from typing import Literal

from attrs import frozen

from ...kernel import Event, Point, Roll, Who
from .body import Arm, Limb, Location, Part, Zone
from .fighter import FLED, LASTING_SHOCK, Fighter
from .gear import Aspect, Manoeuvre
from .sheet import Injury, Shock
from .state import Combat, Defence, Exchange, Hold, Mishap, Strike, Throw

Bar = Literal["held", "restrained", "stunned", "incapacitated", "helpless", "out"]
Halt = Literal["zone", "occupied"]
Outcome = Literal["won", "tied", "both-failed"]
Slip = Literal["released", "broken", "moved", "out", "shock", "arm", "disarmed"]


@frozen
class Deed(Event):
    """An event that is about one fighter."""

    who: Who


@frozen
class Motion(Deed):
    """A fighter ends up somewhere, `feet` from where it was."""

    to: Point
    feet: int

    def evolve(self, state: Combat) -> None:
        state.place(state.fighters[self.who], self.to)


@frozen
class Check(Deed):
    """A test and its level, from -1 to 2. With no roll, the level was automatic."""

    roll: Roll | None
    level: int


# The clock


@frozen
class TieRolled(Deed):
    roll: Roll


@frozen
class OrderSet(Event):
    order: tuple[Who, ...]

    def evolve(self, state: Combat) -> None:
        state.turns.order = [*self.order]


@frozen
class FellIn(Deed):
    def evolve(self, state: Combat) -> None:
        state.fall_in(state.fighters[self.who])


@frozen
class RoundStarted(Event):
    round: int

    def evolve(self, state: Combat) -> None:
        state.round = self.round
        state.turns.start_pass()


@frozen
class TurnStarted(Deed):
    def evolve(self, state: Combat) -> None:
        state.turns.take_turn(self.who)
        state.acting, state.retest_due = self.who, state.fighters[self.who].shock != "none"


@frozen
class TurnLost(Deed):
    why: Bar


@frozen
class Passed(Deed):
    pass


@frozen
class TurnEnded(Event):
    def evolve(self, state: Combat) -> None:
        state.acting, state.retest_due = "", False


@frozen
class Tired(Deed):
    points: int

    def evolve(self, state: Combat) -> None:
        state.fighters[self.who].fatigue += self.points


@frozen
class RoundEnded(Event):
    pass


# Moving


@frozen
class Moved(Motion):
    halt: Halt | None


@frozen
class Charged(Motion):
    target: Who


@frozen
class HeldOff(Motion):
    by: Who


@frozen
class StoodUp(Deed):
    cost: int

    def evolve(self, state: Combat) -> None:
        state.fighters[self.who].prone = False


@frozen
class FlightTested(Check):
    pass


@frozen
class Fled(Deed):
    def evolve(self, state: Combat) -> None:
        state.put_out(state.fighters[self.who], FLED)


# Items


@frozen
class Stowed(Deed):
    item: str
    arm: Arm

    def evolve(self, state: Combat) -> None:
        fighter = state.fighters[self.who]
        fighter.regrip(next(item for item in fighter.items if self.arm in item.arms), ())


@frozen
class Readied(Deed):
    """The item comes from the ground at `lay_at`, or else from `old_arms`: with none, stowed."""

    item: str
    arms: tuple[Arm, ...]
    old_arms: tuple[Arm, ...]
    lay_at: Point | None

    def evolve(self, state: Combat) -> None:
        fighter = state.fighters[self.who]
        if self.lay_at is None:
            own = (it for it in fighter.items if (it.name, it.arms) == (self.item, self.old_arms))
            fighter.regrip(next(own), self.arms)
        else:
            loose = next(x for x in state.ground if (x.item.name, x.at) == (self.item, self.lay_at))
            state.ground.remove(loose)
            fighter.gain(loose.item, self.arms)


@frozen
class Dropped(Deed):
    """The item in that arm lies at its holder's point, whether that was meant or not."""

    item: str
    arm: Arm

    def evolve(self, state: Combat) -> None:
        state.drop(state.fighters[self.who], self.arm)


@frozen
class LetGo(Deed):
    """One arm leaves an item that the other still holds."""

    item: str
    arm: Arm

    def evolve(self, state: Combat) -> None:
        state.let_go(state.fighters[self.who], self.arm)


@frozen
class BreakageTested(Check):
    item: str


@frozen
class Broke(Deed):
    item: str
    arm: Arm

    def evolve(self, state: Combat) -> None:
        state.fighters[self.who].lose(self.arm)


# The exchange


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
class BrokenOff(Event):
    pass


@frozen
class ExchangeEnded(Event):
    pass


# A blow, and what it does


@frozen
class WentWide(Deed):
    roll: Roll


@frozen
class Landed(Deed):
    """`who` strikes `target`. A roll is left out where nothing was left to chance."""

    target: Who
    zone_roll: Roll | None
    side_roll: Roll | None
    location_roll: Roll
    part: Part
    location: Location


@frozen
class ImpactRolled(Deed):
    roll: Roll
    aspect: Aspect


@frozen
class Absorbed(Deed):
    """A blow that does not injure. A glancing one still jars."""

    impact: int
    armour: int
    glancing: bool


@frozen
class Injured(Deed):
    part: Part
    location: Location
    impact: int
    armour: int
    level: int

    def evolve(self, state: Combat) -> None:
        fighter = state.fighters[self.who]
        fighter.injuries.append(Injury(self.part, self.location, self.level))
        fighter.refit()


@frozen
class ShockTested(Check):
    index: int
    final_index: int


@frozen
class ShockRetested(Check):
    pass


@frozen
class Shocked(Deed):
    shock: Shock

    def evolve(self, state: Combat) -> None:
        state.set_shock(state.fighters[self.who], self.shock)


@frozen
class Rallied(Shocked):
    pass


@frozen
class Succumbed(Deed):
    """To lasting shock."""

    def evolve(self, state: Combat) -> None:
        state.put_out(state.fighters[self.who], LASTING_SHOCK)


@frozen
class Blundered(Deed):
    """The mishap of a critical failure comes due."""

    mishap: Mishap


@frozen
class GripTested(Check):
    item: str


@frozen
class FootingTested(Check):
    pass


@frozen
class FellProne(Deed):
    def evolve(self, state: Combat) -> None:
        state.fighters[self.who].prone = True


# Manoeuvres


@frozen
class TrialRolled(Deed):
    target: Who
    manoeuvre: Manoeuvre
    roll: Roll
    against: Roll
    margin: int


@frozen
class HoldTested(TrialRolled):
    pass


@frozen
class Displaced(Motion):
    manoeuvre: Manoeuvre


@frozen
class FollowUpOffered(Deed):
    target: Who
    direction: Point

    def evolve(self, state: Combat) -> None:
        places = state.fighters[self.who].at, state.fighters[self.target].at
        state.stack[-1].throw = Throw(self.who, self.target, self.direction, places)


@frozen
class FollowedUp(Motion):
    pass


@frozen
class NoFollowUp(Deed):
    declined: bool


@frozen
class Seized(Deed):
    target: Who
    limb: Limb
    item: str
    arms: tuple[Part, ...]

    def evolve(self, state: Combat) -> None:
        holder, target = state.fighters[self.who], state.fighters[self.target]
        hold = Hold(target.id, self.limb, self.item, self.arms, (holder.at, target.at))
        state.set_hold(holder, target, hold)


@frozen
class HoldEnded(Deed):
    target: Who
    why: Slip

    def evolve(self, state: Combat) -> None:
        state.set_hold(state.fighters[self.who], state.fighters[self.target], None)


@frozen
class Took(Deed):
    """The item leaves the target's `limb`. With no `arm` to go to, it drops where it was."""

    target: Who
    item: str
    limb: Limb
    arm: Arm | None

    def evolve(self, state: Combat) -> None:
        target = state.fighters[self.target]
        if self.arm:
            state.fighters[self.who].gain(target.lose(self.limb), (self.arm,))
        else:
            state.drop(target, self.limb)
