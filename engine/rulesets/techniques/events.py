"""What can happen in a techniques fight, and what each thing does to the state."""

from collections import deque
from typing import Literal

from attrs import frozen

from ...kernel import Event, Point, Roll, Who
from .state import FLED, Act, Casting, Melee, Opening
from .technique import Condition, Stat, Trigger

# The clock


@frozen
class Prepared(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].prepared = True


@frozen
class InitiativeRolled(Event):
    who: Who
    roll: Roll

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.initiative, fighter.counters = self.roll.total, 1


@frozen
class OrderSet(Event):
    order: tuple[Who, ...]

    def evolve(self, state: Melee) -> None:
        state.turns.order = list(self.order)
        if state.turn:
            state.turns.due = deque(self.order[self.order.index(state.turn) + 1 :])


@frozen
class RoundStarted(Event):
    round: int

    def evolve(self, state: Melee) -> None:
        state.round = self.round
        state.turns.start_pass()


@frozen
class PlaceReached(Event):
    """A place in the order has come up. It counts for durations even if the fighter is out."""

    who: Who

    def evolve(self, state: Melee) -> None:
        state.turns.take_turn(self.who)
        state.turn, state.spent = self.who, False
        for running in state.running.values():
            if running.who == self.who and running.rounds:
                running.rounds -= 1


@frozen
class Expired(Event):
    who: Who
    technique: str
    use: int

    def evolve(self, state: Melee) -> None:
        state.stop_running(self.use)


@frozen
class Refreshed(Event):
    who: Who
    ap: int
    regained: int  # stamina

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.ap, fighter.counters = self.ap, 1
        fighter.stamina += self.regained


@frozen
class PhaseEnded(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].ap = 0


@frozen
class RoundEnded(Event):
    quiet_rounds: int


# Moving and fleeing


@frozen
class Moved(Event):
    who: Who
    path: tuple[Point, ...]
    ap: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.pay(fighter, self.ap)
        state.place(fighter, self.path[-1])


@frozen
class Fled(Event):
    """With a `pressure`, morale broke. Without one, it was the fighter's choice."""

    who: Who
    pressure: int | None

    def evolve(self, state: Melee) -> None:
        state.put_out(state.fighters[self.who], FLED)


# Declaring


@frozen
class Attacked(Event):
    who: Who
    target: Who
    non_lethal: bool
    ap: int

    def evolve(self, state: Melee) -> None:
        state.pay(state.fighters[self.who], self.ap)
        state.stack.append(Act(self.who, [self.target], self.non_lethal))


@frozen
class Initiated(Event):
    """`ap` is what is paid now, after any that a casting paid in earlier phases."""

    who: Who
    technique: str
    level: int
    targets: tuple[Who, ...]
    origin: Point | None
    turned: bool
    non_lethal: bool
    ap: int
    stamina: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.pay(fighter, self.ap)
        fighter.stamina -= self.stamina
        fighter.casting = None
        state.uses += 1
        use = (self.technique, self.level, state.uses, self.turned)
        state.stack.append(Act(self.who, list(self.targets), self.non_lethal, *use))


@frozen
class CastingPaid(Event):
    """A phase's AP has gone on a casting, and more is owed."""

    who: Who
    technique: str
    level: int
    non_lethal: bool
    ap: int
    owed: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.pay(fighter, self.ap)
        fighter.casting = Casting(self.technique, self.level, self.non_lethal, self.owed)


@frozen
class CastingResumed(Event):
    who: Who


@frozen
class Abandoned(Event):
    """The caster gave up, or paid the last `ap` and found that it could not initiate."""

    who: Who
    technique: str
    why: Literal["chosen", "no-target", "no-stamina"]
    ap: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        state.pay(fighter, self.ap)
        fighter.casting = None


@frozen
class CastingHeld(Event):
    who: Who
    technique: str
    roll: Roll


@frozen
class CastingLost(Event):
    """With no roll, the caster is no longer standing."""

    who: Who
    technique: str
    roll: Roll | None

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].casting = None


# Concentration


@frozen
class Sustained(Event):
    """A slot is filled. `max_stamina` and `stamina` are what the fighter is left with."""

    who: Who
    technique: str
    max_stamina: int
    stamina: int
    aura: bool

    def evolve(self, state: Melee) -> None:
        fighter, act = state.fighters[self.who], state.stack[-1]
        fighter.max_stamina, fighter.stamina = self.max_stamina, self.stamina
        fighter.sustained[self.technique] = act.use
        state.start_running(act)
        if self.aura:
            state.auras.append(act.use)


@frozen
class Released(Event):
    who: Who
    technique: str
    max_stamina: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.max_stamina = self.max_stamina
        state.stop_running(fighter.sustained.pop(self.technique))


# Counters


@frozen
class Triggered(Event):
    who: Who
    foe: Who
    trigger: Trigger

    def evolve(self, state: Melee) -> None:
        state.stack[-1].offered.append(self.who)
        state.stack.append(Opening(self.who, self.foe, self.trigger))


@frozen
class Declined(Event):
    who: Who
    too_late: bool


@frozen
class Countered(Event):
    who: Who
    foe: Who
    technique: str
    level: int
    non_lethal: bool
    stamina: int

    def evolve(self, state: Melee) -> None:
        fighter, technique = state.fighters[self.who], state.world.by_name[self.technique]
        fighter.stamina -= self.stamina
        fighter.counters = 0
        state.uses += 1
        targets = [self.foe] if technique.area == "single" else []
        use = (self.technique, self.level, state.uses)
        state.stack.append(Act(self.who, targets, self.non_lethal, *use, trigger=technique.trigger))


@frozen
class Contested(Event):
    """A Counter's check against that of the foe whose `technique` it tries to negate."""

    who: Who
    foe: Who
    technique: str
    roll: Roll
    foes_roll: Roll
    negated: bool

    def evolve(self, state: Melee) -> None:
        state.stack[-2].negated = self.negated


# Resolving


@frozen
class TookEffect(Event):
    """Nothing has stopped the technique. Its effects on the initiator follow."""

    def evolve(self, state: Melee) -> None:
        state.stack[-1].offered = []


@frozen
class Hit(Event):
    """With no roll, none was needed."""

    who: Who
    target: Who
    roll: Roll | None


@frozen
class Missed(Event):
    who: Who
    target: Who
    roll: Roll

    def evolve(self, state: Melee) -> None:
        state.stack[-1].offered = []


def _next_target(state: Melee) -> None:
    act: Act = state.stack[-1]
    for use in act.until_settled:
        state.stop_running(use)
    act.targets, act.offered, act.until_settled = act.targets[1:], [], []


@frozen
class Settled(Event):
    """One target is dealt with, and the instant Counters to its roll end."""

    def evolve(self, state: Melee) -> None:
        _next_target(state)


@frozen
class Skipped(Event):
    """The target went out of the fight, or of the weapon's reach, before its roll."""

    target: Who

    def evolve(self, state: Melee) -> None:
        _next_target(state)


@frozen
class Resolved(Event):
    """The action is over, and what was instant ends. A Counter's waits on what it answers."""

    cut_short: bool

    def evolve(self, state: Melee) -> None:
        act: Act = state.stack[-1]
        for use in act.until_settled + act.until_resolved:
            state.stop_running(use)
        running = state.running.get(act.use)
        if running and state.world.by_name[running.technique].duration == "instant":
            if act.trigger is None:
                state.stop_running(act.use)
            elif act.trigger == "foe-initiates":
                state.stack[-2].until_resolved.append(act.use)
            else:
                state.stack[-2].until_settled.append(act.use)


# Effects


@frozen
class Modified(Event):
    who: Who
    technique: str
    stat: Stat
    amount: int

    def evolve(self, state: Melee) -> None:
        state.lay(state.fighters[self.who], (self.stat, self.amount))


@frozen
class Afflicted(Event):
    who: Who
    technique: str
    condition: Condition

    def evolve(self, state: Melee) -> None:
        state.lay(state.fighters[self.who], (self.condition, 1))


@frozen
class Healed(Event):
    """`non_lethal` and `lethal` are the damage removed."""

    who: Who
    roll: Roll
    non_lethal: int
    lethal: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.non_lethal -= self.non_lethal
        fighter.lethal -= self.lethal


@frozen
class DamageRolled(Event):
    who: Who
    roll: Roll


@frozen
class Hurt(Event):
    who: Who
    dr: int
    damage: int
    non_lethal: bool

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        if self.non_lethal:
            fighter.non_lethal += self.damage
        else:
            fighter.lethal += self.damage
        state.last_damage_round = state.round


@frozen
class WentDown(Event):
    who: Who
    fate: Literal["dead", "unconscious"]

    def evolve(self, state: Melee) -> None:
        state.put_out(state.fighters[self.who], self.fate)
