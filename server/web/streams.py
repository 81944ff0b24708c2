"""Server-sent events. A reader is only woken, and then fetches at its own pace, so nothing queues
behind a slow one.

They go out through Starlette's plain streaming response; docs/speed.md measures why.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from ...events.limits import MAX_INTEGER
from ...events.stores import StoreUnavailable
from ..batches import Page, Reader
from ..campaign import Campaign
from ..campaign_core import Caller
from ..errors import Denied
from .limits import Limits
from .open_files import room_for_streams
from .problems import Problem
from .workers import Workers

T = TypeVar("T")
HEARTBEAT_SECONDS = 15
_FEED_PAGE = 2000


class _Wakeup(asyncio.Event):
    has_read = heard_of = 0  # the numbers of commits

    def hear_of(self, n: int = MAX_INTEGER) -> None:
        if n > self.has_read:
            self.heard_of = max(self.heard_of, n)
            self.set()

    def read_to(self, n: int) -> None:
        """A commit that was heard of while it was being fetched is no news."""
        self.has_read = n
        if self.heard_of <= n:
            self.clear()

    def clear(self) -> None:
        self.heard_of = 0
        super().clear()


class Streams:
    def __init__(self, campaign: Campaign, workers: Workers, limits: Limits) -> None:
        self._campaign = campaign
        self._workers = workers
        self._limits = limits
        self._wakeups: dict[str, set[_Wakeup]] = defaultdict(set)
        self._open = Counter[Caller]()
        self._count = 0
        self._position: int | None = None
        self._closing = False

    @property
    def most(self) -> int:
        return room_for_streams(self._limits.streams)

    def wake(self, fights: Iterable[str]) -> None:
        for fight_id in fights:
            for wakeup in self._wakeups.get(fight_id, ()):
                wakeup.hear_of()

    def close(self) -> None:
        self._closing = True
        self.wake(self._wakeups)

    async def poll_store(self) -> None:
        """Wakes the readers who lack a commit that any process has added since the last call."""
        store = self._campaign.store
        if not self._wakeups:
            self._position = None
        elif self._position is None:
            self._position = await asyncio.to_thread(store.position)
            self.wake(self._wakeups)
        elif feed := await asyncio.to_thread(store.feed, self._position, _FEED_PAGE):
            self._position = feed[-1][0] if len(feed) < _FEED_PAGE else None
            for fight_id, n in {entry.fight: entry.n for _, entry in feed}.items():
                for wakeup in self._wakeups.get(fight_id, ()):
                    wakeup.hear_of(n)

    async def open(self, reader: Reader, *, headers_only: bool = False) -> AsyncIterator[bytes]:
        """The first read is made here, since only now can a refusal have a status."""
        self._need_room(reader.caller)
        page = await self._workers.page(reader, behind=True)
        self._need_room(reader.caller)
        return _no_events() if headers_only else self._events(reader, page)

    async def until(
        self, fight_id: str, caller: Caller, fetch: Callable[[], T], is_due: Callable[[T], bool]
    ) -> T:
        """Fetches at each new commit, until something is due or a heartbeat's time has passed."""
        self._need_room(caller)
        with self._listening(fight_id, caller) as wakeup:
            found = await self._workers.call(fetch)
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    while not is_due(found) and not self._closing:
                        await wakeup.wait()
                        wakeup.clear()
                        found = await self._workers.call(fetch)
            return found

    def _need_room(self, caller: Caller) -> None:
        if self._count >= self.most or self._open[caller] >= self._limits.streams_a_token:
            headers = {"retry-after": "5", "connection": "close"}  # or it would still hold a file
            raise Problem(429, "too-many-streams", "too many event streams are open", headers)

    @contextmanager
    def _listening(self, fight_id: str, caller: Caller) -> Iterator[_Wakeup]:
        wakeup = _Wakeup()
        self._wakeups[fight_id].add(wakeup)
        self._open[caller] += 1
        self._count += 1
        try:
            yield wakeup
        finally:
            self._count -= 1
            self._open[caller] -= 1
            if not self._open[caller]:
                del self._open[caller]
            self._wakeups[fight_id].discard(wakeup)
            if not self._wakeups[fight_id]:
                del self._wakeups[fight_id]

    async def _events(self, reader: Reader, page: Page) -> AsyncIterator[bytes]:
        """It ends when the token is revoked or the server stops, but outlasts the fight's end,
        since a referee can still rule."""
        with self._listening(reader.fight, reader.caller) as wakeup:
            wakeup.hear_of()  # a commit may have come since the first read
            if not page.updates:
                yield b": open\n\n"
            while True:
                wakeup.read_to(page.after + len(page.updates))
                if page.updates:
                    yield _as_events(page)
                    page = Page(wakeup.has_read, [], page.is_last)
                if page.is_last and not self._closing and not await _is_set_soon(wakeup):
                    yield b": waiting\n\n"
                if self._closing:
                    return
                wakeup.clear()
                try:
                    reader = reader._replace(after=wakeup.has_read)
                    page = await self._workers.page(reader, behind=not page.is_last)
                except Denied:
                    return
                except StoreUnavailable:
                    yield b": the store is unavailable\n\n"
                    await asyncio.sleep(1)
                    wakeup.hear_of()


async def _is_set_soon(wakeup: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            await wakeup.wait()
    return wakeup.is_set()


def _as_events(page: Page) -> bytes:
    parts: list[bytes] = []
    for n, update in enumerate(page.updates, page.after + 1):
        parts += b"id: %d\ndata: " % n, *update, b"\n\n"
    return b"".join(parts)


async def _no_events() -> AsyncIterator[bytes]:
    yield b""
