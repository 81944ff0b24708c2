"""`simulate`: who wins and who goes down, over many fights."""

from functools import partial

import click

from ...analysis import simulation, tables
from ...analysis.simulation import Results
from ...analysis.sweep import Sweep, sweep
from ...events import BadInput
from ...events.files import naming, write_files
from ...projections import Table
from ...scenarios.files import read_scenario_table, scenario_beside
from ...scenarios.varying import read_variation, varied
from .. import files, options
from ..terminal import complain, progress_bar, say, say_json, say_table

_BAR_WIDTH = 40


@click.command()
@click.argument("path", metavar="SCENARIO")
@options.fights(1000, "How many to play. Else {}.")
@click.option(
    "--vary",
    multiple=True,
    metavar="FIELD=VALUES",
    help="Play it for each value of a fighter's field, an option or an item's field.",
)
@options.seed
@options.bot
@options.jobs
@click.option(
    "-o",
    "--output",
    metavar="PAGE",
    callback=options.file_to_write,
    help="Also write a report with charts, as one .html file that works offline.",
)
@options.as_json
def simulate(
    path: str,
    fights: int,
    vary: tuple[str, ...],
    seed: int | None,
    bots: tuple[str, ...],
    jobs: int,
    output: str | None,
    as_json: bool,
) -> None:
    """Play a scenario many times, to see each side's chances and who may go down.

    With the same --seed the results are the same, whatever the number of jobs.

    \b
    affray simulate bridge.toml --fights 1000 --jobs 2
    affray simulate ambush.toml --vary gob.count=4,6,8 -o report.html
    affray simulate bridge.toml --vary aldric.held=long-sword,spear
    affray simulate bridge.toml --vary spear.damage=1d6,1d8
    """
    _check_flags(vary, output)
    table, read = read_scenario_table(path), partial(scenario_beside, path)
    files.refuse_to_replace_input(path, output)
    with naming("--vary"):
        variation = read_variation(vary[0]) if vary else None
    with naming(path):
        scenario = read(table)
        scenarios = varied(table, variation, read) if variation else [scenario]
    bot = options.read_bots(bots, scenario)
    with naming(path), progress_bar("Fighting", fights * len(scenarios)) as progress:
        play = (
            partial(sweep, variation, scenarios)
            if variation
            else partial(simulation.simulate, scenario)
        )
        outcome = play(fights, seed=seed, bot=bot, jobs=jobs, progress=progress)
    title = f"{scenario.title or path} ({scenario.rules})"
    if output:
        from ...replays.page.odds_report import odds_report

        write_files([(output, odds_report(title, outcome).encode(), 0o666)])
    runs = outcome.runs if isinstance(outcome, Sweep) else [outcome]
    if as_json:
        say_json(outcome.as_dict())
    else:
        _say_results(title, outcome)
        commands, events = sum(r.commands for r in runs), sum(r.events for r in runs)
        work = (
            f"{commands:,} commands and {events:,} events in {sum(r.seconds for r in runs):.1f} s"
        )
        say(
            f"{work}. Repeat it with --seed {runs[0].seed}."
            + (f" Wrote {output}." if output else "")
        )
    if warning := tables.stall_warning(*runs):
        complain(warning, "warning")


def _check_flags(vary: tuple[str, ...], output: str | None) -> None:
    if len(vary) > 1:
        raise BadInput("--vary takes one field at a time")
    if output and not options.names_a_page(output):
        raise BadInput(f"{output}: the report is a page, so its name must end in .html")


def _say_results(title: str, outcome: Results | Sweep) -> None:
    if isinstance(outcome, Sweep):
        say(f"{title}: {outcome.runs[0].fights:,} fights for each value", bold=True)
        say_table(tables.sweep_table(outcome.variation.field, outcome.by_value))
        say_table(tables.going_down_table(outcome.by_value))
    else:
        say(f"{title}: {outcome.fights:,} fights", bold=True)
        say_table(tables.odds_table("Wins", outcome))
        say_table(tables.going_down_table({"goes down": outcome}))
        say_table(_histogram(outcome))
    say()


def _histogram(results: Results) -> Table:
    counts = tables.lengths_in_bins(results)
    most = max(counts.values())
    rows = [[span, str(n), "#" * -(-n * _BAR_WIDTH // most)] for span, n in counts.items()]
    return Table("Length", ["rounds", "fights", ""], rows)
