"""`what-if`: how another choice would have changed each side's chances."""

from typing import Any

import click
from click.core import ParameterSource

from ...analysis.tables import going_down_table, odds_table, stall_warning
from ...analysis.workers import usable_cores
from ...engine import Fight, Refused
from ...events import BadInput
from ...events.files import naming
from ...replays import what_if as fork
from ...replays.verify.checks import load_verified
from ...scenarios.words import in_words
from .. import options
from ..fight_output import say_ending, say_report_json
from ..terminal import complain, progress_bar, say, say_table

_MOST_CORES = 16  # more would take longer to start than to play


@click.command("what-if")
@click.argument("path", metavar="LOG")
@click.option("--at", "seq", type=int, required=True, metavar="SEQ", help="The event in dispute.")
@click.option(
    "--do",
    "changes",
    multiple=True,
    metavar="COMMAND",
    help="Words or JSON, with `dice` if you like; repeat it for more. Else the prompt's default.",
)
@options.fights(500, "Play exactly this many. Else up to {}, until the answer is clear.")
@options.seed
@options.bot
@options.jobs
@options.as_json
def what_if(
    path: str,
    seq: int,
    changes: tuple[str, ...],
    fights: int,
    seed: int | None,
    bots: tuple[str, ...],
    jobs: int,
    as_json: bool,
) -> None:
    """Did it matter? Each side's and fighter's chances from the choice that led to an event.

    Bots finish the fight many times on fresh dice, never on the fight's own. Without --fights
    they stop once the answer is clear, and without --jobs they use every core.

    \b
    affray what-if bridge.affray --at 31 --do decline
    affray what-if bridge.affray --at 31 --do "attack Hild dice=90"
    affray what-if bridge.affray --at 31 --do "adjust Hild actions 1" --do "Hild parry"
    """
    fight = load_verified(path)
    bot = options.read_bots(bots, fight.scenario)
    source = click.get_current_context().get_parameter_source
    jobs = min(usable_cores(), _MOST_CORES) if source("jobs") is ParameterSource.DEFAULT else jobs
    until_clear = source("fights") is ParameterSource.DEFAULT
    with naming(path), progress_bar("Fighting", 3 * fights) as progress:
        try:
            odds = fork(
                fight,
                seq,
                changes,
                fights=fights,
                seed=seed,
                bot=bot,
                jobs=jobs,
                progress=progress,
                until_clear=until_clear,
            )
        except Refused as refusal:
            raise BadInput(f"at event {seq}: {refusal.with_what_is_legal()}") from None
    if as_json:
        return say_report_json(odds.as_dict(), fight)
    played = f"{odds.played.by} {in_words(odds.played)}"
    changed = "; then ".join(_in_words(fight, change) for change in odds.changes)
    say(f"Event {seq} follows from commit {odds.commit}: {played}", bold=True)
    tables = {
        "As played, with its dice thrown afresh": odds.as_played,
        "As played, with its dice as they fell": odds.as_rolled,
        f"As changed: {changed}": odds.changed,
    }
    for title, results in tables.items():
        say_table(odds_table(title, results))
    columns = dict(zip(("thrown afresh", "as they fell", "changed"), tables.values(), strict=True))
    say_table(going_down_table(columns))
    say()
    say_ending(fight, waiting=False)
    times = "once" if odds.changed.fights == 1 else f"{odds.changed.fights:,} times"
    if odds.changed.fights < fights:
        times += f", until the answer was clear; --fights {fights} shows finer differences"
    say(f"Bots played each {times}. Repeat it with --seed {odds.changed.seed}.")
    for left_out in odds.warnings:
        complain(left_out, "warning")
    if warning := stall_warning(*tables.values()):
        complain(warning, "warning")
    return say(str(odds.difference), bold=True)


def _in_words(fight: Fight, change: dict[str, Any]) -> str:
    action, dice = fight.read({name: change[name] for name in change if name != "reason"})
    typed = f" dice={','.join(str(die.to_plain()) for die in dice)}" if dice else ""
    return f"{action.by} {in_words(action)}{typed}"
