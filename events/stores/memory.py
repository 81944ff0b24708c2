"""A store that lasts as long as its process, for tests and trials."""

import heapq
import threading
from collections.abc import Sequence

from .base import Change, Entry, FightRow, Store, winners


class MemoryStore(Store):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._rows: dict[str, FightRow] = {}
        self._logs: dict[str, list[Entry]] = {}
        self._feed: list[Entry] = []
        self._settings: dict[str, bytes] = {}

    def _append(self, changes: Sequence[Change]) -> list[bool]:
        with self._lock:
            rows = (self._rows.get(change.after.id) for change in changes)
            won = winners(changes, {row.id: (row.commits, row.stamp) for row in rows if row})
            for (_, after, entries), wins in zip(changes, won, strict=True):
                if wins:
                    self._rows[after.id] = after
                    self._logs.setdefault(after.id, []).extend(entries)
                    self._feed.extend(entries)
            return won

    def fight(self, fight_id: str) -> FightRow | None:
        with self._lock:
            return self._rows.get(fight_id)

    def fights(self, after: str = "", limit: int = 500) -> list[FightRow]:
        with self._lock:
            ids = heapq.nsmallest(limit, (key for key in self._rows if key > after))
            return [self._rows[key] for key in ids]

    def entries(self, fight_id: str, first: int = 0) -> list[Entry]:
        with self._lock:
            return self._logs.get(fight_id, [])[first:]

    def feed(self, after: int = 0, limit: int = 500) -> list[tuple[int, Entry]]:
        with self._lock:
            return list(enumerate(self._feed[after : after + limit], after + 1))

    def position(self) -> int:
        with self._lock:
            return len(self._feed)

    def due(self, now: int, ahead: int) -> list[str]:
        with self._lock:
            rows = self._rows.values()
            return [r.id for r in rows if r.due is not None and (r.due <= now or r.since > ahead)]

    def setting(self, name: str, default: bytes, *, replace: bool = False) -> bytes:
        with self._lock:
            if replace:
                self._settings[name] = default
            return self._settings.setdefault(name, default)

    def close(self) -> None:
        pass
