"""Attacks, techniques and Counters are declared, paid for and sustained."""

from typing import Literal

from attrs import frozen

from ....kernel import Event, Point, Roll, Who
from ..state import Act, Casting, Melee, Opening
from ..technique import Trigger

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
