"""Arguments that several commands take."""

import os
from collections.abc import Sequence

import click

from ..engine import Scenario
from ..engine.kernel import look_up
from ..engine.kernel.bout import BOTS, EVERY_SIDE
from ..engine.kernel.faults import Faults
from ..events import BadInput
from ..events.limits import MAX_INTEGER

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
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Processes to use."
)
output = click.option(
    "-o", "--output", metavar="LOG", help="Save the log here; as JSON Lines if it ends in .jsonl."
)


def read_bots(choices: Sequence[str], scenario: Scenario) -> dict[str, str]:
    bots, faults = {}, Faults()
    for choice in choices:
        side, for_one, name = choice.rpartition("=")
        with faults.at("--bot"):
            name = look_up("bot", name, BOTS)
            if for_one:
                bots[look_up("side", side, {s.side: None for s in scenario.fighters})] = name
            else:
                bots[EVERY_SIDE] = name
    faults.raise_any()
    return bots


def keep_apart(source: str, output: str | None) -> None:
    if output and os.path.exists(output) and os.path.samefile(source, output):
        raise BadInput(f"{output}: the output would replace the file that is being read")
