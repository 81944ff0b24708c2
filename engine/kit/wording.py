"""Small phrases that every game's story needs."""

from collections.abc import Iterable

from ..kernel import Modifier, Point, Roll


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def place(at: Point) -> str:
    return f"({at[0]}, {at[1]})"


def faces(roll: Roll) -> str:
    return " + ".join(str(die.face) for die in roll.dice)


def summed(parts: Iterable[Modifier]) -> str:
    """Such as `dexterity 60 + blades 15 - load 10`."""
    text = "".join(f" {'-' if p.amount < 0 else '+'} {p.name} {abs(p.amount)}" for p in parts)
    return text.removeprefix(" +").lstrip()
