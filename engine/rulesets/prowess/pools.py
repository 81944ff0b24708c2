"""Events: from a number to a pool of dice, and from the pool to a total."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ...kernel import Die, Modifier, Play, Refused, Roll, seam
from .options import MOST_TOTAL, Options
from .sheet import Sheet

if TYPE_CHECKING:
    from .state import Melee

_ROW_34 = (12, 14, 18, 20)
Rules = tuple[str, ...]
Parts = tuple[Modifier, ...]
T = TypeVar("T", Rules, Parts)
_first_met = lru_cache(maxsize=1024)(lambda value: value)


def shared(value: T) -> T:
    """An equal one that was met before, since a fight keeps every throw."""
    first: T = _first_met(value)
    return first


class Pool(NamedTuple):
    """An Event that is ready to throw. `sides` is in the order of throwing."""

    event: int
    ranks: Parts
    extra_dice: Parts
    sides: tuple[int, ...]
    flat: int
    precise: int
    destructive: int
    rules: Rules


class Throw(NamedTuple):
    """An Event as it was rolled. `ranks` add up to the Event, and `extra_dice` count the dice that
    each source added to its row. The roll's first `pool` dice were thrown, and the rest reroll.
    """

    event: int
    ranks: tuple[Modifier, ...]
    pool: int
    roll: Roll
    extra_dice: tuple[Modifier, ...] = ()


@cache
def _default_row(event: int, per_pair: int) -> tuple[int, ...]:
    pairs = -(-event // per_pair)
    half, larger = divmod(event - pairs, 2 * pairs)
    return (2 * half,) * (2 * pairs - larger) + (2 * half + 2,) * larger


def row_of(event: int, options: Options) -> tuple[tuple[int, ...], str]:
    """The chart's dice for an Event, and the rule that gives them."""
    if event in options.event_chart:
        return options.event_chart[event], "event.own-row"
    if event == 34:
        return _ROW_34, "event.row-34"
    flat = event <= options.flat_event_max
    return () if flat else _default_row(event, options.event_per_pair), "event.pool"


def pool_of(
    sheet: Sheet,
    options: Options,
    ranks: Parts,
    sources: tuple[str, ...],
    rules: Rules,
    item: tuple[str, tuple[int, ...]] | None = None,
) -> Pool:
    """The dice of the Event that `ranks` add up to, with all that its sources bring.

    `item` is the name and the damage dice of what strikes.
    """
    event = sum([part.amount for part in ranks])
    if event > options.event_max:
        ranks += (Modifier("limit", options.event_max - event, "event.limit"),)
        event, rules = options.event_max, (*rules, "event.limit")
    row, rule = row_of(event, options)
    sides, extra, precise, destructive = list(row), list[Modifier](), 0, 0
    for source in sources:
        if bonus := sheet.bonus_dice.get(source):
            sides += bonus
            extra.append(Modifier(source, len(bonus), "event.bonus-dice"))
        precise += sheet.precise.get(source, 0)
        destructive += sheet.destructive.get(source, 0)
    rules += (rule, "event.bonus-dice") if extra else (rule,)
    if item:
        sides += item[1]
        extra.append(Modifier(item[0], len(item[1]), "damage.dice"))
    flat = 0 if row else event
    return Pool(event, ranks, tuple(extra), tuple(sorted(sides)), flat, precise, destructive, rules)


@seam("event.pool")
def named_parts(state: "Melee", pool: Pool) -> tuple[Parts, Parts]:
    """What the log keeps of how a pool was made: its `ranks` and its `extra_dice`."""
    return pool.ranks, pool.extra_dice


@seam("penalty.apply")
def losses_to(state: "Melee", total: int, penalties: Sequence[Modifier]) -> list[Modifier]:
    """What each penalty, given in percent, takes off the total. Only their sum is rounded."""
    losses, percent, left = [], 100, total
    for name, amount, rule in penalties:
        percent -= amount
        losses.append(Modifier(name, total * percent // 100 - left, rule))
        left = total * percent // 100
    return losses


def throw(
    play: Play["Melee"],
    pool: Pool,
    purpose: str,
    penalties: Sequence[Modifier] = (),
    against: int | None = None,
) -> tuple[Throw, Rules]:
    """Rolls the Event and takes off the `penalties`. It also gives the rules that applied."""
    rules, modifiers = list(pool.rules), list[Modifier]()
    if pool.sides and (given := play.typed_total()):
        if not 0 <= given.face <= MOST_TOTAL:
            reason = f"={given.face} was typed for the {purpose}, but a total is 0 to {MOST_TOTAL}"
            raise Refused("dice-invalid", reason, "event.given-total")
        dice, thrown, total = [given], 0, given.face
        rules.append("event.given-total")
    else:
        dice, thrown = [play.die(sides, purpose) for sides in pool.sides], len(pool.sides)
        total = _total_of(play, pool, purpose, dice, modifiers, rules)
    if penalties:
        modifiers += (losses := losses_to(play.state, total, penalties))
        rules += dict.fromkeys(["penalty.apply", *(part.rule for part in penalties)])
        total += sum(loss.amount for loss in losses)
    roll = Roll(tuple(dice), total, "high", tuple(modifiers), against)
    ranks, extra_dice = named_parts(play.state, pool)
    return Throw(pool.event, ranks, thrown, roll, extra_dice), shared(tuple(rules))


def _total_of(
    play: Play["Melee"],
    pool: Pool,
    purpose: str,
    dice: list[Die],
    modifiers: list[Modifier],
    rules: list[str],
) -> int:
    """The total of a first throw. Its rerolls, modifiers and rules are added to the lists."""
    faces, options = [die.face for die in dice], play.state.options
    points = pool.precise * options.precise_step
    if points and (added := _apply_precise(faces, pool.sides, points)):
        modifiers.append(Modifier("precise", added, "proficiency.precise"))
        rules += ("proficiency.points", "proficiency.precise")
    elif pool.precise:
        rules += options.cited_if_set("precise_step", "proficiency.precise")
    total, ones = sum(faces), faces.count(1)
    if 2 * ones > len(faces):
        modifiers.append(Modifier("critical failure", ones - total, "event.critical-failure"))
        rules.append("event.critical-failure")
        return ones
    if pool.flat:
        modifiers.append(Modifier("flat", pool.flat, "event.pool"))
        total += pool.flat
    criticals = [sides for sides, face in zip(pool.sides, faces, strict=True) if face == sides]
    if not criticals:
        return total
    rules += ("event.critical", "event.order")
    if ones:
        del criticals[:ones]
        rules.append("event.ones-cancel")
    cap, capped = options.explosion_cap, False
    for sides in criticals:
        for _ in range(cap):
            dice.append(die := play.die(sides, f"reroll of a critical in the {purpose}"))
            total += die.face
            if die.face < sides:
                break
        else:
            capped = True
    if capped:
        rules.append("event.explosion-cap")
    added = pool.destructive * len(criticals) * options.destructive_bonus
    if pool.destructive and criticals:
        modifiers.append(Modifier("destructive", added, "proficiency.destructive"))
        if "proficiency.points" not in rules:
            rules.append("proficiency.points")
        rules.append("proficiency.destructive")
    return total + added


def _apply_precise(faces: list[int], sides: tuple[int, ...], points: int) -> int:
    """Raises the faces that are nearest their tops. Returns how many points were used."""
    left = points
    for gap, index in sorted([(sides[i] - face, i) for i, face in enumerate(faces)]):
        faces[index] += (spent := min(gap, left))
        if not (left := left - spent):
            break
    return points - left
