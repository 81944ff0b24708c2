"""Whether two sets of fights differ by more than chance would make them."""

import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import NamedTuple

from .simulation import Results

_FEWEST, _LOOK_EVERY = 100, 50  # fights
_EARLY_RISK = 0.002  # of taking noise for a difference at one look
_SLIGHT = 0.15


class Difference(NamedTuple):
    """The chance that moved most surely, such as "Hild's chance of going down"."""

    chance: str
    before: float
    after: float
    beyond_noise: bool
    fights: int

    def __str__(self) -> str:
        moved = f"{self.chance} goes from {self.before:.0%} to {self.after:.0%}"
        if self.beyond_noise:
            return f"The change mattered, beyond the noise: {moved}."
        if self.fights < _FEWEST:
            return f"These are too few fights to tell whether it mattered; play {_FEWEST} or more."
        if self.before == self.after:
            return "The change made no difference to any chance."
        return f"The change did not matter beyond the noise: at most, {moved}."


def difference(before: Results, after: Results) -> Difference:
    """Many chances are compared, so each must pass a stricter test (Bonferroni's) than 95%."""
    counts = list(_counts(before, after))
    enough = NormalDist().inv_cdf(1 - 0.025 / len(counts))
    chance, first, second = max(
        counts, key=lambda it: _z(it[1], before.fights, it[2], after.fights)
    )
    sure = _z(first, before.fights, second, after.fights) > enough
    return Difference(chance, first / before.fights, second / after.fights, sure, after.fights)


def is_clear(before: Results, after: Results) -> bool:
    """Whether some chance has surely moved, or surely none by more than a slight amount.

    Each look is one more throw for the noise, so looks are few, and "has moved" needs more proof.
    """
    n = after.fights
    if n < _FEWEST or n % _LOOK_EVERY:
        return False
    counts = [(first, second) for _, first, second in _counts(before, after)]
    enough = NormalDist().inv_cdf(1 - _EARLY_RISK / 2 / len(counts))
    if any(_z(first, n, second, n) > enough for first, second in counts):
        return True
    return all(abs(a - b) / n + 1.96 * _spread(a, n, b, n) < _SLIGHT for a, b in counts)


def _counts(before: Results, after: Results) -> Iterator[tuple[str, int, int]]:
    for side in {**before.wins, **after.wins}:
        yield f"the chance of a win for {side}", before.wins[side], after.wins[side]
    for who, name in (before.names | after.names).items():
        yield f"{name}'s chance of going down", before.down[who], after.down[who]


def _spread(first: int, of_first: int, second: int, of_second: int) -> float:
    pooled = (first + second) / (of_first + of_second)
    return math.sqrt(pooled * (1 - pooled) * (1 / of_first + 1 / of_second))


def _z(first: int, of_first: int, second: int, of_second: int) -> float:
    spread = _spread(first, of_first, second, of_second)
    return abs(first / of_first - second / of_second) / spread if spread else 0.0
