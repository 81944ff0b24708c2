"""What `explain` finds to have led to each event, for a whole fight in one pass."""

from typing import Any

from ..engine import State
from ..engine.internal import history
from ..events import Commit, Event
from .explanation import Causes
from .fold import Moment
from .views import View

_BLANK = Event(rules=())
_MARK_EVERY = 50  # events for each fighter, since a crowd's state is dearer to copy


class SeenCauses:
    """The causes that one seat may know. It follows the fight, and traces each commit once."""

    def __init__(self, view: View) -> None:
        self._view, self._fight = view, view.fight
        self._hidden: set[int] = set()
        self._traced: list[list[list[int]]] = []
        self._marks: dict[int, tuple[Causes, State[Any]]] = {}  # as they stood after a commit
        self._go_back(0)

    def of(self, commit: Commit) -> list[list[int]]:
        """For each of its events, the numbers of those that led to it. `state` is then after it."""
        for later in self._fight.commits[len(self._traced) : commit.n]:
            if back_to := history.retracts_to(later):
                self._go_back(back_to)
            self._traced.append(self._trace(later))
        return self._traced[commit.n - 1]

    def _go_back(self, to: int) -> None:
        """It leaves marks on the way, so that the next retraction need not start from the first."""
        path = history.surviving(self._fight.commits, to, self._marks)
        if path and path[0].n in self._marks:
            self._tracer, self.state = _copy(*self._marks[path.pop(0).n])
        else:
            self._tracer, self.state = Causes(), self._fight.scenario.opening_state()
        since = 0
        for commit in path:
            since += len(self._trace(commit))
            if since >= _MARK_EVERY * len(self.state.fighters):
                self._marks[commit.n], since = _copy(self._tracer, self.state), 0

    def _trace(self, commit: Commit) -> list[list[int]]:
        found, apply = [], self._fight.ruleset.chart.apply
        for seq, event in enumerate(commit.events, commit.first_seq):
            apply(self.state, event, guarded=False)  # the fight has checked it
            # The links between events must not tell whom a hidden one names.
            visibility = self._view.sight(event)
            causes = self._tracer.of(
                Moment(seq, event if visibility.whole else _BLANK, self.state, commit)
            )
            if visibility.hidden:
                self._hidden.add(seq)
                causes = []
            found.append([cause for cause in causes if cause not in self._hidden])
        return found


def _copy(tracer: Causes, state: State[Any]) -> tuple[Causes, State[Any]]:
    twin = state.copy()
    return tracer.copy(state.stack, twin.stack), twin
