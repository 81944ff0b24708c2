"""The header: all that a fight depends on, and the tables that its commits are read with."""

import re
from collections.abc import Callable
from typing import Any, Literal, Self, get_args

import attrs

from .errors import Malformed
from .values import canonical

FORMAT = 1
DICE_ALGORITHM = "hmac-sha256"
DiceMode = Literal["derived", "table", "mixed"]

_Check = Callable[[Any, "attrs.Attribute[Any]", Any], None]


def _is(wanted: str, test: Callable[[Any], object]) -> _Check:
    def check(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if not test(value):
            raise Malformed(f"`{field.name}` must be {wanted}")

    return check


def _hex(size: int) -> _Check:
    pattern = re.compile(f"[0-9a-f]{{{size * 2}}}")
    return _is(f"{size} bytes in lower-case hex", lambda v: type(v) is str and pattern.fullmatch(v))


def _list_of(kind: type) -> _Check:
    return _is(
        f"a list of {kind.__name__}",
        lambda value: type(value) is list and set(map(type, value)) <= {kind},
    )


_TEXT = _is("text", lambda value: type(value) is str)
_INTEGER = _is("an integer", lambda value: type(value) is int)
_TABLE = _is("a table", lambda value: type(value) is dict)
_optional = attrs.validators.optional


@attrs.frozen(kw_only=True)
class Header:
    """Commit number 0. It is plain data, the same in msgpack and in JSON."""

    format: int = attrs.field(default=FORMAT, validator=_is("1", lambda v: repr(v) == "1"))
    id: str = attrs.field(validator=_hex(16))
    title: str = attrs.field(validator=_TEXT)
    rules: str = attrs.field(validator=_TEXT)
    revision: int = attrs.field(validator=_INTEGER)
    options: dict[str, Any] = attrs.field(validator=_TABLE)
    world: dict[str, Any] = attrs.field(validator=_TABLE)
    fighters: list[dict[str, Any]] = attrs.field(validator=_list_of(dict))
    max_rounds: int = attrs.field(validator=_INTEGER)
    dice_algorithm: str = attrs.field(
        default=DICE_ALGORITHM, validator=_is(DICE_ALGORITHM, lambda v: v == DICE_ALGORITHM)
    )
    dice_mode: DiceMode = attrs.field(
        validator=_is("derived, table or mixed", lambda v: v in get_args(DiceMode))
    )
    commitment: str = attrs.field(validator=_hex(32))
    seed: int | None = attrs.field(validator=_optional(_INTEGER))
    salt: str | None = attrs.field(validator=_optional(_hex(16)))
    continues: list[str] = attrs.field(validator=_list_of(str))
    kinds: list[str] = attrs.field(validator=_list_of(str))
    verbs: list[str] = attrs.field(validator=_list_of(str))
    records: list[str] = attrs.field(validator=_list_of(str))
    rule_ids: list[str] = attrs.field(validator=_list_of(str))
    words: list[str] = attrs.field(validator=_list_of(str))

    def fields(self) -> dict[str, Any]:
        """The header's own values, under sorted keys. Unlike `to_plain`, this checks nothing."""
        return {name: getattr(self, name) for name in sorted(attrs.fields_dict(Header))}

    def to_plain(self) -> dict[str, Any]:
        table: dict[str, Any] = canonical(self.fields())
        return table

    @classmethod
    def from_plain(cls, table: object) -> Self:
        return cls(**with_keys(canonical(table), tuple(attrs.fields_dict(cls))))


def with_keys(
    table: object, required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> dict[str, Any]:
    """The table, if it has just these keys."""
    if type(table) is not dict:
        raise Malformed("expected a table")
    for key in table:
        if key not in required and key not in optional:
            raise Malformed(f"unknown key {key!r}")
    for key in required:
        if key not in table:
            raise Malformed(f"the key {key!r} is missing")
    return table
