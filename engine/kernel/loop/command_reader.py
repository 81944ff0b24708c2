"""Reads a command that was typed, scripted or sent as JSON."""

from collections.abc import Mapping
from typing import Any, TypeGuard

import attrs

from ....events import Command
from ....events.codec.shapes import Shape, fields_of, per_class
from ..model.action import Action
from ..model.refusal import Refused
from ..model.state import State
from ..reading.faults import Invalid, spelling, unknown
from ..reading.reader import read
from ..ruleset import Ruleset
from .words_reader import WordsReader, fighter_meant

AnyCommand = Command | Mapping[str, Any] | str


def malformed(error: Invalid) -> Refused:
    return Refused("malformed", str(error).replace("\n", "; "), "engine.prompt")


def spelt_out(
    ruleset: Ruleset, state: State[Any], table: Mapping[str, Any], asked: str | None = None
) -> Mapping[str, Any]:
    """The table, with its `words`, if it has any, turned into a verb and arguments."""
    if "words" not in table or spelling("do", map(str, table)):
        return table
    rest = {name: table[name] for name in table if name not in ("words", "by")}
    try:
        by = read(str, table["by"]) if table.get("by") is not None else None
        return WordsReader(ruleset, state, str(table["words"])).table(by, asked) | rest
    except Invalid as error:
        raise malformed(error) from None


def is_exact(table: object, ruleset: Ruleset) -> TypeGuard[dict[str, Any]]:
    """Whether it has only a verb and that verb's fields, all spelt right, as a program sends."""
    if type(table) is not dict or type(verb := table.get("do")) is not str:
        return False
    return verb in ruleset.verbs and table.keys() <= _keys_of(ruleset.verbs[verb])


@per_class
def _keys_of(kind: type[Action]) -> frozenset[str]:
    return frozenset({"do", *fields_of(kind)} - {"dice"})


def read_command(
    ruleset: Ruleset, state: State[Any], table: Mapping[str, Any], asked: str | None = None
) -> Action:
    """The typed command, with each name spelt as the fight has it."""
    table = spelt_out(ruleset, state, table, asked)
    key = "do" if "do" in table else spelling("do", map(str, table))
    if key is None or not isinstance(table[key], str):
        raise Refused("malformed", "a command needs a verb, in `do`", "engine.prompt")
    verb = spelling(table[key], ruleset.verbs)
    if verb is None:
        verbs = [*(action.do for action in ruleset.chart.actions), *ruleset.verbs]
        reason = unknown("verb", table[key], dict.fromkeys(verbs))
        raise Refused("unknown-verb", reason, "engine.prompt")
    kind, arguments, changed = ruleset.verbs[verb], dict(table), {}
    del arguments[key]
    try:
        action = read(kind, arguments)
        for name, shape in fields_of(kind).items():
            given = getattr(action, name)
            if given and (right := _respelt(ruleset, state, given, shape)) != given:
                changed[name] = right
        return attrs.evolve(action, **changed) if changed else action
    except Invalid as error:
        raise malformed(error) from None


def _respelt(ruleset: Ruleset, state: State[Any], value: Any, shape: Shape) -> Any:
    if shape.form == "fighter":
        return fighter_meant(state, value) or value
    if value is not None and shape.form == "optional":
        return _respelt(ruleset, state, value, shape.inner)
    if shape.form == "list":
        return tuple(_respelt(ruleset, state, item, shape.inner) for item in value)
    if shape.form == "str" and not shape.inner:
        return spelling(value, [*state.names(), *ruleset.words]) or value
    return value
