"""The live fights of one process, and the way that their changes reach the store."""

import logging
import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from ..events import AffrayError
from ..events.stores import Change, Store, StoreUnavailable
from .bots import KnownBots
from .hosted import Hosted, unknown_fight

T = TypeVar("T")
_FIGHT_ID = re.compile("[0-9a-f]{32}")
_MOST_TRIES = 100


class Job(NamedTuple):
    """`work` drafts a change, or raises. It runs again if another process wrote first."""

    fight: str
    work: Callable[[Hosted], Any]
    seen: int | None = None  # a commit count that the caller knows the fight to have reached
    is_command: bool = False


class FightCache:
    """A copy may be behind, or be dropped while in use: the store's guard keeps both harmless."""

    def __init__(self, store: Store, size: int, bots: KnownBots) -> None:
        self._bots = bots
        self._store = store
        self._size = size
        self._lock = threading.Lock()
        self._fights: OrderedDict[str, Hosted] = OrderedDict()
        self.listeners: list[Callable[[list[str]], object]] = []

    def __len__(self) -> int:
        return len(self._fights)

    def keep(self, hosted: Hosted) -> Hosted:
        with self._lock:
            hosted = self._fights.setdefault(hosted.id, hosted)
            while len(self._fights) > self._size:
                self._fights.popitem(last=False)
            return hosted

    def held(self, fight_id: str) -> Hosted | None:
        return self._fights.get(fight_id)

    def _find(self, fight_id: str) -> Hosted:
        with self._lock:
            if hosted := self._fights.get(fight_id):
                self._fights.move_to_end(fight_id)
                return hosted
        return self.keep(self.load_copy(fight_id))

    def load_copy(self, fight_id: str) -> Hosted:
        """A fresh copy that nobody else holds."""
        if not _FIGHT_ID.fullmatch(fight_id):
            raise unknown_fight()
        hosted = Hosted(self._store, fight_id, self._bots)
        hosted.refresh()
        return hosted

    @contextmanager
    def reading(self, fight_id: str) -> Iterator[Hosted]:
        hosted = self._find(fight_id)
        with hosted.lock:
            hosted.refresh()
            yield hosted

    def write(self, fight_id: str, work: Callable[[Hosted], T]) -> T:
        outcome: T | Exception = self.write_many([Job(fight_id, work)])[0]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def write_many(self, jobs: Sequence[Job]) -> list[Any]:
        """Each job's result or error. Jobs for different fights share a flush."""
        outcomes: dict[int, Any] = {}
        tries = [0] * len(jobs)
        while len(outcomes) < len(jobs):
            batch: dict[str, int] = {}
            for index, job in enumerate(jobs):
                if index not in outcomes:
                    batch.setdefault(job.fight, index)
            # Locks are taken in the order of the ids, so that two threads cannot deadlock.
            self._write_batch({index: jobs[index] for _, index in sorted(batch.items())}, outcomes)
            for index in batch.values():
                tries[index] += 1
                if tries[index] == _MOST_TRIES:
                    outcomes.setdefault(index, StoreUnavailable("other writers kept coming first"))
        return [outcomes[index] for index in range(len(jobs))]

    def _write_batch(self, jobs: dict[int, Job], outcomes: dict[int, Any]) -> None:
        """Gives an outcome to each job but those that lost a race in the store."""
        drafts: list[tuple[int, Hosted, Change, Any]] = []
        grown, held = [], []
        try:
            for index, job in jobs.items():
                try:
                    hosted = self._find(job.fight)
                    hosted.lock.acquire()
                    held.append(hosted)
                    result = _draft(hosted, job)
                    if hosted.changed:
                        drafts.append((index, hosted, hosted.change(), result))
                    else:
                        outcomes[index] = result
                except Exception as error:
                    outcomes[index] = error
            try:
                made = self._store.append([change for _, _, change, _ in drafts])
            except Exception as error:
                outcomes.update((index, error) for index, *_ in drafts)
                return
            for (index, hosted, change, result), won in zip(drafts, made, strict=True):
                if won:
                    hosted.saved(change)
                    outcomes[index] = result
                    grown += [hosted.id] if change.entries else []
                else:
                    hosted.has_other_writers = True
        finally:
            for hosted in held:
                _unlock(hosted)
        for listener in tuple(self.listeners) if grown else ():
            try:
                listener(grown)
            except Exception:
                logging.getLogger("affray").exception("a subscriber failed")


def _unlock(hosted: Hosted) -> None:
    if hosted.changed:  # a draft that the store did not take
        hosted.forget()
    hosted.lock.release()


def _is_likely_fresh(hosted: Hosted, commits: int, seen: int | None) -> bool:
    return not hosted.has_other_writers if seen is None else seen <= commits


def _draft(hosted: Hosted, job: Job) -> Any:
    """A change may be drafted on a copy that is behind, since the store would refuse it.

    That saves a read for each command. Any other outcome needs a copy that is known to be fresh.
    """
    row = hosted.row
    if row and job.is_command and _is_likely_fresh(hosted, row.commits, job.seen):
        try:
            result = job.work(hosted)
        except AffrayError:
            if hosted.changed:
                hosted.forget()
            hosted.refresh()
            if hosted.row is row:
                raise
        else:
            if hosted.changed:
                return result
    hosted.refresh()
    return job.work(hosted)
