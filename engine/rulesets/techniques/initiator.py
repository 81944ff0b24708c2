"""What it takes to initiate a technique: knowledge, level, stamina and a slot."""

from collections.abc import Iterator, Mapping

from ...kernel import Range, Refused, unknown
from .advance import Form
from .state import Fighter, Melee
from .technique import Technique

STANCE_WEIGHT = 2  # maximum stamina held for each level


def known(state: Melee, fighter: Fighter) -> Iterator[Technique]:
    return map(state.world.by_name.__getitem__, fighter.sheet.techniques)


def need_known(state: Melee, fighter: Fighter, name: str) -> Technique:
    if name not in state.world.by_name:
        reason = unknown("technique", name, fighter.sheet.techniques)
        raise Refused("unknown-technique", reason, "technique.known")
    if name not in fighter.sheet.techniques:
        raise Refused("not-known", f"{fighter.name} does not know {name}", "technique.known")
    return state.world.by_name[name]


def base_level(state: Melee, name: str, level: int | None) -> int | None:
    """The level that a command means."""
    technique = state.world.by_name.get(name)
    return technique.level if level is None and technique else level


def level_rule(fighter: Fighter, technique: Technique) -> tuple[str, ...]:
    skill = fighter.sheet.skills.get(technique.skill)
    return "initiator.level-limit", *((f"initiator.{skill.kind}",) if skill else ())


def need_means(state: Melee, fighter: Fighter, technique: Technique, level: int | None) -> Form:
    """The technique at this level, if the fighter can initiate it so."""
    name, who, highest = technique.name, fighter.name, fighter.initiator_level(technique)
    if level is None or level < technique.level:
        reason = f"{name} needs level {technique.level} or more"
        raise Refused("level-too-low", reason, "initiator.level-limit")
    if level > highest:
        reason = f"{who}'s initiator level in {technique.skill} is {highest}, not {level}"
        raise Refused("level-too-high", reason, *level_rule(fighter, technique))
    if technique.duration == "sustained":
        rules = ("concentration.limits", "concentration.slot")
        if name in fighter.sustained:
            raise Refused("already-sustained", f"{who} already sustains {name}", *rules)
        if len(fighter.sustained) >= fighter.sheet.concentration_slots:
            raise Refused("no-slot", f"{who} has no concentration slot free", *rules)
    if technique.type == "stance":
        if (held := STANCE_WEIGHT * level) > fighter.max_stamina:
            reason = f"{name} would hold {held} of a maximum stamina of {fighter.max_stamina}"
            raise Refused("no-stamina", reason, "stance.clamp", "stance.max-stamina")
    elif level > fighter.stamina:
        reason = f"{name} at level {level} takes {level} stamina, and {who} has {fighter.stamina}"
        raise Refused("no-stamina", reason, "stamina.cost", "stamina.no-recovery")
    return state.world.form(name, level)


def levels(fighter: Fighter, technique: Technique) -> range:
    """Those that `need_means` would pass."""
    if technique.duration == "sustained" and (
        technique.name in fighter.sustained
        or len(fighter.sustained) >= fighter.sheet.concentration_slots
    ):
        return range(0)
    stance = technique.type == "stance"
    affordable = fighter.max_stamina // STANCE_WEIGHT if stance else fighter.stamina
    return range(technique.level, min(affordable, fighter.initiator_level(technique)) + 1)


def is_harmless(state: Melee, fighter: Fighter, name: str, level: int | None) -> bool:
    """Whether `non_lethal` would mean nothing. A level that will be refused has no form."""
    technique = state.world.by_name.get(name)
    if technique is None or level not in levels(fighter, technique):
        return False
    assert level is not None
    return not state.world.form(name, level).harms


def level_range(verb: str, usable: Mapping[str, range]) -> Range:
    low, high = min(r[0] for r in usable.values()), max(r[-1] for r in usable.values())
    note = ", ".join(f"{name} {span[0]} to {span[-1]}" for name, span in usable.items())
    return Range(verb, "level", "number", low, high, note=note)
