"""Commands as a line of words, such as `attack brenna` or `move path=1,0;2,0 tumble=yes`."""

import shlex
from collections.abc import Mapping
from typing import Any

import attrs

from ..engine import Fight
from ..events import Command, plain
from ..events.codec.jsonl import dump_json
from ..events.codec.shapes import Shape, fields_of


def read_command(fight: Fight, text: str, by: str | None = None) -> dict[str, Any]:
    """The command that the words, or the JSON, stand for, as `Fight.submit` takes it.

    If the text names nobody, the command is `by`'s, or else that of whoever is being asked. Raises
    `Refused` if it cannot be read. Whether it is legal is for `submit` or `check` to say.
    """
    action, dice = fight.read({"words": text} | ({"by": by} if by else {}))
    return action.as_dict() | ({} if dice is None else {"dice": plain(dice)})


def in_words(command: Command) -> str:
    """The line that `read_command` turns back into this command, without `by` and its defaults."""
    words = [command.do]
    for field in attrs.fields(type(command))[1:]:
        value = getattr(command, field.name)
        if value != field.default:
            words.append(
                f"{field.name}={_written(plain(value), fields_of(type(command))[field.name])}"
            )
    return " ".join(words)


def _written(value: Any, shape: Shape) -> str:
    if shape.form == "optional":
        return "none" if value is None else _written(value, shape.inner)
    if shape.form == "point":
        return f"{value[0]},{value[1]}"
    if shape.form == "list" and shape.inner.form == "point":
        return ";".join(_written(item, shape.inner) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and all(isinstance(v, str) and "," not in v for v in value):
        value = ",".join(value)
    text = dump_json(value) if isinstance(value, list | Mapping) else str(value)
    return shlex.quote(text) if any(c.isspace() or c in "'\"\\" for c in text) else text
