"""What happens around the exchanges: setup, the clock, movement and items."""

from typing import Literal

from attrs import frozen

from ...kernel import Event, Point, Roll, Who
from ...kit.events import FLED
from .body import LOCATIONS, Location
from .skills import skill
from .state import Chore, Deed, LuckOffer, Melee, Offence, Turn

Gait = Literal["free", "combative", "pivot", "range"]
Way = Literal["load", "draw", "pick-up"]


# Before the first round


@frozen
class Rested(Event):
    who: Who
    luck: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.luck, fighter.fatigue = self.luck, 0
        fighter.wounds = dict.fromkeys(LOCATIONS, 0)


@frozen
class DeathApproved(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].kill_ticket = True


@frozen
class ConsentGiven(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].consents_to_death = True


@frozen
class SidesCounted(Event):
    largest: int
    smallest: int
    outnumbered: bool

    def evolve(self, state: Melee) -> None:
        state.outnumbered = self.outnumbered


@frozen
class SetUp(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].set_up = True


@frozen
class InitiativeRolled(Event):
    who: Who
    roll: Roll

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].initiative = self.roll.total


@frozen
class OrderSet(Event):
    order: tuple[Who, ...]

    def evolve(self, state: Melee) -> None:
        state.turns.order = list(self.order)
        state.turns.start_pass()


@frozen
class PreBuffed(Event):
    who: Who
    spell: str
    target: Who

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.turns.take_turn(self.who)
        fighter.ap = fighter.sheet.max_ap
        parts = skill(state, fighter, "invocation")
        state.declared.append(Deed(self.who, "cast", self.spell, self.target, parts))


@frozen
class BuffSkipped(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.turns.take_turn(self.who)


# The clock


@frozen
class RoundStarted(Event):
    round: int

    def evolve(self, state: Melee) -> None:
        state.round = self.round
        state.turns.order = state.by_initiative()
        state.turns.start_pass()


@frozen
class Bled(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].fatigue += 1


@frozen
class TurnStarted(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.turns.take_turn(self.who)
        state.acting.append(self.who)
        state.turn = Turn(self.who, bool(state.engaged(fighter)))
        fighter.off_guard = False


@frozen
class Winded(Event):
    """The turn starts with no AP."""

    who: Who


@frozen
class Rallied(Event):
    """There is no recovery after all, so the turn goes on."""

    who: Who


@frozen
class Recovered(Event):
    who: Who
    turn_lost: bool

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.ap = fighter.sheet.max_ap
        fighter.fatigue += 1


@frozen
class Passed(Event):
    """The fighter has nothing, or nothing more, to declare."""

    who: Who
    why: Literal["chose", "moved", "stunned", "out"]


@frozen
class TurnEnded(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.acting.remove(self.who)
        fighter.surprised = fighter.off_guard
        fighter.count_down()


@frozen
class RoundEnded(Event):
    idle_rounds: int


# Luck


@frozen
class LuckOffered(Event):
    who: Who
    before: Literal["reaction", "recovery"]

    def evolve(self, state: Melee) -> None:
        state.stack.append(LuckOffer(self.who, self.before))


@frozen
class LuckSpent(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].luck -= 1
        state.fighters[self.who].ap += 1


@frozen
class LuckKept(Event):
    who: Who


# Declaring


@frozen
class Declared(Event):
    """An attack, a shot or a spell, paid for. `using` is the weapon or the spell."""

    who: Who
    action: Offence
    target: Who
    using: str

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.pay(self.who)
        parts = skill(state, fighter, "invocation" if self.action == "cast" else "combat_style")
        unseen = state.fighters[self.target].off_guard
        state.declared.append(Deed(self.who, self.action, self.using, self.target, parts, unseen))
        if self.action == "shoot":
            bows = (gear for gear in fighter.usable if gear.name == self.using)
            max(bows, key=lambda gear: gear.load).load = 0


@frozen
class Undertook(Event):
    """An action that has no target, paid for."""

    who: Who
    action: Chore
    item: str | None

    def evolve(self, state: Melee) -> None:
        if self.action != "flee":
            state.pay(self.who)
        parts = skill(state, state.fighters[self.who], "brawn") if self.action == "struggle" else ()
        state.declared.append(Deed(self.who, self.action, self.item or "", skill=parts))


@frozen
class Resolution(Event):
    """The last event of a declared action."""

    def evolve(self, state: Melee) -> None:
        del state.declared[0]


@frozen
class Lapsed(Resolution):
    who: Who


# Moving


@frozen
class MoveBegun(Event):
    who: Who
    gait: Gait

    def evolve(self, state: Melee) -> None:
        state.turn.moved = True
        if self.gait == "combative":
            state.pay(self.who)
            state.turn.acted = True


@frozen
class FootworkRolled(Event):
    who: Who
    roll: Roll
    passed: bool


@frozen
class ClimbRolled(Event):
    who: Who
    ledge: Point
    roll: Roll
    passed: bool


@frozen
class Moved(Event):
    who: Who
    to: Point
    metres: int
    engaged: bool

    def evolve(self, state: Melee) -> None:
        state.place(state.fighters[self.who], self.to)
        state.turn.was_engaged |= self.engaged


@frozen
class Stood(Resolution):
    who: Who

    def evolve(self, state: Melee) -> None:
        Resolution.evolve(self, state)
        state.fighters[self.who].prone = False


@frozen
class Struggled(Resolution):
    who: Who
    roll: Roll
    passed: bool

    def evolve(self, state: Melee) -> None:
        Resolution.evolve(self, state)
        if self.passed:
            state.free(self.who)


@frozen
class Released(Event):
    who: Who
    holder: Who

    def evolve(self, state: Melee) -> None:
        state.holds = [hold for hold in state.holds if hold[:2] != (self.who, self.holder)]


@frozen
class Fled(Resolution):
    who: Who

    def evolve(self, state: Melee) -> None:
        Resolution.evolve(self, state)
        state.put_out(state.fighters[self.who], FLED)


# Items


@frozen
class Warded(Event):
    who: Who
    locations: tuple[Location, ...]

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].ward = self.locations
        state.turn.warded = bool(state.round)


@frozen
class Dropped(Event):
    who: Who
    item: str

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.let_fall(fighter, next(gear for gear in fighter.held if gear.name == self.item))


@frozen
class Readied(Resolution):
    """`at` is where the item lay, if it was picked up."""

    who: Who
    item: str
    way: Way
    at: Point | None

    def evolve(self, state: Melee) -> None:
        Resolution.evolve(self, state)
        fighter = state.fighters[self.who]
        if self.way == "load":
            fighter.unloaded(self.item)[0].load += 1
        elif self.way == "draw":
            place = [gear.name for gear in fighter.carried].index(self.item)
            fighter.take_up(fighter.carried.pop(place))
        else:
            lying = next(x for x in state.ground if x.item.name == self.item and x.at == self.at)
            state.ground.remove(lying)
            fighter.take_up(lying.item)
