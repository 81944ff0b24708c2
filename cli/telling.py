"""`replay`: a fight, told from its log."""

import click

from ..engine import Fight
from ..engine.kit.wording import counted
from ..events.files import naming
from ..projections import status, story, summary
from ..projections.status import statistics_table
from ..replays.verification import load_verified
from . import options
from .terminal import say, say_json, say_story, say_table


def say_fight(fight: Fight, at: int | None = None, numbered: bool = False) -> None:
    brief = summary(fight, at)
    say(f"{brief['title'] or 'A fight'} ({brief['rules']})", bold=True)
    say_story(story(fight, at), numbered)
    say_table(status(fight, at))
    if any(brief["statistics"].values()):
        say_table(statistics_table(fight, at))
    say()
    if at is not None:
        say(f"This is the state after event {at}.")
    for prompt in fight.prompts if at is None else ():
        verbs = ", ".join(dict.fromkeys(choice.do for choice in prompt.choices))
        say(f"Unfinished: waiting on {fight.state.fighters[prompt.who].name} ({verbs}).")
    if brief["referee_acts"]:
        say(f"The referee stepped in {counted(brief['referee_acts'], 'time')}.", fg="magenta")
    if brief["seed"] is not None:
        say(f"Seeded with {brief['seed']}, so its dice were foreseeable.")
    counts = f"{counted(brief['events'], 'event')} in {counted(brief['commits'], 'commit')}"
    say(f"{counts}. Last hash: {brief['head']}")


@click.command()
@click.argument("path", metavar="LOG")
@click.option("--at", type=int, metavar="SEQ", help="Stop after this event; 0 is the start.")
@options.as_json
def replay(path: str, at: int | None, as_json: bool) -> None:
    """Tell a logged fight, and show its state at any event.

    Each line starts with its event's number.

    \b
    affray replay bridge.affray
    affray replay bridge.affray --at 30 --json
    """
    fight = load_verified(path)
    with naming(path):
        if as_json:
            say_json(summary(fight, at))
        else:
            say_fight(fight, at, numbered=True)
