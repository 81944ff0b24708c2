"""What adds up to each Event, and how one total is measured against another."""

from typing import Literal

from ...kernel import Modifier, Play, seam
from .items import PROWESS, Skill
from .options import MOST_SEVERITY
from .penalties import kinds_of, penalties_of
from .pools import Pool, Rules, Throw, pool_of, shared, throw
from .state import Fighter, Melee

Use = Literal[Skill, "initiative"]
_BY_STRENGTH = ("trip", "block", "shield_block", "shield_strike")


def ranked_pool(state: Melee, fighter: Fighter, use: Use, item: str | None = None) -> Pool:
    """It depends on the sheet alone, so each is worked out once."""
    if pool := fighter.pools.get((use, item)):
        return pool
    sheet = fighter.sheet
    attributes: tuple[str, ...] = sheet.melee_attributes
    skills: tuple[str, ...] = (use, *((state.world.item(item).group, item) if item else ()))
    rule = "ranks.weapon" if item else "dodge"
    if use == "initiative":
        attributes, skills, rule = ("agility", "insight"), (), "initiative"
    elif use == "balance":
        attributes, rule = ("agility", "physique"), "balance.ranks"
    elif use in _BY_STRENGTH:
        attributes, rule = ("strength", *attributes[1:]), "ranks.strength"
    parts = {name: getattr(sheet, name) for name in attributes}
    parts |= {name: sheet.ranks.get(name, 0) for name in skills}
    if use != "balance":
        parts[PROWESS] = sheet.prowess
    ranks = shared(tuple([Modifier(name, rank, rule) for name, rank in parts.items() if rank]))
    pool = pool_of(sheet, state.options, ranks, tuple(parts), (rule,))
    fighter.pools[use, item] = pool
    return pool


def roll_skill(
    play: Play[Melee],
    fighter: Fighter,
    skill: Skill,
    item: str | None,
    hindered: int = 0,
    against: int | None = None,
    *,
    in_a_check: bool = False,
) -> tuple[Throw, int, Rules]:
    """A melee or defence roll, its penalty in percent, and its rules.

    `hindered` is the severity of a hold on the item. A hold's check is neither an attack nor a
    defence, so it takes none of the referee's modifiers.
    """
    ruled = () if in_a_check else play.use_modifiers(fighter.id, *kinds_of(skill))
    penalties = penalties_of(play.state, fighter, skill, hindered, ruled)
    pool = ranked_pool(play.state, fighter, skill, item)
    thrown, rules = throw(play, pool, f"{skill.replace('_', ' ')} Event", penalties, against)
    return thrown, sum([part.amount for part in penalties]), rules


@seam("severity")
def severity_levels(state: Melee, force: int, resistance: int) -> int:
    """The severity of a total that beats another, before it is kept between 1 and 5."""
    measured = force if state.options.severity_formula == "ratio" else force - resistance
    return measured // max(1, resistance)


def severity(state: Melee, force: int, resistance: int) -> int:
    """From 1 to 5, or 0 if the force is no greater."""
    if force <= resistance:
        return 0
    return max(1, min(MOST_SEVERITY, severity_levels(state, force, resistance)))
