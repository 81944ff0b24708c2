"""What the host's and the referee's commands need of the log, beyond what the rules ask."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ....events import Commit, Header
from ....events.codec.commits import Codec
from ....events.codec.growth import NoPlace
from ....events.values import plain
from ..commands.common import Start
from ..commands.modifiers import Apply
from ..commands.referee import Join, Retract
from ..header_reader import stands_as_written
from ..model.action import Action
from ..model.refusal import Refused
from ..model.state import State
from ..reading.faults import invalid, spelling
from ..reading.reader import read
from ..scenario import Scenario
from . import history

_RULE = "engine.referee"


def hides(official: Action) -> bool:
    if isinstance(official, Join):
        return bool(official.fighter.to_plain().get("hidden"))
    return getattr(official, "secret", False)


class LogChecks(NamedTuple):
    """A fight's log as it stands, with the state at its end."""

    scenario: Scenario
    header: Header
    codec: Codec
    commits: Sequence[Commit]
    state: State[Any]

    def allow(self, given: Action, settled: Action) -> Action:
        """The command to log. Raises `Refused` or `NoPlace`."""
        if isinstance(settled, Start) and settled.pledges and self.header.witnesses:
            raise Refused("bad-pledge", "a fight with witnesses takes no entropy", "engine.entropy")
        if isinstance(settled, Apply) and settled.condition in self.state.later_conditions:
            self.codec.require_rule(self.state.later_conditions[settled.condition])
        if isinstance(settled, Join) and isinstance(given, Join):
            self._require_place_for_sheet(settled.fighter.to_plain())
            return given if self._joins_as_written(given, settled) else settled
        if isinstance(settled, Retract):
            # The dice hang on the seats' entropy, so there is no going back to before it.
            first, count = self._opening_commits(), len(self.commits)
            if not first <= settled.to < count:
                reason = f"`to` must be an earlier commit, from {first} to {count - 1}"
                raise Refused("out-of-range", reason, _RULE)
        return settled

    def with_event_as_commit(self, table: Mapping[str, Any]) -> Mapping[str, Any]:
        """A retraction may name an event, since those are the numbers that the story shows."""
        event = spelling("event", map(str, table))
        verb = event and spelling("do", map(str, table))
        if not (event and verb and spelling(str(table[verb]), [Retract.do])):
            return table
        if spelling("to", map(str, table)):
            raise invalid("give `to` or `event`, not both")
        seq, last = read(int, table[event]), history.count_events(self.commits)
        if not 1 <= seq <= last:
            raise Refused("out-of-range", f"the events run from 1 to {last}", _RULE)
        commit = history.commit_of(self.commits, seq)
        if commit.n not in (kept.n for kept in history.up_to(self.commits, None)):
            raise Refused("no-change", f"event {seq} is retracted already", _RULE)
        if commit.n <= self._opening_commits():
            reason = f"event {seq} is part of the opening, which cannot be retracted"
            raise Refused("out-of-range", reason, _RULE)
        return {name: table[name] for name in table if name != event} | {"to": commit.n - 1}

    def _opening_commits(self) -> int:
        declared = bool(self.commits) and self.commits[0].is_declaration
        return 1 + declared + len(self.state.entropy)

    def _require_place_for_sheet(self, sheet: Mapping[str, Any]) -> None:
        """A later field would lead to events that the log cannot hold, and so stop the fight."""
        if later := sheet.keys() - self.header.fighters[0].keys():
            defaults = plain(self.scenario.fighters[0])
            for name in sorted(later & defaults.keys()):  # `equipment` is no field
                if sheet[name] != defaults[name]:
                    raise NoPlace(f"this log has no place for a fighter's `{name}`")

    def _joins_as_written(self, given: Join, settled: Join) -> bool:
        """A sheet that is as full as the header's own is logged as given, with no later fields."""
        sheet = given.fighter.to_plain()
        as_full = sheet.keys() >= self.header.fighters[0].keys()
        return as_full and stands_as_written(sheet, settled.fighter.to_plain())
