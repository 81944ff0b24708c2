"""Many fights, played by bots with no log."""

import math
import secrets
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from numbers import Integral

import attrs

from ..engine import Invalid, Scenario
from ..engine.internal import Bots, Rehearsal, advising_revision, check_seed
from ..engine.kernel import Faults
from ..events import BadInput
from ..events.proof.dice import nth_seed

MAX_COMMANDS = 200_000  # a bot of your own might never spend a turn
_BATCH, _SHORT_BATCH = 25, 10  # what is under way at a stop is wasted

Progress = Callable[[int], object]
Stage = Callable[[int], Rehearsal]  # from a seed to a fight that bots can finish


@attrs.define(kw_only=True)
class Results:
    """Each number counts fights. Fight i has the seed `nth_seed(seed, i)`.

    `lengths` counts them by their last round. `down` counts, for each fighter, those that it ended
    down or dead, and `losses`, for each side, those in which any of its fighters did. `stalled`
    counts those that ran out of rounds or patience while two sides still stood.
    """

    fights: int = 0
    wins: Counter[str] = attrs.Factory(Counter)
    draws: int = 0
    unfinished: int = 0
    commands: int = 0
    events: int = 0
    seconds: float = attrs.field(default=0.0, eq=False)
    rules_cited: Counter[str] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    seed: int = 0
    stalled: int = 0
    down: Counter[str] = attrs.Factory(Counter)
    losses: Counter[str] = attrs.Factory(Counter)
    names: dict[str, str] = attrs.Factory(dict)  # of all who took part in any fight, by id
    left_out: Counter[int] = attrs.Factory(Counter)  # of a what-if, by the change's index

    def include(self, other: "Results") -> None:
        for name in ("fights", "draws", "unfinished", "commands", "events", "stalled"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        for name in ("wins", "rules_cited", "lengths", "down", "losses", "names", "left_out"):
            getattr(self, name).update(getattr(other, name))

    def note(self, fight: Rehearsal) -> None:
        state = fight.state
        if not fight.over:
            self.unfinished += 1
        elif fight.winner is None:
            self.draws += 1
        else:
            self.wins[fight.winner] += 1
        called_off = any("engine.referee" in last.rules for last in fight.events[-1:])
        self.stalled += fight.winner is None and len(state.sides) > 1 and not called_off
        fallen = [f for f in state.fighters.values() if (f.left_as or f.out) in state.felling]
        self.down.update(fighter.id for fighter in fallen)
        self.losses.update(dict.fromkeys((fighter.side for fighter in fallen), 1))
        self.names |= {who: fighter.name for who, fighter in state.fighters.items()}
        self.left_out.update(fight.left_out)
        self.commands += fight.commands
        self.events += len(fight.events)
        self.lengths[state.round] += 1

    def interval(self, count: int) -> tuple[float, float]:
        """Wilson's 95% interval for a chance that came up `count` times in these fights."""
        z, n = 1.959964, self.fights
        if not n:
            return 0.0, 1.0
        middle = (count + z * z / 2) / (n + z * z)
        spread = z * math.sqrt(count * (n - count) / n + z * z / 4) / (n + z * z)
        return round(max(0.0, middle - spread), 4), round(min(1.0, middle + spread), 4)

    def as_dict(self) -> dict[str, object]:
        fighters = {
            who: {"name": name, "down": self.down[who], "interval": self.interval(self.down[who])}
            for who, name in self.names.items()
        }
        apart = attrs.filters.exclude("down", "names", "left_out")
        fields = attrs.asdict(self, recurse=False, filter=apart)
        return fields | {
            "fighters": fighters,
            "losses": {side: self.losses[side] for side in self.wins},
            "rules_cited": dict(sorted(self.rules_cited.items())),
            "lengths": dict(sorted(self.lengths.items())),
            "intervals": {side: self.interval(won) for side, won in self.wins.items()},
        }


def simulate(
    scenario: Scenario,
    fights: int,
    *,
    seed: int | None = None,
    bot: Bots = "tactical",
    jobs: int = 1,
    progress: Progress | None = None,
) -> Results:
    """Plays the script, then bots, `fights` times. The number of `jobs` changes no result."""
    sides = [sheet.side for sheet in scenario.everyone]
    with advising_revision(Rehearsal, scenario, None, bot):
        stages = [partial(_start, scenario, bot)]
        return play_many(stages, sides, fights, seed, bot, jobs, progress)[0]


def simulate_briefly(scenario: Scenario, fights: int, seconds: float, seed: int = 0) -> Results:
    """As `simulate`, but it stops when the time is up. A fight that is cut short is not counted."""
    began = time.perf_counter()
    sides = (sheet.side for sheet in scenario.everyone)
    results = Results(seed=seed, wins=Counter(dict.fromkeys(sides, 0)))
    while results.fights < fights and time.perf_counter() - began < seconds:
        fight = _start(scenario, "tactical", nth_seed(seed, results.fights))
        while not fight.over and time.perf_counter() - began < seconds:
            fight.submit(fight.suggest())
        if fight.over:
            results.fights += 1
            results.note(fight)
    results.seconds = round(time.perf_counter() - began, 3)
    return results


def _start(scenario: Scenario, bot: Bots, seed: int) -> Rehearsal:
    try:
        return Rehearsal.start(scenario, seed, bot)
    except Invalid as error:
        faults = Faults()
        faults.include(error, f"with seed {seed}")
        raise Invalid(*faults.found) from None


def play_many(
    stages: Sequence[Stage],
    sides: list[str],
    fights: int,
    seed: int | None,
    bot: Bots,
    jobs: int = 1,
    progress: Progress | None = None,
    is_enough: Callable[[list[Results]], bool] | None = None,
) -> list[Results]:
    """Plays each stage on the same seeds, until `is_enough` or for that many fights.

    Batches are counted in order, whichever ends first, so `jobs` cannot change where it stops.
    """
    if not all(isinstance(number, Integral) and number >= 1 for number in (fights, jobs)):
        raise BadInput("the numbers of fights and of jobs must be whole numbers, 1 or more")
    began, seed = time.perf_counter(), secrets.randbits(32) if seed is None else check_seed(seed)
    each = [Results(seed=seed, wins=Counter(dict.fromkeys(sides, 0))) for _ in stages]
    size = _SHORT_BATCH if is_enough else _BATCH
    firsts = range(0, fights, size)
    tasks = (
        partial(_play_batch, stage, bot, seed, range(first, min(fights, first + size)))
        for first in firsts
        for stage in stages
    )
    with closing(_in_order(tasks, min(jobs, len(firsts) * len(stages)))) as batches:
        for results, batch in zip(cycle(each), batches):
            results.include(batch)
            if progress:
                progress(batch.fights)
            if is_enough and results is each[-1] and is_enough(each):
                break
    for results in each:
        results.seconds = round((time.perf_counter() - began) / len(each), 3)
    return each


def _in_order(tasks: Iterator[Callable[[], Results]], jobs: int) -> Generator[Results, None, None]:
    if jobs == 1:
        yield from (task() for task in tasks)
        return
    from .workers import worker_pool

    with worker_pool(jobs) as pool:
        running = deque(map(pool.submit, islice(tasks, 2 * jobs)))
        while running:
            yield running.popleft().result()
            running.extend(map(pool.submit, islice(tasks, 1)))


def _play_batch(stage: Stage, bot: Bots, seed: int, indexes: range) -> Results:
    results, citations = Results(fights=len(indexes)), Counter[tuple[str, ...]]()
    for index in indexes:
        fight = stage(nth_seed(seed, index))
        while not fight.over and fight.commands < MAX_COMMANDS:
            fight.submit(fight.suggest(bot))
        results.note(fight)
        citations.update([event.rules for event in fight.events])
    for rules, count in citations.items():
        for rule in rules:
            results.rules_cited[rule] += count
    return results
