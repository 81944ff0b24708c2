"""Tables of how the fighters stand and what they have done, and a fight in brief."""

from collections import Counter
from typing import Any, NamedTuple

from ..engine import Fight, State
from ..engine.kernel import Gauge, Scene, history
from ..engine.kernel.events import RefereeEvent
from ..engine.kernel.fight import dice_in
from ..events import plain
from .fold import moments, state_at


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]


def status(fight: Fight, at: int | None = None) -> Table:
    """A row for each fighter, after event `at`."""
    state = fight.state if at is None else state_at(fight, at)
    return status_table(state, fight.ruleset.scene(state))


def status_table(state: State[Any], scene: Scene) -> Table:
    names = list(dict.fromkeys(gauge.name for f in scene.figures for gauge in f.gauges))
    rows = []
    for figure in scene.figures:
        fighter = state.fighters[figure.id]
        gauges = {gauge.name: _reading(gauge) for gauge in figure.gauges}
        conditions = dict.fromkeys((fighter.out or "fighting", *figure.conditions, *figure.notes))
        rows.append(
            [
                fighter.name,
                fighter.side,
                f"{fighter.at[0]},{fighter.at[1]}",
                ", ".join(conditions),
                ", ".join(figure.holding),
                *(gauges.get(name, "") for name in names),
                ", ".join(f"{zone.name} {_reading(zone)}" for zone in figure.zones if zone.value),
            ]
        )
    columns = ["fighter", "side", "at", "state", "holding", *names, "harm"]
    return Table(f"Status: {scene.clock}", columns, rows)


def _reading(gauge: Gauge) -> str:
    return f"{gauge.value}/{gauge.limit}"


def statistics(fight: Fight, at: int | None = None) -> dict[str, dict[str, int]]:
    """For each fighter, what its ruleset counts. Every fighter has the same keys."""
    counts: Counter[tuple[str, str]] = Counter()
    state = fight.scenario.opening_state()
    for moment in moments(fight, at):
        state = moment.state
        for who, name, amount in fight.ruleset.tally(moment.event):
            counts[who, name] += amount
    names = dict.fromkeys(name for _, name in counts)
    return {who: {name: counts[who, name] for name in names} for who in state.fighters}


def statistics_table(fight: Fight, at: int | None = None) -> Table:
    counted, fighters = statistics(fight, at), state_at(fight, at).fighters
    rows = [[fighters[who].name, *map(str, row.values())] for who, row in counted.items()]
    return Table("Statistics", ["fighter", *next(iter(counted.values()))], rows)


def summary(fight: Fight, at: int | None = None) -> dict[str, Any]:
    """The fight as JSON data. The counts and `head` are the whole log's, even with `at`."""
    state = fight.state if at is None else state_at(fight, at)
    events = fight.events
    return {
        "rules": fight.ruleset.id,
        "title": fight.scenario.title,
        "over": state.over,
        "winner": state.winner,
        "commits": len(fight.commits),
        "events": history.count_events(fight.commits),
        "head": fight.head,
        "seed": fight.header.seed,
        "typed_dice": sum(die.source == "typed" for event in events for die in dice_in(event)),
        "referee_acts": sum(isinstance(event, RefereeEvent) for event in events),
        "state": plain(state),
        "statistics": statistics(fight, at),
    }
