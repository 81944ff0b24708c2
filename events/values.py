"""The values that events are made of."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache
from operator import methodcaller
from typing import Annotated, Any, Literal, NamedTuple, Self

import attrs
import msgpack

from .errors import Malformed
from .limits import MAX_INTEGER, MAX_NESTING

Point = tuple[int, int]
Who = Annotated[str, "fighter"]  # a fighter's id; the mark lets a view find whom an event names
RuleId = Annotated[str, "rule"]
Text = Annotated[str, "text"]  # someone's own words, which are never matched against names
_SCALARS = frozenset({int, str, bool, type(None)})
Better = Literal["high", "low", "neither"]


class Die(NamedTuple):
    """One die as it fell. With no sides, it is a total that a table typed in for a whole pool."""

    sides: int
    face: int
    source: Literal["derived", "typed"]
    lowest: int = 1


# Equal dice share one object, since a fight keeps all that it throws or reads.
shared_die = lru_cache(maxsize=2048)(Die)


class Modifier(NamedTuple):
    """One named part of a sum, and the rule that it comes from."""

    name: str
    amount: int
    rule: RuleId


class Roll(NamedTuple):
    """Dice and what the rules made of them. `better` is the way that the roller hopes they fall.

    `modifiers` were applied to the dice to give `total`. `target_parts` add up to `target`.
    """

    dice: tuple[Die, ...]
    total: int
    better: Better
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    target_parts: tuple[Modifier, ...] = ()


@attrs.frozen(repr=False)
class Data:
    """A table of plain data, such as a character sheet, held packed so that it cannot change."""

    packed: bytes

    @classmethod
    def from_plain(cls, table: object) -> Self:
        if not isinstance(table, Mapping):
            raise Malformed("expected a table")
        return cls(msgpack.packb(canonical(table)))

    def to_plain(self) -> dict[str, Any]:
        table: dict[str, Any] = msgpack.unpackb(self.packed)
        return table

    def __repr__(self) -> str:
        return f"Data({self.to_plain()!r})"


def canonical(value: object, depth: int = 0) -> Any:
    """Plain data in the one form that a log allows: sorted keys, and no floats or huge integers."""
    if value is None or type(value) is bool:
        return value
    if type(value) is int:
        if abs(value) > MAX_INTEGER:
            raise Malformed("an integer is past 2^53")
        return value
    if type(value) is str:
        return value if value.isascii() else whole_text(value)
    if depth >= MAX_NESTING:
        raise Malformed(f"data is nested more than {MAX_NESTING} deep")
    if type(value) is list or type(value) is tuple:
        if not value or (type(value[0]) is str and _all_text(value)):
            return list(value)
        return [
            item
            if type(item) is int and -MAX_INTEGER <= item <= MAX_INTEGER
            else canonical(item, depth + 1)
            for item in value
        ]
    if type(value) is dict or isinstance(value, Mapping):
        if value and not _all_text(value):
            raise Malformed("a key is not text")
        return {
            key: part
            if type(part := value[key]) is int and -MAX_INTEGER <= part <= MAX_INTEGER
            else canonical(part, depth + 1)
            for key in sorted(value)
        }
    raise Malformed(f"a log cannot hold a {type(value).__name__}")


def _all_text(items: Collection[Any]) -> bool:
    if set(map(type, items)) <= {str}:
        whole_text("".join(items))
        return True
    return False


def whole_text(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            raise Malformed("text holds a broken character") from None
    return text


def plain(value: object) -> Any:
    """Any sheet, state or event value as JSON data. Fields that equality ignores are left out."""
    kind: Any = type(value)
    return value if kind in _SCALARS else _plainer(kind)(value)


def _fields_plainer(names: Iterable[str]) -> Callable[[Any], dict[str, Any]]:
    """Compiled from a class's field names, since every event that is sent passes through one."""
    parts = (f"{name!r}: v if type(v := it.{name}) in scalars else plain(v)" for name in names)
    scope = {"scalars": _SCALARS, "plain": plain}
    plainer: Callable[[Any], dict[str, Any]] = eval(f"lambda it: {{{', '.join(parts)}}}", scope)
    return plainer


def _plain_items(items: Iterable[object]) -> list[Any]:
    return [item if type(item) in _SCALARS else plain(item) for item in items]


@cache
def _plainer(kind: Any) -> Callable[[Any], Any]:
    if hasattr(kind, "to_plain"):
        return methodcaller("to_plain")
    if attrs.has(kind):
        return _fields_plainer(field.name for field in attrs.fields(kind) if field.eq)
    if hasattr(kind, "_fields"):
        return _fields_plainer(kind._fields)
    if issubclass(kind, Mapping):
        return lambda table: dict(zip(map(str, table), _plain_items(table.values()), strict=True))
    if issubclass(kind, set | frozenset):
        return lambda items: _plain_items(sorted(items))
    return _plain_items if issubclass(kind, list | tuple | deque) else lambda value: value
