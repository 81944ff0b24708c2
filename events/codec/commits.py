"""Turns typed commands and events into commits and back, with a header's own tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import msgpack

from ..errors import BadLog, Malformed
from ..event import HASH_BYTES, Command, Commit, Event
from ..header import Header
from ..proof.chain import seal
from ..values import Die
from .compiled import Seen, reader, writer
from .growth import Absent, NoPlace, absent_from, line_name
from .log import Body, Log, checked_extras, commit_body
from .shapes import records_in, signature
from .tables import Numbering, Tables, numbered_words

K = TypeVar("K")
V = TypeVar("V")
_WRONG_SHAPE = (ValueError, TypeError, LookupError, AttributeError)


class _Memo(dict[K, V]):
    """A dict that works out what it lacks. It stops growing, since a log chooses the keys."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self._work_out(key)
        if len(self) < 4096:
            self[key] = value
        return value


def record_table(classes: Sequence[type]) -> list[str]:
    """The header's `records` for these commands and events."""
    records = [Die, *(record for kind in classes for record in records_in(kind))]
    return [signature(record) for record in dict.fromkeys(records)]


class _Binding:
    """A header's tables matched to classes by name and fields. Fights of one ruleset share it."""

    def __init__(self, classes: tuple[type, ...], *tables: tuple[str, ...]) -> None:
        kinds, verbs, records, rule_ids = tables
        record_lines = {line_name(line): line for line in records}
        self._places: dict[type, tuple[int, Absent]] = {}

        def numbered(lines: tuple[str, ...], base: type) -> dict[int, tuple[type, Absent]]:
            known = {line_name(signature(kind)): kind for kind in classes if issubclass(kind, base)}
            matched = {}
            for number, line in enumerate(lines):
                kind = known.get(line_name(line))
                if kind and (absent := absent_from(kind, line, record_lines)) is not None:
                    matched[number], self._places[kind] = (kind, absent), (number, absent)
            return matched

        events, commands = numbered(kinds, Event), numbered(verbs, Command)
        self.partial = {kind for kind, (_, absent) in self._places.items() if absent}
        self.with_dice = {n for n, (kind, _) in events.items() if Die in records_in(kind)}
        self.rules = Numbering("rule", rule_ids)
        self.event_readers = _Memo[int, Any](lambda number: reader(*events[number]))
        self.command_readers = _Memo[int, Any](lambda number: reader(*commands[number]))
        self.writers = _Memo[type, Any](self._writer)
        self.cited = _Memo[bytes, Any](self._cited)
        self.citations = _Memo[Any, bytes](self._citation)

    def _citation(self, ids: Sequence[str]) -> bytes:
        for rule in ids:
            if rule not in self.rules.numbers:
                raise NoPlace(f"this log has no place for the rule `{rule}`")
        return bytes(map(self.rules.number, ids))

    def _writer(self, kind: type) -> tuple[Callable[..., Any], int]:
        if kind not in self._places:
            raise NoPlace(f"this log has no place for `{line_name(signature(kind))}`")
        number, absent = self._places[kind]
        return writer(kind, absent), number

    def _cited(self, numbers: bytes) -> tuple[str, ...]:
        if type(numbers) is not bytes:
            raise Malformed("an event's rules must be bytes")
        return tuple(map(self.rules.name, numbers))


_bind = lru_cache(maxsize=32)(_Binding)


class Codec:
    """One fight's encoder and decoder."""

    __slots__ = ("_binding", "_fitted", "_header", "_pack", "_tables", "_words")

    def __init__(self, header: Header, classes: tuple[type, ...]) -> None:
        tables = (header.kinds, header.verbs, header.records, header.rule_ids)
        self._binding = _bind(classes, *map(tuple, tables))
        self._header = header
        self._words = numbered_words(header.words)
        self._pack = msgpack.Packer(buf_size=512).pack
        self._tables: Tables | None = None
        self._fitted: tuple[Command, Any] | None = None  # with its array, for `record`

    def fits(self, command: Command) -> bool:
        """Whether each argument is of its exact type, so that the log can hold it."""
        binding = self._binding
        try:
            raw = self._array(command)
            fits: bool = binding.command_readers[raw[0]](raw, self._words, binding.rules) == command
        except _WRONG_SHAPE:
            return False
        self._fitted = command, raw
        return fits

    def require_place(self, command: Command) -> None:
        """Raises `NoPlace` if the command uses a field that is newer than the log's tables."""
        if type(command) in self._binding.partial:
            self._array(command)

    def require_rule(self, rule: str) -> None:
        """Raises `NoPlace` if no event of this log can cite it."""
        self._binding.citations[rule,]

    def as_logged(self, command: Command) -> dict[str, Any]:
        """The command as this log's JSON Lines has it, with only the fields in its table."""
        self._tables = self._tables or Tables(self._header)
        return self._tables.read_command(self._array(command))

    def _array(self, command: Command) -> Any:
        write, number = self._binding.writers[type(command)]
        return write(command, number, self._words.numbers, self._binding.rules.numbers, None)

    def record(
        self,
        previous: bytes,
        command: Command,
        events: Sequence[Event],
        time: int | None,
        salt: bytes | None,
        extras: Mapping[str, Any] | None = None,
    ) -> bytes:
        """The commit that follows the record `previous`, packed and hashed.

        Raises `NoPlace` for what the header's tables cannot hold.
        """
        binding = self._binding
        writers, citations = binding.writers, binding.citations
        words, rules = self._words.numbers, binding.rules.numbers
        arrays = []
        for event in events:
            write, number = writers[type(event)]
            arrays.append(write(event, number, words, rules, citations))
        extras = checked_extras(extras, self._header) if extras else None
        fitted, self._fitted = self._fitted, None
        raw = fitted[1] if fitted and fitted[0] is command else self._array(command)
        body = commit_body(raw, arrays, time, salt, extras)
        return seal(previous[-HASH_BYTES:], self._pack(body))

    def commits(self, log: Log, bodies: Iterable[Body] | None = None) -> Iterator[Commit]:
        """The log's commits, each checked for its hash, its encoding and its types.

        A caller who has begun on the log's `bodies` gives them, from the first.
        """
        binding, words, pack, records = self._binding, self._words, self._pack, log.records
        rules, cited, readers = binding.rules, binding.cited, binding.event_readers
        with_dice, seen, seq = binding.with_dice, Seen(pack), 1
        seen_events: dict[bytes, Event] = {}
        seen_commands: dict[bytes, Command] = {}
        for n, raw_command, arrays, time, salt in bodies or log.bodies():
            try:
                events = []
                for raw in arrays:
                    if raw[0] in with_dice:  # these are long, and seldom recur
                        read = readers[raw[0] if type(raw[0]) is int else -1]
                        event = read(raw, words, rules, cited, seen)
                    elif (event := seen_events.get(key := pack(raw))) is None:
                        read = readers[raw[0] if type(raw[0]) is int else -1]
                        event = seen_events[key] = read(raw, words, rules, cited, seen)
                    events.append(event)
                if (command := seen_commands.get(key := pack(raw := raw_command))) is None:
                    read = binding.command_readers[raw[0] if type(raw[0]) is int else -1]
                    command = seen_commands[key] = read(raw, words, rules)
            except _WRONG_SHAPE:
                raise BadLog(n, self._fault(raw_command, arrays, seq)) from None
            yield tuple.__new__(Commit, (n, command, tuple(events), seq, records[n], time, salt))
            seq += len(events)
            if command.do == "retract":  # an id may now mean another, and views go by identity
                seen_events.clear()

    def unchecked_command(self, record: bytes) -> tuple[Command, Any]:
        """A record's command and time, for one who will make the record again and compare."""
        raw, _, *stamps = msgpack.unpackb(record[:-HASH_BYTES], use_list=False)
        read = self._binding.command_readers[raw[0]]
        return read(raw, self._words, self._binding.rules), stamps[0] if stamps else None

    def unchecked_last_event(self, record: bytes) -> Event:
        binding, raw = self._binding, msgpack.unpackb(record[:-HASH_BYTES], use_list=False)[1][-1]
        event: Event = binding.event_readers[raw[0]](raw, self._words, binding.rules, binding.cited)
        return event

    def _fault(self, command: object, arrays: Sequence[object], seq: int) -> str:
        """The compiled readers only say no; the slow one says why."""
        try:
            tables = Tables(self._header)
            tables.read_command(command)
            for raw in arrays:
                tables.read_event(raw, seq)
        except Malformed as error:
            return str(error)
        return f"it holds a command, event or value that {self._header.rules} does not have"
