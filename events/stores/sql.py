"""What SQLite and PostgreSQL share: the tables, the queries and group commit."""

import threading
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager
from itertools import chain, compress
from typing import Any, Protocol

from ..errors import BadInput
from .base import SCHEMA_VERSION, Change, Entry, FightRow, Store, StoreUnavailable, winners

Rows = list[tuple[Any, ...]]

_TABLES = (
    "CREATE TABLE affray_schema (version INTEGER NOT NULL)",
    f"INSERT INTO affray_schema VALUES ({SCHEMA_VERSION})",
    "CREATE TABLE affray_settings (name TEXT PRIMARY KEY, value {bytes} NOT NULL)",
    """CREATE TABLE affray_fights (
        id {id} PRIMARY KEY, commits BIGINT NOT NULL, stamp BIGINT NOT NULL, secret {bytes},
        seating TEXT NOT NULL, due BIGINT, since BIGINT NOT NULL)""",
    "CREATE INDEX affray_fights_due ON affray_fights (due, since) WHERE due IS NOT NULL",
    """CREATE TABLE affray_commits (
        position {serial}, fight {id} NOT NULL, n BIGINT NOT NULL, record {bytes} NOT NULL,
        request {bytes}, UNIQUE (fight, n))""",
)
_ROW = "id, commits, stamp, secret, seating, due, since"
_ENTRY = "fight, n, record, request"
_NEW_VALUES = ", ".join(f"{name} = excluded.{name}" for name in FightRow._fields[1:])
_ROWS_A_STATEMENT = 128


class Execute(Protocol):
    """Runs one statement, with `?` for each value, and gives its rows."""

    def __call__(self, sql: str, values: Sequence[object] = (), /) -> Rows: ...


class SQLStore(Store):
    """Writers take turns, so feed positions become visible in order. Those who wait for a turn
    go in together, and share its flush."""

    def __init__(self, name: str) -> None:
        self.name = name  # for messages, so it holds no password
        self._turn = threading.Lock()
        self._queue_lock = threading.Lock()
        self._queue: list[tuple[Sequence[Change], Future[list[bool]]]] = []

    @abstractmethod
    def _read(self, sql: str, values: Sequence[object] = ()) -> Rows: ...

    @abstractmethod
    def _writing(self) -> AbstractContextManager[Execute]:
        """A transaction that shuts out every other writer, and is durable once it is left."""

    def _create_tables(self, execute: Execute, **types: str) -> None:
        for statement in _TABLES:
            execute(statement.format(**types))

    def _check_version(self, rows: Rows, error: type[Exception] = BadInput) -> None:
        if rows == [(SCHEMA_VERSION,)]:
            return
        if len(rows) == 1 and type(rows[0][0]) is int and rows[0][0] > SCHEMA_VERSION:
            raise error(
                f"{self.name}: the database has schema version {rows[0][0]}, "
                f"and this affray knows version {SCHEMA_VERSION}: upgrade affray"
            )
        raise error(f"{self.name}: the table affray_schema holds no version that affray wrote")

    def _append(self, changes: Sequence[Change]) -> list[bool]:
        outcome = Future[list[bool]]()
        with self._queue_lock:
            self._queue.append((changes, outcome))
        with self._turn:
            if not outcome.done():
                self._flush_queue()
        return outcome.result()

    def _flush_queue(self) -> None:
        with self._queue_lock:
            queue, self._queue = self._queue, []
        try:
            won = iter(self._write([change for changes, _ in queue for change in changes]))
        except BaseException as error:
            shared = error if isinstance(error, Exception) else StoreUnavailable("interrupted")
            for _, outcome in queue:
                outcome.set_exception(shared)
            raise
        for changes, outcome in queue:
            outcome.set_result([next(won) for _ in changes])

    def _write(self, changes: list[Change]) -> list[bool]:
        with self._writing() as execute:
            standing: dict[str, Any] = {}
            for marks, values in _in_parts([(change.after.id,) for change in changes]):
                sql = f"SELECT id, commits, stamp FROM affray_fights WHERE id IN ({marks})"
                standing |= {row[0]: row[1:] for row in execute(sql, values)}
            won = winners(changes, standing)
            made = list(compress(changes, won))
            for marks, values in _in_parts(list({c.after.id: c.after for c in made}.values())):
                execute(
                    f"INSERT INTO affray_fights ({_ROW}) VALUES {marks} "
                    f"ON CONFLICT (id) DO UPDATE SET {_NEW_VALUES}",
                    values,
                )
            for marks, values in _in_parts([entry for c in made for entry in c.entries]):
                execute(f"INSERT INTO affray_commits ({_ENTRY}) VALUES {marks}", values)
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
            with self._turn, self._writing() as execute:
                execute(insert, [name, default])
                rows = execute(select, [name])
        return bytes(rows[0][0])


def _in_parts(rows: Sequence[tuple[Any, ...]]) -> Iterator[tuple[str, list[object]]]:
    """Placeholders and values for many rows a statement, which saves a round trip for each."""
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        part = rows[start : start + _ROWS_A_STATEMENT]
        one = f"({','.join('?' * len(part[0]))})"
        yield ",".join([one] * len(part)), list(chain.from_iterable(part))
