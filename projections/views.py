"""The one filter between a fight and a seat: for `replay --as`, for exports and for the server.

A view gives three things: each event, as far as its visibility allows; the story that those events
tell; and the picture, which is the ruleset's scene as JSON, without what the seat may not know.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from string import Formatter
from typing import Any, NamedTuple, cast

from ..engine import Fight, Prompt, PromptData, Refused, Ruleset, State
from ..engine.internal import (
    REFEREE,
    Arrived,
    OpenPlay,
    RefereeEvent,
    Retracted,
    Visibility,
    dice_in,
    fighters_in,
    glimpsed_fields,
    history,
    visibility_of,
)
from ..engine.kernel import Figure, Gauge, Line, Scene, look_up, spelling
from ..engine.kit.on_map import terrain_of
from ..engine.kit.terrain import Terrain
from ..engine.kit.walls import CELL
from ..engine.kit.wording import place
from ..events import Commit, Event, plain
from ..events.codec.shapes import Shape, fields_of
from ..events.json_types import EventData
from ..events.proof.signers import ORDER
from .fold import state_at
from .joiners import Joiners
from .narration import Passage, by_order, joined, quoted_reason, tell
from .readiness import Readiness, readiness
from .view_types import CommitData, FighterData, GaugeData, Picture, RefusalData, Walls

SPECTATOR = None
_MOST_CURSORS = 3  # readers at the present, and others who are catching up


class EventView(NamedTuple):
    """One event as a seat sees it. `state` is for `View.picture`, and changes at the next event."""

    seq: int
    commit: int
    event: EventData
    passage: Passage | None
    state: State[Any]
    fighters: list[str]  # those that the seat can see it name


class _WholePlay(NamedTuple):
    """Folds as `OpenPlay` does, where there is no secret to leave out."""

    state: State[Any]
    ruleset: Ruleset

    def apply(self, event: Event) -> None:
        self.ruleset.chart.apply(self.state, event, guarded=False)


_Folding = OpenPlay | _WholePlay


class View:
    """A fight as one seat may see it: a fighter's, the `REFEREE`'s, or a `SPECTATOR`'s.

    It follows the fight as that goes on. `also` names more fighters that the same person plays.
    """

    def __init__(
        self, fight: Fight, seat: str | None = REFEREE, *, also: Iterable[str] = ()
    ) -> None:
        self.fight = fight
        self._sheets = {sheet.id: (sheet.side, sheet.hidden) for sheet in fight.scenario.fighters}
        self._coming = {s.id: (s.side, s.hidden) for _, s in fight.scenario.arrivals}
        self._joiners = Joiners()
        self._noted = 0
        self._cursors: dict[int, _Folding] = {}  # where `seen` lately stopped, by commit
        self.seat = seat
        self._own: list[str] = []
        self._note_commits()
        if seat is not SPECTATOR:
            self._own = [self._seated(who) for who in (seat, *also)]
            self.seat = self._own[0]
        self._sort_fighters()

    def _seated(self, who: str) -> str:
        # A seat may be waiting for its fighter to arrive, which no other seat may learn.
        if own := spelling(who, self._coming):
            self._sheets.setdefault(own, self._coming[own])
        return look_up("fighter", who, [*self._sheets, REFEREE])

    def _note_commits(self) -> None:
        commits = self.fight.commits
        for commit in commits[self._noted :]:
            if self._joiners.note(commit):
                self._sheets |= self._joiners.present
                self._sort_fighters()
            if self._coming and (came := [e.who for e in commit.events if type(e) is Arrived]):
                self._sheets |= {who: self._coming[who] for who in came if who in self._coming}
                self._sort_fighters()
        self._noted = len(commits)

    def _sort_fighters(self) -> None:
        sheets = self._sheets
        self._sides = {sheets[who][0] for who in self._own if who in sheets}
        self._own_side, self._hidden = self._own_and_hidden(sheets)
        self._outlook = self.seat == REFEREE, frozenset(self._sides), frozenset(self._own_side)

    @property
    def outlook(self) -> Hashable:
        """What the filter knows of the seat. Views that have the same differ only in prompts."""
        self._note_commits()
        return self._outlook

    def _own_and_hidden(self, sheets: Mapping[str, tuple[str, bool]]) -> tuple[set[str], set[str]]:
        own = {who for who, (side, _) in sheets.items() if self._is_own(side)}
        return own, {who for who, (_, hidden) in sheets.items() if hidden and who not in own}

    def _is_own(self, side: str) -> bool:
        return side in self._sides or self.seat == REFEREE

    def _hides(self, fighter: Any) -> bool:
        """By the fighter and not its id, which may mean someone else in a retracted state."""
        return bool(fighter.sheet.hidden) and not self._is_own(fighter.side)

    @property
    def everyone(self) -> list[str]:
        """The id of each fighter who ever joined, even if that was retracted."""
        self._note_commits()
        return list(self._sheets)

    def is_ally(self, who: str | None) -> bool:
        """Whether that fighter is on the seat's own side. For the referee, everyone is."""
        always = self._joiners.sides_of(who) <= self._sides  # an id can pass to another side
        return self.seat == REFEREE or (who in self._own_side and always)

    def sight(self, event: Event) -> Visibility:
        """How much of the event this seat may see."""
        if self.seat == REFEREE:
            return Visibility(whole=True)
        rules, own_side, hidden = self.fight.ruleset, self._own_side, self._hidden
        if self._joiners.has_namesakes:
            then = self._joiners.at(event, self.fight.commits)
            named = {who: then.get(who) or self._sheets.get(who) for who in fighters_in(event)}
            own_side, hidden = self._own_and_hidden({k: v for k, v in named.items() if v})
        return visibility_of(rules.glimpses, event, own_side, hidden, rules.victim_glimpses)

    # Events

    def events_of(self, commit: Commit) -> list[EventData]:
        self._note_commits()
        numbered = enumerate(commit.events, commit.first_seq)
        return [_event_data(seq, event, self.sight(event)) for seq, event in numbered]

    def commit(self, commit: Commit) -> CommitData:
        """`{n, events, hash}`, with `time` if it has one and `command` if all of it is seen."""
        return self.commit_with(commit, self.events_of(commit))

    def commit_with(self, commit: Commit, events: list[EventData]) -> CommitData:
        """As `commit`, for one who has its events from this view already."""
        data: dict[str, Any] = {"n": commit.n}
        seen = all("kind" in event and "veiled" not in event for event in events)
        if commit.is_declaration:
            # No event says yet whether the command is a secret one.
            data["declared"], seen = True, self.is_ally(commit.command.by)
        if seen:
            data["command"] = self.fight.as_logged(commit.command)
        data["events"] = events
        if commit.time is not None:
            data["time"] = commit.time
        return cast(CommitData, data | {"hash": commit.hash})

    def seen(self, after: int = 0, until: int | None = None) -> Iterator[EventView]:
        """Each event of the commits after number `after` and up to `until`, retracted ones too.

        Asking next for what follows the last commit given does not fold the fight again.
        """
        self._note_commits()
        folding = self._cursors.pop(after, None)
        commits = self.fight.commits[:until]
        has_secrets = self._open_present() is not None
        if folding is None or isinstance(folding, OpenPlay) != has_secrets:
            folding = self._folding_after(after)
        for commit in commits[after:]:
            if back_to := history.retracts_to(commit):
                folding = self._folding_after(back_to)
            ordered = history.given_via(commits, commit) == ORDER
            for seq, event in enumerate(commit.events, commit.first_seq):
                folding.apply(event)
                state, visibility, passage = folding.state, self.sight(event), None
                line = self._line(event, visibility, state)
                if ordered and seq == commit.first_seq and not visibility.hidden:
                    line = by_order(line, state.fighters[commit.command.by].name)
                if line:
                    dice = dice_in(event) if visibility.whole else ()
                    typed = any(die.source == "typed" for die in dice)
                    passage = Passage((seq,), *line, state.round, state.second, typed)
                data, named = _event_data(seq, event, visibility), _ids_in(event, visibility)
                yield EventView(seq, commit.n, data, passage, state, named)
        self._cursors = dict([*self._cursors.items(), (len(commits), folding)][-_MOST_CURSORS:])

    def _line(self, event: Event, visibility: Visibility, state: State[Any]) -> Line | None:
        if isinstance(event, Retracted):  # in the story's own numbers, which only the log has
            first = self.fight.commits[event.to].first_seq
            text = f"The referee retracts everything from event {first} on{quoted_reason(event)}"
            return Line("referee", text)
        if visibility.whole:
            return tell(self.fight.ruleset, event, state)
        if not visibility.glimpse:
            return None
        inside = len(state.stack) > 1 and type(event) not in self.fight.ruleset.chart.openers
        text = _glimpse_in_words(visibility.glimpse.removesuffix("."), event, state)
        if isinstance(event, RefereeEvent):
            return Line("referee", text + quoted_reason(event))
        return Line("detail" if inside else "act", text)

    def story(self, at: int | None = None) -> list[Passage]:
        standing = {commit.n for commit in history.up_to(self.fight.commits, at)}
        return joined(
            viewed.passage._replace(retracted=viewed.commit not in standing)
            for viewed in self.seen()
            if viewed.passage and (at is None or viewed.seq <= at)
        )

    # The state

    def _open_present(self) -> OpenPlay | None:
        return None if self.seat == REFEREE else self.fight.without_secrets.now()

    def _folding_after(self, commit: int) -> _Folding:
        if self._open_present() and (play := self.fight.without_secrets.after(commit)):
            return play
        return _WholePlay(self.fight.state_after(commit), self.fight.ruleset)

    def known_state(self, at: int | None = None) -> State[Any]:
        """The state without the referee's secrets. Show it only through `scene` or `picture`."""
        self._note_commits()
        if (present := self._open_present()) is None:
            return self.fight.state if at is None else state_at(self.fight, at)
        if at is None:
            return present.state
        return OpenPlay(self.fight.scenario, history.up_to(self.fight.commits, at)).state

    def scene(self, state: State[Any]) -> Scene:
        whole = self.fight.ruleset.scene(state)
        figures = tuple(
            self._visible_part(self._as_ruled(it, state), state) for it in whole.figures
        )
        return Scene(whole.clock, whole.unit, figures, whole.marks)

    def _as_ruled(self, figure: Figure, state: State[Any]) -> Figure:
        """With what the referee has put on it. Of a hidden fighter, only conditions show."""
        if not (bonuses := state.fighters[figure.id].bonuses):
            return figure
        if self._hides(state.fighters[figure.id]):
            ruled = [bonus.name for bonus in bonuses if bonus.is_condition]
        else:
            ruled = list(map(str, bonuses))
        return figure._replace(conditions=(*figure.conditions, *ruled))

    def _visible_part(self, figure: Figure, state: State[Any]) -> Figure:
        public = figure.id, figure.holding, figure.conditions
        if self._hides(fighter := state.fighters[figure.id]):
            return Figure(*public)
        notes = figure.notes if self._is_own(fighter.side) else ()
        return Figure(*public, figure.reach, figure.gauges, figure.zones, notes)

    def readiness(self, state: State[Any]) -> dict[str, Readiness]:
        """Whether each fighter is engaged and whether it is exhausted."""
        hidden = {who for who, fighter in state.fighters.items() if self._hides(fighter)}
        return readiness(self.fight.ruleset, state, hidden)

    def picture(self, state: State[Any]) -> Picture:
        """All that is needed to draw the fight, from a state that this view gave."""
        return self._picture(state, self.scene(state), self.readiness(state))

    def _picture(self, state: State[Any], scene: Scene, ready: dict[str, Readiness]) -> Picture:
        fighters: dict[str, FighterData] = {}
        for figure in scene.figures:
            fighter = state.fighters[figure.id]
            fighters[figure.id] = {
                "id": figure.id,
                "name": fighter.name,
                "side": fighter.side,
                "at": list(fighter.at),
                "out": fighter.out,
                "hidden": self._hides(fighter),
                "holding": list(figure.holding),
                "conditions": list(figure.conditions),
                "engaged": ready[figure.id].engaged,
                "exhausted": ready[figure.id].exhausted,
                "reach": figure.reach,
                "gauges": _gauges(figure.gauges),
                "zones": _gauges(figure.zones),
                "notes": list(figure.notes),
            }
        return {
            "over": state.over,
            "winner": state.winner,
            "round": state.round,
            "second": state.second,
            "clock": scene.clock,
            "unit": scene.unit,
            "exhausted_word": self.fight.ruleset.exhausted_word,
            "fighters": fighters,
            "marks": plain(scene.marks),
        }

    def state(self, at: int | None = None) -> Picture:
        """The picture after event `at`, by default now."""
        return self.picture(self.known_state(at))

    @property
    def terrain(self) -> Terrain:
        return terrain_of(self.fight.scenario.world)

    def walls(self) -> Walls:
        """`cells`, each `[x, y]`, and `lines`, each `[x1, y1, x2, y2]`. They never change."""
        return {
            "cells": [list(cell) for cell in sorted(self.terrain.cells)],
            "lines": [[end / CELL for end in line] for line in self.terrain.lines],
        }

    def sheets(self) -> dict[str, dict[str, Any]]:
        self._note_commits()
        fighters = self.known_state().fighters
        return {who: plain(f.sheet) for who, f in fighters.items() if not self._hides(f)}

    def seen_whole(self, at: int | None = None) -> Iterator[Event]:
        """The standing events of which nothing is kept back."""
        self._note_commits()
        for commit in history.up_to(self.fight.commits, at):
            yield from (event for event in commit.events if self.sight(event).whole)

    # Choices

    def waiting(self) -> list[str]:
        return [prompt.who for prompt in self.fight.prompts]

    def prompts(self) -> list[PromptData]:
        """The seat's own; all of them for the referee."""
        return [prompt.as_dict() for prompt in self.own_prompts()]

    def own_prompts(self) -> list[Prompt]:
        return [prompt for prompt in self.fight.prompts if self._answers_for(prompt.who)]

    def _answers_for(self, who: str) -> bool:
        return self.seat == REFEREE or who in self._own

    def refusal(self, refused: Refused) -> RefusalData:
        """The refusal of one of this seat's own commands."""
        return {
            "code": refused.code,
            "reason": refused.reason,
            "rules": list(refused.rules),
            "choices": [c.as_dict() for c in refused.choices if self._answers_for(c.by)],
        }


def _gauges(gauges: Iterable[Gauge]) -> list[GaugeData]:
    return [{"name": name, "value": value, "limit": limit} for name, value, limit in gauges]


def _event_data(seq: int, event: Event, visibility: Visibility) -> EventData:
    if visibility.whole:
        return cast(EventData, event.as_dict(seq))
    if not visibility.glimpse:
        return {"seq": seq}
    data = {name: plain(getattr(event, name)) for name in glimpsed_fields(visibility.glimpse)}
    return {"seq": seq, "kind": event.kind, "data": data, "veiled": True}


def _ids_in(event: Event, visibility: Visibility) -> list[str]:
    if visibility.whole:
        return fighters_in(event)
    shown = glimpsed_fields(visibility.glimpse) if visibility.glimpse else ()
    shapes = fields_of(type(event))
    return [getattr(event, name) for name in shown if shapes[name].form == "fighter"]


def _glimpse_in_words(glimpse: str, event: Event, state: State[Any]) -> str:
    """`{passed:hits|misses}` gives the first words if the field is set, and else the second."""
    text, shapes = "", fields_of(type(event))
    for before, name, spec, _ in Formatter().parse(glimpse):
        text += before
        if name and spec and "|" in spec:
            text += spec.split("|", 1)[not getattr(event, name)]
        elif name:
            text += format(_in_words(getattr(event, name), shapes[name], state), spec or "")
    return text


def _in_words(value: Any, shape: Shape, state: State[Any]) -> str:
    if value is None:
        return "none"
    if shape.form == "optional":
        return _in_words(value, shape.inner, state)
    if shape.form == "list":
        return ", ".join(_in_words(item, shape.inner, state) for item in value)
    if shape.form == "fighter":
        return str(state.fighters[value].name)
    if shape.form == "bool":
        return "yes" if value else "no"
    if shape.form == "point":
        return place(value)
    if shape.form == "str" and shape.inner:  # one of the game's own words, such as `left-arm`
        return str(value).replace("_", " ").replace("-", " ")
    return str(value)


def story(fight: Fight, at: int | None = None) -> list[Passage]:
    """The whole story up to event `at`, by default to the end."""
    return View(fight).story(at)
