"""Arguments that several commands take."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from ..engine import Scenario
from ..engine.internal import BOTS, EVERY_SIDE, REFEREE
from ..engine.kernel import Faults, look_up
from ..events import BadInput
from ..events.limits import MAX_INTEGER

F = TypeVar("F", bound=Callable[..., None])

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value, and no text.")
seed = click.option(
    "--seed",
    type=click.IntRange(-MAX_INTEGER, MAX_INTEGER),
    metavar="N",
    help="Make the dice repeatable, and so foreseeable. Without it they are random.",
)
bot = click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help="tactical (the default) or random. SIDE=BOT sets one side's; repeat it for more.",
)
seat = click.option(
    "--as",
    "seat",
    default=REFEREE,
    metavar="FIGHTER",
    help="Show only what this fighter's side may see.",
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Processes to use."
)


def file_to_write(_ctx: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name == "":  # as from an unset shell variable; it must not pass for "no -o"
        raise BadInput("-o needs a file's name")
    if name and name.endswith(".key") and os.path.isfile(name):
        log = name.removesuffix(".key")
        if os.path.isfile(log):
            raise BadInput(f"{name}: the output would replace the dice secret of {log}")
    return name


def log_to_write(ctx: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name == "-":
        raise BadInput("a log is saved to a file; `affray export -o -` prints one")
    if name and names_a_page(name):
        raise BadInput(f"{name}: -o saves a log; `affray export --format html` makes a page of it")
    return file_to_write(ctx, option, name)


def names_a_page(path: str) -> bool:
    return path.lower().endswith((".html", ".htm"))


output = click.option(
    "-o",
    "--output",
    metavar="LOG",
    callback=log_to_write,
    help="Save the log here; as JSON Lines if it ends in .jsonl.",
)


def fights(default: int, help_text: str) -> Callable[[F], F]:
    """`help_text` may have `{}` for the default."""
    many, help_text = click.IntRange(1, 10_000_000), help_text.format(f"{default:,}")
    return click.option("--fights", type=many, default=default, metavar="N", help=help_text)


def read_bots(choices: Sequence[str], scenario: Scenario) -> dict[str, str]:
    bots, faults = {EVERY_SIDE: "tactical"}, Faults()
    for choice in choices:
        side, for_one, name = choice.rpartition("=")
        with faults.at("--bot"):
            name = look_up("bot", name, BOTS)
            if for_one:
                bots[look_up("side", side, {s.side: None for s in scenario.everyone})] = name
            else:
                bots[EVERY_SIDE] = name
    faults.raise_any()
    return bots
