"""Output: colour and boxes on a terminal, plain text in a pipe. rich is imported only when used."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from ..events.codec.jsonl import dump_json
from ..events.printing import printable

if TYPE_CHECKING:  # `affray verify` need not wait for these
    from ..projections import Passage, Table

_LOOKS: dict[str, tuple[int, dict[str, Any]]] = {
    "round": (0, {"bold": True, "underline": True}),
    "second": (1, {"fg": "cyan"}),
    "act": (2, {}),
    "detail": (3, {}),
    "harm": (3, {"fg": "red"}),
    "referee": (2, {"fg": "magenta"}),
    "result": (0, {"bold": True, "fg": "green"}),
}


def styled(text: str, **style: Any) -> str:
    text = printable(text)
    return click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text


def say(text: str = "", **style: Any) -> None:
    click.echo(styled(text, **style))


def complain(text: str, label: str = "error") -> None:
    colour = "red" if label == "error" else "yellow"
    for line in text.split("\n"):
        click.echo(f"{styled(label + ':', fg=colour, bold=True)} {printable(line)}", err=True)


def say_json(value: object) -> None:
    click.echo(dump_json(value, indent=2).encode())


def say_story(passages: list["Passage"], numbered: bool = False) -> None:
    width = len(str(passages[-1].seqs[-1])) if passages else 0
    lines = []
    for passage in passages:
        depth, style = _LOOKS[passage.style]
        if passage.retracted:
            style = {"dim": True, "strikethrough": True}
        number = styled(f"{passage.seqs[-1]:>{width}}  ", dim=True) if numbered else ""
        gap = "\n" if passage.style in ("round", "result") else ""
        lines.append(gap + number + "  " * depth + styled(str(passage), **style))
    click.echo("\n".join(lines))


def say_table(table: "Table") -> None:
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    table = table.without_empty_columns()
    lines = [list(map(printable, row)) for row in (table.columns, *table.rows)]
    say()
    say(table.title, bold=True)
    if sys.stdout.isatty():
        grid = Grid(box=box.ROUNDED, header_style="bold", border_style="dim")
        for column in lines[0]:
            grid.add_column(Text(column), overflow="fold")
        for line in lines[1:]:
            grid.add_row(*map(Text, line))
        Console().print(grid)
        return
    widths = [max(cell_len(line[i]) for line in lines) for i in range(len(table.columns))]
    for line in lines:
        padded = (c + " " * (width - cell_len(c)) for c, width in zip(line, widths, strict=True))
        click.echo("  ".join(padded).rstrip())


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each amount done. It draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)
