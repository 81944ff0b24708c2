"""A store in one SQLite file, in WAL mode. Several processes on one machine can share it."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from ..errors import BadInput
from ..files import FilePath
from .base import StoreUnavailable
from .sql import SQLStore
from .sqlite_reading import ReadOnlyFile
from .statements import Execute, Rows

MOST_LOG_BYTES = 2**22  # about where SQLite would make a checkpoint by itself
_WAIT_SECONDS = 10
_TYPES = {"id": "TEXT", "bytes": "BLOB", "serial": "INTEGER PRIMARY KEY"}
_VERSION = "SELECT version FROM affray_schema"
_TABLES = "SELECT name FROM sqlite_master"
# Without `fullfsync`, macOS flushes no further than the drive.
_FLUSH_FULLY = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"


class SQLiteStore(SQLStore):
    def __init__(self, path: FilePath, *, read_only: bool = False) -> None:
        super().__init__(os.fspath(path), read_only)
        self._path = Path(os.path.realpath(path))
        self._idle: list[sqlite3.Connection] = []
        self._writer: sqlite3.Connection | None = None
        self._only_reader: ReadOnlyFile | None = None
        self._files: list[tuple[str, os.stat_result]] = []
        self._closed = False
        try:
            self._open()
        except BaseException as error:
            self.close()
            if isinstance(error, OSError | sqlite3.Error):
                cause = getattr(error, "strerror", error)
                raise BadInput(f"{self.name}: cannot be opened as a campaign: {cause}") from None
            raise

    def _open(self) -> None:
        if self._read_only:
            self._path.stat()
            self._only_reader = ReadOnlyFile(self._path, _connect)
            self._check_tables(self._only_reader.read)
            return
        # It holds dice secrets and the signing key, so only its owner may read it.
        with suppress(FileExistsError):
            os.close(os.open(self._path, os.O_CREAT | os.O_EXCL, 0o600))
        writer = self._writer = _connect(self._path)
        execute = partial(_rows, writer)
        self._check_tables(execute)
        _use_wal(writer)
        writer.executescript(_FLUSH_FULLY)
        execute("PRAGMA wal_autocheckpoint = 0")  # see `_checkpoint`
        execute(f"PRAGMA journal_size_limit = {MOST_LOG_BYTES}")
        execute("BEGIN IMMEDIATE")
        if not execute(_TABLES):
            self._create_tables(execute, **_TYPES)
        self._upgrade(execute, **_TYPES)
        execute("COMMIT")
        self._files = [(name, os.stat(name)) for name in (f"{self._path}", f"{self._path}-wal")]

    def _check_tables(self, execute: Execute) -> None:
        found = execute(_TABLES)
        if ("affray_schema",) in found:
            self._check_version(execute(_VERSION), opening=True)
        elif found or self._read_only:
            raise BadInput(f"{self.name}: this database is not an affray campaign")

    def _check_files(self) -> int:
        """SQLite would go on writing to a deleted file, and all of that would be lost.

        Gives the size of the write-ahead log.
        """
        if self._closed:
            raise StoreUnavailable(f"{self.name}: the store is closed")
        size = 0
        for name, opened in self._files:
            try:
                now = os.stat(name)
            except OSError:
                now = None
            if not (now and os.path.samestat(now, opened)):
                raise StoreUnavailable(f"{self.name}: the database was moved, replaced or deleted")
            size = now.st_size  # the log comes last
        return size

    def _read(self, sql: str, values: Sequence[object] = ()) -> Rows:
        self._check_files()
        try:
            if self._only_reader:
                return self._only_reader.read(sql, values)
            try:
                reader = self._idle.pop()
            except IndexError:
                reader = _connect(self._path)
            try:
                return _rows(reader, sql, values)
            finally:
                self._idle.append(reader)
        except (sqlite3.Error, OSError) as error:
            raise StoreUnavailable(f"{self.name}: cannot be read: {error}") from None

    @contextmanager
    def _writing(self) -> Iterator[Execute]:
        writer = self._writer
        if not writer:
            raise StoreUnavailable(f"{self.name}: cannot be written: it was opened to be read")
        execute = partial(_rows, writer)
        log_bytes = self._check_files()
        try:
            if log_bytes > MOST_LOG_BYTES:
                self._checkpoint(execute)
            execute("BEGIN IMMEDIATE")
            self._check_version(execute(_VERSION))
            yield execute
            execute("COMMIT")
        except sqlite3.Error as error:
            hint = "; is the disk full?" if "I/O" in str(error) else ""
            raise StoreUnavailable(f"{self.name}: cannot be written: {error}{hint}") from None
        finally:
            if writer.in_transaction:
                with suppress(sqlite3.Error):
                    writer.rollback()
        self._check_files()

    def _checkpoint(self, execute: Execute) -> None:
        """Moves a long log into the file, while the write lock keeps every process from writing.

        SQLite's own checkpoints take no such lock. Before 3.51.3, one that races with another
        connection's write can lose commits: https://sqlite.org/wal.html#walresetbug
        """
        execute("BEGIN IMMEDIATE")
        # If the file has no room to grow, the commits are as safe in the log.
        with suppress(sqlite3.Error), closing(_connect(self._path)) as second:
            second.executescript(f"{_FLUSH_FULLY}; PRAGMA wal_checkpoint(PASSIVE)")
        execute("ROLLBACK")  # only a transaction that begins after this can start the log again

    def close(self) -> None:
        with self._turn:
            self._closed = True
            while self._idle:
                self._idle.pop().close()
            if self._writer:
                self._writer.close()
            if self._only_reader:
                self._only_reader.close()


def _rows(connection: sqlite3.Connection, sql: str, values: Sequence[object] = ()) -> Rows:
    return connection.execute(sql, values).fetchall()


def _connect(path: Path, query: str = "mode=rw") -> sqlite3.Connection:
    uri = f"{path.as_uri()}?{query}"
    return sqlite3.connect(
        uri, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def _use_wal(connection: sqlite3.Connection) -> None:
    """This one statement does not wait its turn when several processes start at once."""
    give_up = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)
