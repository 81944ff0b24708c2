"""Small charts as SVG, for a page that has no script. Each label is escaped here."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from ...events.printing import printable

_WIDTH, _HEIGHT, _LEFT, _TOP, _BOTTOM, _RIGHT = 420, 240, 44, 10, 30, 10
_COLOURS = 8


class Chance(NamedTuple):
    """A share from 0 to 1, and its interval."""

    share: float
    low: float
    high: float


def text(words: str) -> str:
    return escape(printable(words))


def curves(title: str, labels: Sequence[str], series: Mapping[str, Sequence[Chance | None]]) -> str:
    """A line for each series, over a band for its interval, and a key. None leaves a gap."""
    step = (_WIDTH - _LEFT - _RIGHT) / len(labels)
    xs = [_LEFT + step * (index + 0.5) for index in range(len(labels))]
    parts = [_level(share, f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1)]
    parts += _x_labels(xs, labels)
    for number, chances in enumerate(series.values()):
        known = [(x, chance) for x, chance in zip(xs, chances, strict=True) if chance]
        band = [(x, c.high) for x, c in known] + [(x, c.low) for x, c in reversed(known)]
        dots = "".join(f'<circle cx="{x:.1f}" cy="{_y(c.share)}" r="3.5"/>' for x, c in known)
        line = _points([(x, chance.share) for x, chance in known])
        parts.append(
            f'<g class="c{number % _COLOURS}"><polygon points="{_points(band)}"/>'
            f'<polyline points="{line}"/>{dots}</g>'
        )
    key = "".join(f'<li class="c{n % _COLOURS}">{text(name)}</li>' for n, name in enumerate(series))
    return _figure(title, parts, f"<ul>{key}</ul>")


def bars(title: str, counts: Mapping[str, int]) -> str:
    most, step = max(counts.values()), (_WIDTH - _LEFT - _RIGHT) / len(counts)
    xs = [_LEFT + step * (index + 0.5) for index in range(len(counts))]
    parts = [_level(0, "0"), _level(1, f"{most:,}"), *_x_labels(xs, list(counts))]
    for x, count in zip(xs, counts.values(), strict=True):
        top = _y(count / most)
        size = f'width="{step * 0.8:.1f}" height="{_y(0) - top:.1f}"'
        parts.append(f'<rect class="c0" x="{x - step * 0.4:.1f}" y="{top}" {size}/>')
    return _figure(title, parts)


def _y(share: float) -> float:
    return round(_TOP + (1 - share) * (_HEIGHT - _TOP - _BOTTOM), 1)


def _points(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{_y(share)}" for x, share in points)


def _level(share: float, label: str) -> str:
    y = _y(share)
    line = f'<line x1="{_LEFT}" x2="{_WIDTH - _RIGHT}" y1="{y}" y2="{y}"/>'
    return f'{line}<text x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{label}</text>'


def _x_labels(xs: Sequence[float], labels: Sequence[str]) -> list[str]:
    """As many as there is room for."""
    short = [label if len(label) <= 14 else f"{label[:13]}\u2026" for label in labels]
    every = 1 + len(short) * (7 * max(map(len, short)) + 6) // (_WIDTH - _LEFT)
    return [
        f'<text x="{x:.1f}" y="{_HEIGHT - 10}" text-anchor="middle">{text(label)}</text>'
        for x, label in list(zip(xs, short, strict=True))[::every]
    ]


def _figure(title: str, parts: Sequence[str], key: str = "") -> str:
    svg = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{text(title)}">'
    return (
        f"<figure><figcaption>{text(title)}</figcaption>{svg}{''.join(parts)}</svg>{key}</figure>"
    )
