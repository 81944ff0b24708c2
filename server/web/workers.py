"""Runs the campaign off the event loop, with each fight's work in that fight's turns."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial
from typing import Any, ParamSpec, TypeVar

from ..batches import Batches, Page, Reader
from ..campaign import Campaign
from ..submissions import Answer, Submission
from .problems import Problem
from .switching import giving_way
from .turns import Kind, Turns

P = ParamSpec("P")
T = TypeVar("T")
_THREADS = 8
_SLOW_AT_ONCE, _MOST_SLOW, _MOST_KEPT = 2, 8, 4

# The id of the fight that this request or task is about, if any. `call` uses that fight's turns.
current_fight = ContextVar("current_fight", default="")


def _call_each(calls: Sequence[Callable[[], object]]) -> list[object]:
    return [call() for call in calls]


class Workers:
    def __init__(self, campaign: Campaign) -> None:
        batches = self.batches = Batches(campaign)
        self._turns = Turns(batches.is_small)
        self._calls = Kind(_call_each)
        self._commands = Kind(campaign.submit_many, shared=True)
        self._timeouts = Kind(batches.play_due, shared=True)
        # The event loop sends a turn's pages in one go, so these counts bound how long that takes.
        self._news = Kind(batches.pages, each_fight=8, shared=True, only_reads=True)
        self._backlogs = Kind(batches.pages, each_fight=2, only_reads=True)
        self._threads = ThreadPoolExecutor(_THREADS, "affray")  # for what concerns no one fight
        # And for work that takes seconds, which would otherwise use those up.
        self._slow_threads = ThreadPoolExecutor(_SLOW_AT_ONCE, "affray-slow")
        self._slow: set[asyncio.Future[Any]] = set()
        self._kept: dict[bytes, asyncio.Future[Any]] = {}

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        work = partial(function, *args, **kwargs)
        if fight := current_fight.get():
            result: T = await self._turns.add(fight, self._calls, work)
            return result
        return await asyncio.get_running_loop().run_in_executor(self._threads, giving_way()(work))

    def submit(self, submission: Submission) -> "asyncio.Future[Answer]":
        return self._turns.add(submission.fight, self._commands, submission)

    def play_due(self, fight_id: str) -> "asyncio.Future[bool]":
        """Gives whether the fight changed."""
        return self._turns.add(fight_id, self._timeouts, fight_id)

    def page(self, reader: Reader, *, behind: bool) -> "asyncio.Future[Page]":
        """A reader who may be far `behind` shares no turn with another fight."""
        return self._turns.add(reader.fight, self._backlogs if behind else self._news, reader)

    async def slowly(self, function: Callable[..., T], *args: object, key: bytes = b"") -> T:
        """For work that takes seconds. Calls with the same `key` share one result."""
        work = self._kept.get(key)
        if work is None or (work.done() and (work.cancelled() or work.exception())):
            if len(self._slow) >= _MOST_SLOW:
                detail = "the server is busy with other long work; try again in a moment"
                raise Problem(429, "busy", detail, {"retry-after": "5"})
            loop = asyncio.get_running_loop()
            work = loop.run_in_executor(self._slow_threads, giving_way()(function), *args)
            self._slow.add(work)
            work.add_done_callback(self._slow.discard)
            if key:
                self._kept = dict([*self._kept.items(), (key, work)][-_MOST_KEPT:])
        result: T = await asyncio.shield(work)
        return result

    async def close(self) -> None:
        """Waits for writes that are under way."""
        await self._turns.close()
        for threads in (self._threads, self._slow_threads):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
