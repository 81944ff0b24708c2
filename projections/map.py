"""A view's picture as a map in plain text."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

_MARKS = {"wall": "#", "ledge": "^"}
_MOST_COLUMNS, _MOST_ROWS, _MARGIN = 24, 14, 2


def map_lines(picture: Mapping[str, Any]) -> list[str]:
    """The map, with x across and y down, then its key. A wide field is drawn to a smaller scale."""
    fighters = [f for f in picture["fighters"].values() if f["out"] not in ("fled", "left")]
    if not fighters:
        return []
    letters = _letters(fighters)
    xs, ys = zip(*(fighter["at"] for fighter in fighters), strict=True)
    scale = 1 + max((max(xs) - min(xs)) // _MOST_COLUMNS, (max(ys) - min(ys)) // _MOST_ROWS)
    columns = range(min(xs) // scale - _MARGIN, max(xs) // scale + _MARGIN + 1)
    rows = range(min(ys) // scale - _MARGIN, max(ys) // scale + _MARGIN + 1)
    drawn = [(mark["at"], _MARKS.get(mark["kind"], "*")) for mark in picture["marks"]]
    drawn += [(f["at"], letters[f["id"]].lower()) for f in fighters if f["out"]]
    drawn += [(f["at"], letters[f["id"]]) for f in fighters if not f["out"]]
    cells = {(x // scale, y // scale): sign for (x, y), sign in drawn}
    width = 1 + max(len(str(n * scale)) for n in (columns[0], columns[-1], rows[0], rows[-1]))

    def line(label: object, signs: list[object]) -> str:
        return "".join(f"{sign:>{width}}" for sign in (label, *signs))

    key = [f"{letters[fighter['id']]} {fighter['name']}" for fighter in fighters]
    key += dict.fromkeys(f"{_MARKS.get(m['kind'], '*')} {m['kind']}" for m in picture["marks"])
    size = picture["unit"] if scale == 1 else f"{scale} x {picture['unit']}"
    return [
        line("", [x * scale for x in columns]),
        *(line(y * scale, [cells.get((x, y), ".") for x in columns]) for y in rows),
        f"{', '.join(key)}; a square is {size}",
    ]


def _letters(fighters: list[Mapping[str, Any]]) -> dict[str, str]:
    """Each fighter's initial, or else the first letter that is free."""
    free, letters = list(ascii_uppercase), {}
    for fighter in fighters:
        initial = fighter["name"][:1].upper()
        letters[fighter["id"]] = (
            free.pop(free.index(initial) if initial in free else 0) if free else "@"
        )
    return letters
