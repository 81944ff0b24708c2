"""From commits back to a state, by folding the events alone."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...events import BadInput, BadLog, Commit, Event
from .chart import OutOfOrder
from .events import Retracted
from .scenario import Scenario
from .state import State


def retracts_to(commit: Commit) -> int | None:
    if not commit.events or not isinstance(first := commit.events[0], Retracted):
        return None
    if not 1 <= first.to < commit.n:
        raise BadLog(commit.n, f"it retracts to commit {first.to}, which does not come before it")
    return first.to


def surviving(commits: Sequence[Commit], last: int) -> list[Commit]:
    """The commits that made the state after commit `last`, leaving out what was retracted."""
    kept = []
    while last:
        kept.append(commits[last - 1])
        last = retracts_to(kept[-1]) or last - 1
    return kept[::-1]


def unfold(
    scenario: Scenario, state: State[Any], commits: Iterable[Commit]
) -> Iterator[tuple[Commit, int, Event]]:
    """Folds each event into the state, checked against the chart, and yields it with its number."""
    apply = scenario.ruleset.chart.apply
    for commit in commits:
        for seq, event in enumerate(commit.events, commit.first_seq):
            try:
                apply(state, event)
            except OutOfOrder as error:
                raise BadLog(commit.n, f"event {seq}: {error}") from None
            except Exception as error:  # a forged event can name anyone and anything
                cause = f"event {seq}: `{event.kind}` does not fit the fight as it stands"
                raise BadLog(commit.n, cause) from error
            yield commit, seq, event


def fold(scenario: Scenario, commits: Iterable[Commit]) -> State[Any]:
    state = scenario.opening_state()
    for _ in unfold(scenario, state, commits):
        pass
    return state


def count_events(commits: Sequence[Commit]) -> int:
    return commits[-1].first_seq + len(commits[-1].events) - 1 if commits else 0


def commit_of(commits: Sequence[Commit], seq: int) -> Commit:
    if not 1 <= seq <= count_events(commits):
        raise BadInput(f"there is no event {seq}: they run from 1 to {count_events(commits)}")
    return commits[bisect_right(commits, seq, key=lambda commit: commit.first_seq) - 1]


def up_to(commits: Sequence[Commit], seq: int | None) -> list[Commit]:
    """The surviving commits as of event `seq`, the last cut short after it. 0 is the start."""
    if seq is None or seq == 0:
        return surviving(commits, len(commits) if seq is None else 0)
    *earlier, last = surviving(commits, commit_of(commits, seq).n)
    return [*earlier, last._replace(events=last.events[: seq - last.first_seq + 1])]
