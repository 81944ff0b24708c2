"""What the tactical bot makes of a fighter or a blow. It reads a foe's sheet only through these.

Harm is in thousandths of a fighter put down. Sums are whole, so that every machine agrees.
"""

from collections import Counter
from functools import lru_cache

from ...kit.dice_expression import Dice
from .budget import is_exhausted
from .bump import bump_limit, shifts
from .checks import skill_value, weapon_value
from .damage import most_bonus, protection
from .movement import COMBINED, allowance
from .sheet import ACROBATICS, UNARMED
from .state import Fighter, Manner, Melee
from .zones import HEAD, SHIELD_SIDE, VITAL, WEAPON_SIDE, ZONES

Danger = tuple[int, ...]  # the harm of an average hit, by zone
_FELLED = 1000
_SAMPLES = 10


def has_actions(state: Melee, fighter: Fighter) -> bool:
    return not is_exhausted(state, fighter)


def lunge(state: Melee, fighter: Fighter) -> int:
    """The squares that it can add to its reach by a combined attack."""
    return 0 if fighter.lame else allowance(state, fighter, COMBINED)


def chance(state: Melee, fighter: Fighter, *, combined: bool = False) -> int:
    """In 100, to hit or to parry."""
    parts = weapon_value(state, fighter, state.weapon_of(fighter), combined=combined)
    return min(sum(part.amount for part in parts), state.options.blunder_min)


def tumble_chance(state: Melee, fighter: Fighter) -> int:
    return min(sum(part.amount for part in skill_value(state, fighter, ACROBATICS)), 100)


def defenders_bump(state: Melee, victim: Fighter, manner: Manner) -> int:
    return 0 if manner == "free" or victim.surprised_seconds else bump_limit(state, victim)


def danger(
    state: Melee, attacker: Fighter, weapon: str, victim: Fighter, *, critical: bool = False
) -> Danger:
    dice, options, sheet = state.world.weapons[weapon].damage, state.options, victim.sheet
    bonus = most_bonus(state, attacker) if weapon != UNARMED else 0
    if critical:
        dice, bonus = Dice(bonus=2 * (dice.maximum + bonus)), 0
    protects = protection.in_force(state)
    stops = tuple([sum(protects(state, victim, zone)) for zone in range(len(ZONES))])
    left = tuple([victim.zone_points - taken for taken in victim.wounds])
    in_all = max(1, sheet.most_wounds(options) - sum(victim.wounds))
    checks = max(0, 100 - sheet.willpower), max(0, 100 - sheet.constitution)
    return _danger(dice, bonus, options.zones, stops, left, in_all, checks)


def blow_worth(state: Melee, attacker: Fighter, victim: Fighter, manner: Manner = "plain") -> int:
    """The harm to expect of an attack that is not parried, when both sides bump well."""
    aim = 0 if manner == "combined" else bump_limit(state, attacker)
    harms = danger(state, attacker, attacker.weapon, victim)
    answer, wraps = defenders_bump(state, victim, manner), state.options.bumps_wrap
    hit = _after_bumps(harms, aim, answer, wraps)
    return hit * chance(state, attacker, combined=manner == "combined") // 100


def _within(harms: Danger, zone: int, limit: int, wraps: bool) -> Danger:
    if wraps:
        return tuple(harms[(zone + shift) % len(ZONES)] for shift in shifts(zone, limit, wraps))
    return harms[max(0, zone - limit) : zone + limit + 1]


def least_within(harms: Danger, zone: int, limit: int, wraps: bool) -> int:
    """The harm of a hit on that zone, once the defender has bumped it."""
    return min(_within(harms, zone, limit, wraps))


@lru_cache(maxsize=4096)
def _after_bumps(harms: Danger, aim: int, answer: int, wraps: bool) -> int:
    zones = range(len(ZONES))
    answered = tuple([least_within(harms, zone, answer, wraps) for zone in zones])
    return sum([max(_within(answered, zone, aim, wraps)) for zone in zones]) // len(ZONES)


@lru_cache(maxsize=4096)
def _danger(
    dice: Dice,
    bonus: int,
    zones: tuple[str, ...],
    stops: tuple[int, ...],
    left: tuple[int, ...],
    in_all: int,
    checks: tuple[int, int],
) -> Danger:
    wounds = (_wounds(dice, bonus, stop) for stop in stops)
    parts = (ZONES.index(zone) for zone in zones)
    return tuple(
        _harm(spread, part, left[part], in_all, *checks)
        for spread, part in zip(wounds, parts, strict=True)
    )


@lru_cache(maxsize=1024)
def _wounds(dice: Dice, bonus: int, stopped: int) -> tuple[tuple[int, int], ...]:
    """Roughly, each number of wounds above 0, and its chance in 100. Dice count as flat."""
    least = dice.minimum
    span = dice.maximum - least + 1
    rolls = [least + span * (2 * n + 1) // (2 * _SAMPLES) for n in range(_SAMPLES)]
    tens, rest = divmod(max(0, bonus - 1), 10)
    extras = [tens * 11 // 2 + (face if bonus and face <= rest + 1 else 0) for face in range(1, 11)]
    counts = Counter(roll + extra - stopped for roll in rolls for extra in extras)
    return tuple((wounds, count) for wounds, count in counts.items() if wounds > 0)


@lru_cache(maxsize=16384)
def _harm(
    spread: tuple[tuple[int, int], ...], part: int, left: int, in_all: int, dazed: int, pained: int
) -> int:
    """`dazed` and `pained` are the chances, in 100, of failing the head and the limb check."""
    maimed = 70 if part in WEAPON_SIDE else 15 if part in SHIELD_SIDE else 5
    ruin = _FELLED if part in VITAL else (100 * pained + (100 - pained) * maimed) // 10
    total = 0
    for wounds, count in spread:
        # Wounds short of ruin count for less, since the next blow may be bumped elsewhere.
        harm = 0 if left <= 0 else ruin if wounds >= left else ruin * wounds // (2 * left)
        harm += _FELLED if wounds >= in_all else _FELLED * wounds // (2 * in_all)
        harm += _FELLED * dazed // 100 if part == HEAD else 0
        total += count * min(harm, _FELLED)
    return total // 100


def weapon_worth(state: Melee, fighter: Fighter, name: str, foe: Fighter) -> int:
    """What a whole round with that weapon might do. Load is left out, as a swap changes it."""
    weapon = state.world.weapons[name]
    parts = weapon_value(state, fighter, weapon)
    value = min(100, sum(p.amount for p in parts if p.name not in ("load", "floor")))
    blows = min(fighter.most_actions(), fighter.most_actions(weapon.skill))
    bonus = most_bonus(state, fighter) if name != UNARMED else 0
    armour, _ = protection(state, foe, state.options.zones.index("chest"))
    wounds = sum(n * share for n, share in _wounds(weapon.damage, bonus, armour))
    # The best roll tells weapons apart when only a critical hit would get through.
    return max(1, value) * blows * (wounds + max(0, weapon.damage.maximum))
