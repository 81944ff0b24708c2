"""Where dice come from: the fight's secret, or a real table."""

import secrets
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

import attrs

from ...events import Die
from ...events.derive import (
    SECRET_BYTES,
    commitment_to,
    derive_face,
    derive_salt,
    mixed_entropy,
    seeded_secret,
)
from ...events.header import DiceMode
from .reading import read
from .refusal import Refused


@attrs.frozen
class Typed:
    """A typed die such as `14`, or a whole pool's total, written `"=74"` or `{total = 74}`."""

    number: int
    is_total: bool = False

    @classmethod
    def from_plain(cls, value: object) -> Self:
        if isinstance(value, dict) and list(value) == ["total"]:
            return cls(read(int, value["total"]), is_total=True)
        if isinstance(value, str) and value.strip().startswith("="):
            return cls(read(int, value.strip()[1:]), is_total=True)
        return cls(read(int, value))

    def to_plain(self) -> int | str:
        return f"={self.number}" if self.is_total else self.number


class TypedDice(deque[Typed]):
    """Typed dice that carry on from one command to the next, as in a script."""

    def __init__(self, dice: object = ()) -> None:
        super().__init__(read(tuple[Typed, ...], dice) if dice != () else ())

    def listed(self) -> str:
        return ", ".join(str(die.to_plain()) for die in self)


@lru_cache(maxsize=2048)  # equal dice share one object, since a fight keeps all that it throws
def _derived(sides: int, face: int, lowest: int) -> Die:
    return Die(sides, face, "derived", lowest)


def new_secret(seed: int | None, stretch: int) -> bytes:
    return secrets.token_bytes(SECRET_BYTES) if seed is None else seeded_secret(seed, stretch)


@attrs.define
class Cup:
    """Throws the fight's dice: typed ones first, then derived ones. `drawn` never goes back."""

    mode: DiceMode
    fight_id: bytes
    seed: int | None
    secret: bytes | None = attrs.field(repr=False)  # None once it is revealed, or if it is missing
    stretch: int = 0
    drawn: int = 0
    entropy: bytes = mixed_entropy(())
    typed: TypedDice | None = None

    def die(self, sides: int, purpose: str, lowest: int) -> Die:
        if self.typed:
            entry = self.typed.popleft()
            if entry.is_total or not lowest <= entry.number < lowest + sides:
                raise Refused(
                    "dice-invalid",
                    f"{entry.to_plain()} was typed for the {purpose}, "
                    f"but that is a d{sides} and reads {lowest} to {lowest + sides - 1}",
                    "engine.dice",
                )
            return Die(sides, entry.number, "typed", lowest)
        if self.mode == "table" or self.secret is None:
            raise Refused("dice-needed", f"type in a d{sides} for the {purpose}", "engine.dice")
        face = derive_face(self.secret, self.fight_id, self.entropy, self.drawn, sides)
        self.drawn += 1
        return _derived(sides, face + lowest, lowest)

    def total(self) -> Die | None:
        if self.typed and self.typed[0].is_total:
            return Die(0, self.typed.popleft().number, "typed", 0)
        return None

    def stir(self, entropy: Iterable[str | None]) -> None:
        self.entropy = mixed_entropy(bytes.fromhex(given) for given in entropy if given)

    def commit(self) -> str | None:
        """A new commitment, if there is no secret to go on with."""
        if self.secret is not None:
            return None
        self.stretch += 1
        self.secret = new_secret(self.seed, self.stretch)
        return commitment_to(self.secret)

    def reveal(self) -> str | None:
        secret, self.secret = self.secret, None
        return secret.hex() if secret else None

    def salt(self, commit: int, secret: bytes | None) -> bytes | None:
        return derive_salt(secret, commit) if secret else None
