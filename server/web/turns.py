"""Shares the server's threads among fights.

Each fight has a queue of its own and at most one turn under way, so no thread waits for a fight's
lock, and however much one table asks for, it is ahead of another by one turn. Quick jobs of a kind
share a turn, and so a thread hop and a flush. Fights that have lately been slow share two threads.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any, NamedTuple

import attrs

from .switching import giving_way

_ALONE_AT_ONCE, _SLOW_AT_ONCE = 8, 2
_SHARED_AT_ONCE = 2  # of each kind: one can be worked out while the other waits for the disk
_MOST_A_TURN = 64
# In seconds of CPU time. A turn is slow past the first for each fight, and the second for each job.
_SLOW, _USUAL_JOB = 0.01, 0.003
# Slow work is a debt of so many times its length. A little is forgiven, such as loading a fight.
_DEBT_FACTOR, _DEBT_FORGIVEN, _LONGEST_DEBT = 30, 3, 30
_APART_SECONDS = 3


class Kind(NamedTuple):
    """`run` gives an outcome for each item: its result, or its error."""

    run: Callable[[Sequence[Any]], Sequence[Any]]
    each_fight: int = 1  # how many of one fight's go in a turn
    shared: bool = False  # whether other fights' may go in with them
    only_reads: bool = False  # if so, a job is dropped when nobody waits for it any more


class _Job(NamedTuple):
    item: object
    answer: "asyncio.Future[Any]"


@attrs.define
class _Line:
    """Fights that wait for a turn, and how many more turns may start."""

    free: int
    shared: bool = False
    fights: deque[str] = attrs.Factory(deque)


class _Turn(NamedTuple):
    line: _Line
    kind: Kind
    fights: list[str]
    jobs: list[_Job]


class Turns:
    """Use it from the event loop. `is_small` says whether a fight's jobs are likely to be quick."""

    def __init__(
        self, is_small: Callable[[str], bool], cpu_time: Callable[[], float] = time.thread_time
    ) -> None:
        self._is_small = is_small
        self._cpu_time = cpu_time
        self._threads = ThreadPoolExecutor(32, "affray-turns")  # the lines set the real limit
        self._jobs: dict[str, dict[Kind, deque[_Job]]] = {}  # for fights in a line or in a turn
        self._alone, self._slow = _Line(_ALONE_AT_ONCE), _Line(_SLOW_AT_ONCE)
        self._shared: dict[Kind, _Line] = {}
        self._in_debt_until: dict[str, float] = {}
        self._apart_until: dict[str, float] = {}
        self._start_is_due = False

    def add(self, fight: str, kind: Kind, item: object) -> "asyncio.Future[Any]":
        loop = asyncio.get_running_loop()
        job, is_new = _Job(item, loop.create_future()), fight not in self._jobs
        self._jobs.setdefault(fight, {}).setdefault(kind, deque()).append(job)
        if is_new:
            self._line_for(fight).fights.append(fight)
            if not self._start_is_due:  # a little later, so that what came together goes together
                self._start_is_due = True
                loop.call_soon(self._start_turns)
        return job.answer

    def _line_for(self, fight: str) -> _Line:
        kind, now = next(iter(self._jobs[fight])), time.monotonic()
        if self._in_debt_until.get(fight, 0) > now + _DEBT_FORGIVEN:
            return self._slow
        if not kind.shared or self._apart_until.get(fight, 0) > now or not self._is_small(fight):
            return self._alone
        if kind not in self._shared:
            self._shared[kind] = _Line(_SHARED_AT_ONCE, shared=True)
        return self._shared[kind]

    def _start_turns(self) -> None:
        self._start_is_due, loop = False, asyncio.get_running_loop()
        for line in (*self._shared.values(), self._alone, self._slow):
            while line.free and line.fights:
                line.free -= 1
                self._threads.submit(self._take, loop, self._next_turn(line))

    def _next_turn(self, line: _Line) -> _Turn:
        waiting = line.fights
        if line is self._slow:  # the one that has had least goes first
            waiting.remove(first := min(waiting, key=lambda it: self._in_debt_until.get(it, 0)))
            waiting.appendleft(first)
        turn = _Turn(line, next(iter(self._jobs[waiting[0]])), [], [])
        while waiting and (not turn.fights or (line.shared and len(turn.jobs) < _MOST_A_TURN)):
            turn.fights.append(fight := waiting.popleft())
            jobs = self._jobs[fight][turn.kind]
            turn.jobs.extend(jobs.popleft() for _ in range(min(len(jobs), turn.kind.each_fight)))
        if turn.kind.only_reads:
            turn.jobs[:] = [job for job in turn.jobs if not job.answer.cancelled()]
        return turn

    def _take(self, loop: asyncio.AbstractEventLoop, turn: _Turn) -> None:
        began = self._cpu_time()
        try:
            with nullcontext() if turn.line.shared else giving_way():
                outcomes = turn.kind.run([job.item for job in turn.jobs])
        except Exception as error:
            outcomes = [error] * len(turn.jobs)
        loop.call_soon_threadsafe(self._end, turn, outcomes, self._cpu_time() - began)

    def _end(self, turn: _Turn, outcomes: Sequence[Any], seconds: float) -> None:
        for job, outcome in zip(turn.jobs, outcomes, strict=True):
            if job.answer.done():  # its request was cancelled
                continue
            if isinstance(outcome, Exception):
                job.answer.set_exception(outcome)
            else:
                job.answer.set_result(outcome)
        if seconds > _SLOW * len(turn.fights) + _USUAL_JOB * len(turn.jobs):
            self._charge(turn.fights, seconds)
        turn.line.free += 1
        for fight in turn.fights:
            kinds = self._jobs[fight]
            # To the back, so that a crowd of readers delays the table's own command by one turn.
            if more := kinds.pop(turn.kind):
                kinds[turn.kind] = more
            if kinds:
                self._line_for(fight).fights.append(fight)
            else:
                del self._jobs[fight]
        self._start_turns()

    def _charge(self, fights: list[str], seconds: float) -> None:
        """Nobody knows whose fault a slow shared turn was, so each goes alone for a while."""
        now = time.monotonic()
        debts = self._in_debt_until = {f: t for f, t in self._in_debt_until.items() if t > now}
        self._apart_until = {f: t for f, t in self._apart_until.items() if t > now}
        debt = min(seconds * _DEBT_FACTOR, _LONGEST_DEBT)
        self._apart_until |= dict.fromkeys(fights, now + max(debt, _APART_SECONDS))
        if len(fights) == 1:
            debts[fights[0]] = min(debts.get(fights[0], now) + debt, now + _LONGEST_DEBT)

    async def close(self) -> None:
        """Drops what waits, and lets the turns under way end."""
        for line in (*self._shared.values(), self._alone, self._slow):
            line.free = -_MOST_A_TURN
        await asyncio.to_thread(self._threads.shutdown)
