"""`simulate`: who wins, over many fights."""

import click

from ..events.files import naming
from ..projections import Table
from ..replays import Results, read_scenario, simulation
from . import options
from .terminal import progress_bar, say, say_json, say_table

_MOST_BARS, _BAR_WIDTH = 12, 40


def odds_rows(results: Results) -> list[list[str]]:
    others = {"(draw)": results.draws, "(unfinished)": results.unfinished}
    rows = []
    for name, count in (*results.wins.items(), *(item for item in others.items() if item[1])):
        low, high = results.interval(count)
        rows.append([name, str(count), f"{count / results.fights:.1%}", f"{low:.1%} to {high:.1%}"])
    return rows


def _histogram(results: Results) -> Table:
    first, last = min(results.lengths), max(results.lengths)
    width = (last - first) // _MOST_BARS + 1
    bins = [range(low, low + width) for low in range(first, last + 1, width)]
    counts = [sum(results.lengths[length] for length in span) for span in bins]
    rows = [
        [
            f"{span[0]}-{span[-1]}" if width > 1 else str(span[0]),
            str(count),
            "#" * -(-count * _BAR_WIDTH // max(counts)),
        ]
        for span, count in zip(bins, counts, strict=True)
    ]
    return Table("Length", ["rounds", "fights", ""], rows)


@click.command()
@click.argument("path", metavar="SCENARIO")
@click.option(
    "--fights",
    type=click.IntRange(1, 10_000_000),
    default=1000,
    metavar="N",
    help="1000 if not given.",
)
@options.seed
@options.bot
@options.jobs
@options.as_json
def simulate(
    path: str, fights: int, seed: int | None, bots: tuple[str, ...], jobs: int, as_json: bool
) -> None:
    """Play a scenario many times, to see each side's chances.

    With the same --seed the results are the same, whatever the number of jobs.

    \b
    affray simulate bridge.toml --fights 1000 --jobs 2
    affray simulate bridge.toml --bot raiders=random
    """
    scenario = read_scenario(path)
    bot = options.read_bots(bots, scenario)
    with naming(path), progress_bar("Fighting", fights) as progress:
        results = simulation.simulate(
            scenario, fights, seed=seed, bot=bot, jobs=jobs, progress=progress
        )
    if as_json:
        return say_json(results.as_dict())
    say(f"{scenario.title or path} ({scenario.rules}): {fights:,} fights", bold=True)
    say_table(Table("Wins", ["side", "fights", "chance", "95% interval"], odds_rows(results)))
    say_table(_histogram(results))
    say()
    work = f"{results.commands:,} commands and {results.events:,} events in {results.seconds} s"
    return say(f"{work}. Repeat it with --seed {results.seed}.")
