"""Reads and writes commands and events as JSON data, with a header's tables and no ruleset."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgpack

from ..errors import Malformed
from ..header import Header, brief, with_keys
from ..limits import MAX_INTEGER
from ..values import Die, canonical, whole_text
from .shapes import signature

MAX_RULES = 256  # an event cites each rule in one byte
_MAX_RECORDS = 32
_LEAVES = ("int", "bool", "str", "rule", "point", "data")
_NAME = re.compile(r"[a-z][a-z0-9-]{0,99}")
_FIELD = re.compile(r"([a-z][a-z0-9_]{0,99}):(([a-z][a-z0-9-]*)[*?]{0,3})")
_MOST_SHARED_WORDS = 1000

Fields = dict[str, str]


class Numbering:
    """Names and their numbers, both ways."""

    __slots__ = ("names", "numbers", "what")

    def __init__(self, what: str, names: Sequence[str]) -> None:
        self.what = what
        self.names = dict(enumerate(names))
        self.numbers = dict(zip(names, self.names, strict=True))
        if len(self.numbers) < len(names):
            raise Malformed(f"a {what} is listed twice")

    def name(self, number: object) -> str:
        if type(number) is not int or number not in self.names:
            raise Malformed(f"the header lists no {self.what} number {brief(number)}")
        return self.names[number]

    def number(self, name: object) -> int:
        if type(name) is not str or name not in self.numbers:
            raise Malformed(f"the header lists no {self.what} {brief(name)}")
        return self.numbers[name]


_shared_numbering = lru_cache(maxsize=32)(Numbering)


def numbered_words(words: Sequence[str]) -> Numbering:
    """Fights between the same fighters share it, unless it is too large to keep."""
    make = _shared_numbering if len(words) <= _MOST_SHARED_WORDS else Numbering
    return make("word", tuple(words))


def _parse(lines: Iterable[str], records: Container[str]) -> dict[str, Fields]:
    parsed: dict[str, Fields] = {}
    for line in lines:
        name, *parts = line.split(" ")
        matches = [_FIELD.fullmatch(part) for part in parts]
        fields = {m[1]: m[2] for m in matches if m and (m[3] in _LEAVES or m[3] in records)}
        if not _NAME.fullmatch(name) or len(fields) < len(parts) or name in parsed:
            raise Malformed(f"the table line {line!r:.80} is wrong or repeated")
        parsed[name] = fields
    return parsed


@lru_cache(maxsize=32)
def _grammar(*tables: tuple[str, ...]) -> tuple[Any, ...]:
    """All of a header's tables but its words, which the logs of one ruleset share."""
    record_lines, kind_lines, verb_lines, rule_ids = tables
    if len(record_lines) > _MAX_RECORDS or len(rule_ids) > MAX_RULES:
        raise Malformed(f"more than the limit of {_MAX_RECORDS} records or {MAX_RULES} rules")
    records: dict[str, Fields] = {}
    for line in record_lines:
        # One at a time, so that a record can hold only earlier ones, and never itself.
        ((name, fields),) = _parse([line], records).items()
        if name in records or name in _LEAVES:
            raise Malformed(f"the type {name!r} is defined twice")
        records[name] = fields
    if signature(Die) not in record_lines:
        raise Malformed(f"the records must hold `{signature(Die)}`")
    kinds, verbs = _parse(kind_lines, records), _parse(verb_lines, records)
    if any(fields.get("by") != "str" or "do" in fields for fields in verbs.values()):
        raise Malformed("each verb must have the field `by`, and none the field `do`")
    numbered = Numbering("kind", list(kinds)), Numbering("verb", list(verbs))
    return records, kinds, verbs, *numbered, Numbering("rule", rule_ids)


class Tables:
    """What a header says of its own log's commands and events."""

    _records: dict[str, Fields]
    _kinds: dict[str, Fields]
    _verbs: dict[str, Fields]
    kinds: Numbering
    verbs: Numbering
    rules: Numbering

    def __init__(self, header: Header) -> None:
        grammar = _grammar(
            *map(tuple, (header.records, header.kinds, header.verbs, header.rule_ids))
        )
        self._records, self._kinds, self._verbs, self.kinds, self.verbs, self.rules = grammar
        self.words = numbered_words(header.words)

    def read_command(self, raw: object) -> dict[str, Any]:
        number, *values = _array(raw, least=1)
        verb = self.verbs.name(number)
        fields = self._read_fields(self._verbs[verb], values)
        return {"by": fields["by"], "do": verb, **fields}

    def write_command(self, command: object) -> list[Any]:
        if type(command) is not dict:
            raise Malformed("a command must be a table")
        number = self.verbs.number(command.get("do"))
        arguments = {key: value for key, value in command.items() if key != "do"}
        return [number, *self._write_fields(self._verbs[command["do"]], arguments)]

    def read_event(self, raw: object, seq: int) -> dict[str, Any]:
        number, cited, *values = _array(raw, least=2)
        kind = self.kinds.name(number)
        if type(cited) is not bytes:
            raise Malformed("an event's rules must be bytes")
        rules = [self.rules.name(rule) for rule in cited]
        data = self._read_fields(self._kinds[kind], values)
        return {"seq": seq, "kind": kind, "rules": rules, "data": data}

    def write_event(self, event: object, seq: int) -> list[Any]:
        event = with_keys(event, ("seq", "kind", "rules", "data"))
        if type(event["seq"]) is not int or event["seq"] != seq:
            raise Malformed(f"event {seq} is numbered {brief(event['seq'])}")
        number = self.kinds.number(event["kind"])
        cited = bytes(self.rules.number(rule) for rule in _array(event["rules"]))
        return [number, cited, *self._write_fields(self._kinds[event["kind"]], event["data"])]

    def dice_in(self, event: Mapping[str, Any]) -> Iterator[Die]:
        """The dice of an event that `read_event` gave, in the order of their throwing."""
        for name, kind in self._kinds[event["kind"]].items():
            yield from self._dice(kind, event["data"][name])

    def _dice(self, kind: str, value: Any) -> Iterator[Die]:
        if value is None:
            return
        if kind == "die":
            yield Die(**value)
        elif kind[-1] in "*?":
            for item in value if kind[-1] == "*" else [value]:
                yield from self._dice(kind[:-1], item)
        elif kind in self._records:
            for name, inner in self._records[kind].items():
                yield from self._dice(inner, value[name])

    def _read_fields(self, fields: Fields, values: Sequence[object]) -> dict[str, Any]:
        if len(values) != len(fields):
            raise Malformed(f"{len(values)} values stand for {len(fields)} fields")
        return {
            name: self._read(name, kind, value)
            for (name, kind), value in zip(fields.items(), values, strict=True)
        }

    def _write_fields(self, fields: Fields, table: object) -> list[Any]:
        values = with_keys(table, tuple(fields))
        return [self._write(name, kind, values[name]) for name, kind in fields.items()]

    def _read(self, name: str, kind: str, value: object) -> Any:
        if kind == "str":
            return self.words.name(value) if type(value) is int else spelt(value, self.words)
        if kind == "rule":
            return self.rules.name(value)
        if kind[-1] == "?":
            return None if value is None else self._read(name, kind[:-1], value)
        if kind[-1] == "*":
            return [self._read(name, kind[:-1], item) for item in _array(value)]
        if kind in self._records:
            return self._read_fields(self._records[kind], _array(value))
        return sorted_table(value) if kind == "data" else _leaf(name, kind, value)

    def _write(self, name: str, kind: str, value: object) -> Any:
        if kind == "str" and type(value) is str:
            return self.words.numbers.get(whole_text(value), value)
        if kind == "rule":
            return self.rules.number(value)
        if kind[-1] == "?":
            return None if value is None else self._write(name, kind[:-1], value)
        if kind[-1] == "*":
            return [self._write(name, kind[:-1], item) for item in _array(value)]
        if kind in self._records:
            return self._write_fields(self._records[kind], value)
        if kind == "data" and type(value) is dict:
            return canonical(value)
        return _leaf(name, kind, value)


def spelt(value: object, words: Numbering) -> str:
    """Text that stands in full, which it may only if the header has no number for it."""
    if type(value) is not str:
        raise Malformed(f"expected text, not {brief(value)}")
    if value in words.numbers:
        raise Malformed(f"{value!r} must be written as its number")
    return whole_text(value)


def sorted_table(value: object) -> dict[str, Any]:
    table = canonical(value)
    if type(table) is not dict or msgpack.packb(table) != msgpack.packb(value):
        raise Malformed("expected a table with its keys in order")
    return table


def _array(value: object, least: int = 0) -> Sequence[Any]:
    if (type(value) is not tuple and type(value) is not list) or len(value) < least:
        raise Malformed(f"expected a list, not {brief(value)}")
    return value


def _leaf(name: str, kind: str, value: object) -> Any:
    if kind == "int" and type(value) is int and abs(value) <= MAX_INTEGER:
        return value
    if kind == "bool" and type(value) is bool:
        return value
    if kind == "point" and len(pair := _array(value)) == 2:
        return [_leaf(name, "int", coordinate) for coordinate in pair]
    raise Malformed(f"`{name}` must be of type {kind}, not {brief(value)}")
