"""Many random fights, with refusals, rulings and reloads mixed in: `soak.py [FIGHTS [FIRST]]`."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random

from project import examples

from affray.engine import Fight, Refused, ruleset_ids
from affray.events import parse_log
from affray.replays import read_scenario, verify
from affray.replays.saving import log_bytes
from affray.testing.machine import stubborn
from affray.testing.variety import varied, wild_command, wild_ruling


@cache
def scenario(rules, variant):
    return varied(
        read_scenario(examples(rules)["duel" if variant % 4 else "skirmish"]), Random(variant)
    )


def soak(index):
    """Fight `index` is the same on every run, so a failure can be played again by its number."""
    chance, rules = Random(index), ruleset_ids()[index % len(ruleset_ids())]
    fight = Fight.start(scenario(rules, chance.randrange(400)), index)
    counts = Counter(fights=1)
    while not fight.over:
        luck = chance.random()
        if luck < 0.01:
            again = Fight.from_log(
                parse_log(log_bytes(fight.log, chance.choice(["affray", "jsonl"])))
            )
            assert again.state == fight.state
            fight, counts["reloads"] = again, counts["reloads"] + 1
            continue
        if luck < 0.12:
            command = (wild_ruling if luck < 0.09 else wild_command)(fight, chance)
        else:
            command = fight.suggest(chance.choice(["tactical", "tactical", stubborn, "random"]))
        head = fight.head
        try:
            fight.submit(command)
        except Refused:
            assert luck < 0.12, "a bot's choice was refused"
            assert fight.head == head
            counts["refusals"] += 1
    log = parse_log(log_bytes(fight.log, "affray"))
    report = verify(log, fight.head)
    assert (report.integrity, report.legality, report.dice) == ("ok",) * 3, report.why
    assert Fight.from_log(log).state == fight.state
    return counts + Counter(retractions=report.counts["retractions"], events=len(fight.events))


def attempt(index):
    try:
        return soak(index)
    except Exception as error:
        print(f"fight {index} failed: {error!r}", flush=True)
        return Counter(failures=1)


if __name__ == "__main__":
    fights = int(sys.argv[1]) if sys.argv[1:] else 100_000
    first = int(sys.argv[2]) if sys.argv[2:] else 0
    with ProcessPoolExecutor() as pool:
        totals = sum(pool.map(attempt, range(first, first + fights), chunksize=100), Counter())
    print(", ".join(f"{count:,} {name}" for name, count in totals.items()))
    sys.exit(bool(totals["failures"]))
