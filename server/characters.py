"""A character across fights: what they carry into the next, and their record."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

from ..engine import Fight, Scenario
from ..engine.kernel import Faults, invalid, look_up, read, spelling
from ..events import plain
from ..projections import moments
from .errors import UnknownFight


@attrs.define
class Record:
    """`totals` adds up the statistics that each ruleset keeps."""

    fighter: str
    fights: list[str] = attrs.Factory(list)
    wins: int = 0
    losses: int = 0
    draws: int = 0
    unfinished: int = 0
    totals: Counter[str] = attrs.Factory(Counter)


def record_of(who: str, fights: Iterable[Fight]) -> Record:
    record = Record(who)
    for fight in fights:
        if who not in fight.state.fighters:
            continue
        record.fights.append(fight.header.id)
        if not fight.over:
            record.unfinished += 1
        elif fight.winner is None:
            record.draws += 1
        elif fight.winner == fight.state.fighters[who].side:
            record.wins += 1
        else:
            record.losses += 1
        for moment in moments(fight):
            for whose, statistic, amount in fight.ruleset.tally(moment.event):
                if whose == who:
                    record.totals[statistic] += amount
    return record


def with_veterans(table: dict[str, Any], load: Callable[[str], Fight]) -> Scenario:
    """Reads a scenario in which `{id, from: FIGHT}` is a fighter as that fight left them."""
    key = spelling("fighters", map(str, table))
    if key is None or not isinstance(table[key], list | tuple):
        return Scenario.from_mapping(table)
    faults, sheets = Faults(), list(table[key])
    earlier: dict[str, Fight] = {}
    for index, sheet in enumerate(sheets):
        if isinstance(sheet, Mapping) and (source := spelling("from", map(str, sheet))):
            with faults.at(f"fighter {index + 1}", "from"):
                fight_id = read(str, sheet[source])
                try:
                    earlier[fight_id] = earlier.get(fight_id) or load(fight_id)
                except UnknownFight as error:
                    raise invalid(error.reason) from None
                changes = {name: sheet[name] for name in sheet if name != source}
                sheets[index] = _veteran(earlier[fight_id], changes, table)
    faults.raise_any()
    scenario = Scenario.from_mapping(table | {key: sheets})
    heads = [*scenario.continues, *(fight.head for fight in earlier.values())]
    return attrs.evolve(scenario, continues=tuple(dict.fromkeys(heads)))


def _veteran(fight: Fight, changes: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
    rules = table.get(spelling("rules", map(str, table)) or "")
    if not spelling(str(rules), [fight.ruleset.id]):
        raise invalid(f"that fight was under other rules, {fight.ruleset.id}")
    if not fight.over:
        raise invalid("that fight has not ended")
    id_key = spelling("id", map(str, changes))
    if id_key is None:
        raise invalid("it needs the `id` that the fighter had there")
    who = look_up("fighter", read(str, changes.pop(id_key)), fight.state.fighters)
    kept = fight.state.carried_over(fight.state.fighters[who])
    if kept is None:
        raise invalid(f"{who} did not survive that fight")
    sheet: dict[str, Any] = plain(kept)
    return sheet | {spelling(str(name), sheet) or name: changes[name] for name in changes}
