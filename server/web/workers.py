"""Runs the campaign off the event loop. Commands that arrive together share one flush."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from ..campaign import Campaign
from ..submissions import Answer, Submission

P = ParamSpec("P")
T = TypeVar("T")
_THREADS = 8
_BATCHES_AT_ONCE = 2  # one can be worked out while the other waits for the disk
_MOST_A_BATCH = 64
_Waiting = tuple[Submission, "asyncio.Future[Answer]"]


class Workers:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._threads = ThreadPoolExecutor(_THREADS, "affray")
        # Threads of their own, so that a crowd of readers never delays a command's turn.
        self._command_threads = ThreadPoolExecutor(_BATCHES_AT_ONCE, "affray-commands")
        self._waiting: deque[_Waiting] = deque()
        self._drains: set[asyncio.Task[None]] = set()

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        work = partial(function, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def submit(self, submission: Submission) -> Answer:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((submission, answer))
        if len(self._drains) < _BATCHES_AT_ONCE:
            self._drains.add(asyncio.create_task(self._drain()))
        result: Answer = await answer
        return result

    async def _drain(self) -> None:
        try:
            while waiting := self._waiting:
                await self._run(
                    [waiting.popleft() for _ in range(min(len(waiting), _MOST_A_BATCH))]
                )
        finally:
            self._drains.remove(asyncio.current_task())  # type: ignore[arg-type]

    async def _run(self, batch: list[_Waiting]) -> None:
        try:
            outcomes = await asyncio.get_running_loop().run_in_executor(
                self._command_threads, self._campaign.submit_many, [entry[0] for entry in batch]
            )
        except Exception as error:
            outcomes = [error] * len(batch)
        for (_, answer), outcome in zip(batch, outcomes, strict=True):
            if answer.done():  # its request was cancelled
                continue
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)

    def close(self) -> None:
        """Waits for writes that are under way."""
        for threads in (self._command_threads, self._threads):
            threads.shutdown(cancel_futures=True)
