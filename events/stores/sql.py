"""What SQLite and PostgreSQL share: the tables, the queries and group commit."""

import threading
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from itertools import compress
from typing import Any

import attrs

from ..errors import BadInput
from . import sql_index
from .base import (
    SCHEMA_VERSION,
    Change,
    Entry,
    FightRow,
    Store,
    StoreUnavailable,
    summed_in,
    winners,
)
from .index import Index, MemoryIndex
from .statements import Execute, Rows, in_parts

_TABLES = (
    "CREATE TABLE affray_schema (version INTEGER NOT NULL)",
    "INSERT INTO affray_schema VALUES (1)",
    "CREATE TABLE affray_settings (name TEXT PRIMARY KEY, value {bytes} NOT NULL)",
    """CREATE TABLE affray_fights (
        id {id} PRIMARY KEY, commits BIGINT NOT NULL, stamp BIGINT NOT NULL, secret {bytes},
        seating TEXT NOT NULL, due BIGINT, since BIGINT NOT NULL)""",
    "CREATE INDEX affray_fights_due ON affray_fights (due, since) WHERE due IS NOT NULL",
    """CREATE TABLE affray_commits (
        position {serial}, fight {id} NOT NULL, n BIGINT NOT NULL, record {bytes} NOT NULL,
        request {bytes}, UNIQUE (fight, n))""",
)
_UPGRADES = {1: sql_index.TABLES}  # from each version to the next
_ROW = "id, commits, stamp, secret, seating, due, since"
_ENTRY = "fight, n, record, request"
_NEW_VALUES = ", ".join(f"{name} = excluded.{name}" for name in FightRow._fields[1:])


@attrs.define
class _Waiting:
    changes: Sequence[Change]
    outcome: list[bool] | Exception | None = None  # set by whoever has the turn


class SQLStore(Store):
    """Writers take turns, so feed positions become visible in order. Those who wait for a turn
    go in together, and share its flush."""

    def __init__(self, name: str, read_only: bool = False) -> None:
        self._read_only = read_only
        self.name = name  # for messages, so it holds no password
        self._codec = "utf-8"  # that of the database's text
        self._turn = threading.Lock()
        self._queue_lock = threading.Lock()
        self._queue: list[_Waiting] = []

    @abstractmethod
    def _read(self, sql: str, values: Sequence[object] = ()) -> Rows: ...

    @abstractmethod
    def _writing(self) -> AbstractContextManager[Execute]:
        """A transaction that shuts out every other writer, and is durable once it is left."""

    def _create_tables(self, execute: Execute, **types: str) -> None:
        for statement in _TABLES:
            execute(statement.format(**types))

    def _upgrade(self, execute: Execute, **types: str) -> None:
        """Call it in a transaction that shuts out other writers, so it is whole or not at all."""
        rows = execute("SELECT version FROM affray_schema")
        self._check_version(rows, opening=True)
        for version in range(rows[0][0], SCHEMA_VERSION):
            for statement in _UPGRADES[version]:
                execute(statement.format(**types))
            execute(f"UPDATE affray_schema SET version = {version + 1}")

    @cached_property
    def fight_index(self) -> Index:
        if self._read_only:  # its schema may have no index, and none could be kept up
            return MemoryIndex(self)
        return sql_index.SQLIndex(self._read, self._writing_in_turn, self._codec)

    @contextmanager
    def _writing_in_turn(self) -> Iterator[Execute]:
        with self._turn, self._writing() as execute:
            yield execute

    def _index_made(self, changes: Sequence[Change]) -> None:
        """`_write` has done that, in the same transaction."""

    def _check_version(self, rows: Rows, *, opening: bool = False) -> None:
        """An earlier version can be opened, to be read or upgraded, but never written."""
        if rows == [(SCHEMA_VERSION,)] or (opening and rows in [[(old,)] for old in _UPGRADES]):
            return
        error = BadInput if opening else StoreUnavailable
        if len(rows) == 1 and type(rows[0][0]) is int and rows[0][0] > SCHEMA_VERSION:
            raise error(
                f"{self.name}: the database has schema version {rows[0][0]}, "
                f"and this affray knows version {SCHEMA_VERSION}: upgrade affray"
            )
        raise error(f"{self.name}: the table affray_schema holds no version that affray wrote")

    def _append(self, changes: Sequence[Change]) -> list[bool]:
        own = _Waiting(changes)
        with self._queue_lock:
            self._queue.append(own)
        with self._turn:
            if own.outcome is None:
                self._flush_queue()
        if isinstance(own.outcome, Exception):
            raise own.outcome
        assert own.outcome is not None
        return own.outcome

    def _flush_queue(self) -> None:
        with self._queue_lock:
            queue, self._queue = self._queue, []
        try:
            won = iter(self._write([change for waiting in queue for change in waiting.changes]))
        except BaseException as error:
            shared = error if isinstance(error, Exception) else StoreUnavailable("interrupted")
            for waiting in queue:
                waiting.outcome = shared
            raise
        for waiting in queue:
            waiting.outcome = [next(won) for _ in waiting.changes]

    def _write(self, changes: list[Change]) -> list[bool]:
        with self._writing() as execute:
            standing: dict[str, Any] = {}
            for marks, values in in_parts([(change.after.id,) for change in changes]):
                sql = f"SELECT id, commits, stamp FROM affray_fights WHERE id IN ({marks})"
                standing |= {row[0]: row[1:] for row in execute(sql, values)}
            won = winners(changes, standing)
            made = list(compress(changes, won))
            for marks, values in in_parts(list({c.after.id: c.after for c in made}.values())):
                execute(
                    f"INSERT INTO affray_fights ({_ROW}) VALUES {marks} "
                    f"ON CONFLICT (id) DO UPDATE SET {_NEW_VALUES}",
                    values,
                )
            for marks, values in in_parts([entry for c in made for entry in c.entries]):
                execute(f"INSERT INTO affray_commits ({_ENTRY}) VALUES {marks}", values)
            sql_index.note_new_fights(execute, [c.after.id for c in made if not c.before])
            sql_index.write_summaries(execute, summed_in(made), self._codec)
        return won

    def fight(self, fight_id: str) -> FightRow | None:
        rows = self._read(f"SELECT {_ROW} FROM affray_fights WHERE id = ?", [fight_id])
        return FightRow(*rows[0]) if rows else None

    def fights(self, after: str = "", limit: int = 500) -> list[FightRow]:
        sql = f"SELECT {_ROW} FROM affray_fights WHERE id > ? ORDER BY id LIMIT ?"
        return [FightRow(*row) for row in self._read(sql, [after, limit])]

    def entries(self, fight_id: str, first: int = 0) -> list[Entry]:
        sql = f"SELECT {_ENTRY} FROM affray_commits WHERE fight = ? AND n >= ? ORDER BY n"
        return [Entry(*row) for row in self._read(sql, [fight_id, first])]

    def feed(self, after: int = 0, limit: int = 500) -> list[tuple[int, Entry]]:
        sql = f"SELECT position, {_ENTRY} FROM affray_commits WHERE position > ? ORDER BY 1 LIMIT ?"
        return [(row[0], Entry(*row[1:])) for row in self._read(sql, [after, limit])]

    def position(self) -> int:
        return self._read("SELECT max(position) FROM affray_commits")[0][0] or 0

    def due(self, now: int, ahead: int) -> list[str]:
        sql = "SELECT id FROM affray_fights WHERE due IS NOT NULL AND (due <= ? OR since > ?)"
        return [row[0] for row in self._read(sql, [now, ahead])]

    def setting(self, name: str, default: bytes, *, replace: bool = False) -> bytes:
        select = "SELECT value FROM affray_settings WHERE name = ?"
        # Reading first lets a server start on a full disk.
        if replace or not (rows := self._read(select, [name])):
            action = "UPDATE SET value = excluded.value" if replace else "NOTHING"
            insert = f"INSERT INTO affray_settings VALUES (?, ?) ON CONFLICT (name) DO {action}"
            with self._writing_in_turn() as execute:
                execute(insert, [name, default])
                rows = execute(select, [name])
        return bytes(rows[0][0])
