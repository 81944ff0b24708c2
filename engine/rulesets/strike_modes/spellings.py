"""Fields that a table may write in the game's own words. Each is read into a plain value."""

from typing import TYPE_CHECKING

from ...kernel import Invalid, invalid, loosely, read
from .body import ARMS, Arm

_GRIPS: dict[str, tuple[Arm, ...]] = {
    "right": ARMS[:1],
    "left": ARMS[1:],
    "both": ARMS,
    "both-arms": ARMS,
    "none": (),
    "stowed": (),
}

if TYPE_CHECKING:
    Bonus = int
    Arms = tuple[Arm, ...]
else:

    class Bonus:
        """A mode's modifier for one use, or `no` if it does not have that use."""

        @staticmethod
        def from_plain(value: object) -> int | None:
            if value is False or (isinstance(value, str) and loosely(value) in ("no", "false")):
                return None
            try:
                return read(int, value)
            except Invalid:
                cause = 'expected a whole number, which may be 0, or "no"'
                raise invalid(cause, "attack.melee-test") from None

    class Arms:
        """A list of arms, or just one, or a word such as `both`."""

        @staticmethod
        def from_plain(value: object) -> tuple[Arm, ...]:
            arms = []
            for word in value if isinstance(value, list | tuple) else [value]:
                grip = _GRIPS.get(loosely(word)) if isinstance(word, str) else None
                arms += [read(Arm, word)] if grip is None else grip
            return tuple(arms)
