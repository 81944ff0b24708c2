"""Measures affray, its last release and a peer in one run, interleaved: `run.py [SECTION...]`."""

import gc
import os
import platform
import sys
import tempfile
from contextlib import ExitStack, closing
from functools import cache, partial
from itertools import product
from random import Random
from statistics import median
from time import perf_counter, process_time

import crowds
import neighbours
import work
from release import Release

import server
from affray.engine import ruleset_ids
from affray.projections import state_at
from affray.server.web.running import GC_THRESHOLDS

ROUNDS = 7
_closing = ExitStack()


def rates(jobs, rounds=ROUNDS, fresh=False, clock=perf_counter):
    """Each job's median count a second. They take turns, so that drift falls on all alike."""
    samples = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            job = job() if fresh else job
            began = clock()
            samples[name].append(job() / (clock() - began))
    return {name: median(measured) for name, measured in samples.items()}


def row(measure, ours, against, ratio, least=None, most=None, then=None):
    target = f"{least} or more" if least else f"{most} or less" if most else ""
    met = "" if not target else "yes" if (least or 0) <= ratio <= (most or ratio) else "no"
    ratios = f"{ratio:.2f} | {'' if then is None else f'{then:.2f}'}"
    print(f"| {measure} | {ours} | {against} | {ratios} | {target} | {met} |", flush=True)


@cache
def release(folder):
    return _closing.enter_context(closing(Release(folder)))


def both(folder, key, function, *arguments):
    """This version's job and the release's."""
    return {
        ("now", *key): function(*arguments),
        ("release", *key): release(folder).call(function, *arguments),
    }


def throughput(folder):
    names = ("play", "rebuild", "verify", "simulate")
    jobs = {
        "peer play": work.peer_play(10, 150),
        "peer rebuild": work.peer_replay(20, 150),
        "floor play": work.floor_play(5000),
        "floor rebuild": work.floor_replay(5000),
    }
    for rules, name in product(ruleset_ids(), names):
        jobs |= both(folder, (rules, name), work.on_duels, name, rules)
    gc.freeze()  # or each job would pay for collections that walk the others' fights
    release(folder).call(gc.freeze)
    r = rates(jobs)
    for name, rules in product(names[:2], ruleset_ids()):
        ours, peer = r["now", rules, name], r[f"peer {name}"]
        least = 2 if name == "play" else 1.5 if rules == "ten-zones" else 1
        then = r["release", rules, name] / peer
        measure = f"{name}, {rules}, events/s"
        row(measure, f"{ours:,.0f}", f"peer {peer:,.0f}", ours / peer, least, then=then)
    yield f"The floor plays {r['floor play']:,.0f} a second, rebuilds {r['floor rebuild']:,.0f}."
    yield f"The peer takes {work.peer_bytes_an_event():.0f} bytes an event.\n"
    yield "| ruleset | verify | simulate | events a duel | bytes an event | KB a duel |"
    yield "|---" * 6 + "|"
    for rules in ruleset_ids():
        pairs = [(r["now", rules, name], r["release", rules, name]) for name in names[2:]]
        pairs += zip(work.sizes(rules), release(folder).call(work.sizes, rules), strict=True)
        yield f"| {rules} | {' | '.join(f'{now:,.0f} ({now / then:.2f})' for now, then in pairs)} |"


def durability(folder):
    jobs = {"peer": partial(work.peer_appends, folder, 600)}
    ways = {"store": work.store_appends, "`Campaign`": work.campaign_appends}
    for at_once in (1, 64):
        jobs["bare", at_once] = partial(work.bare_appends, folder, 600 * at_once, at_once)
        for way, appends in ways.items():
            jobs["now", way, at_once] = partial(appends, folder, at_once)
            jobs["release", way, at_once] = partial(release(folder).call, appends, folder, at_once)
    r = rates(jobs, rounds=5, fresh=True)
    for (at_once, writers, least), way in product(
        ((1, "one writer", 0.9), (64, "64 fights", 3)), ways
    ):
        against = f"peer {r['peer']:,.0f}; bare {r['bare', at_once]:,.0f}"
        ours, then = r["now", way, at_once], r["release", way, at_once] / r["peer"]
        measure, target = f"durable commands/s, {writers}, {way}", None if way == "store" else least
        row(measure, f"{ours:,.0f}", against, ours / r["peer"], target, then=then)
    return ()


def http(folder):
    ours, then = server.rates(folder), release(folder).call(server.rates, folder, False)
    against = f"the empty route {ours['empty']:,.0f}"
    for measure, name, least in (("", "alone", 0.35), (", two streams a fight", "watched", 0.2)):
        rate, before = ours[name], then[name] / then["empty"] if name in then else None
        measure = f"commands/s over HTTP{measure}"
        row(measure, f"{rate:,.0f}", against, rate / ours["empty"], least, then=before)
    return ()


def cores(folder):
    small, large = work.campaign_of(folder, 1000), work.campaign_of(folder, 10_000)
    jobs = {("simulate", n): work.simulation("ten-zones", 600, n) for n in (1, 2)}
    jobs |= {("audit", n): work.auditing(large, n) for n in (1, 2)}
    r = rates(jobs, rounds=3)
    for name, unit in (("simulate", "events"), ("audit", "fights")):
        one, two = r[name, 1], r[name, 2]
        row(f"{name} on two cores, {unit}/s", f"{two:,.0f}", f"one core {one:,.0f}", two / one, 1.7)
    few, many = (work.peak_memory_of_audit(path) / 1024 for path in (small, large))
    row(
        "audit of 10,000 fights, peak MiB",
        f"{many:.0f}",
        f"1,000 fights {few:.0f}",
        many / few,
        most=1.2,
    )
    return ()


def start_up(folder):
    jobs = both(folder, (), work.verify_command, folder)
    jobs["bare"] = work.process(folder, sys.executable, "-c", "import attrs, msgpack, transitions")
    ours, then, bare = (1000 / rate for rate in rates(jobs, rounds=15).values())
    measure, against = "`affray verify`, whole process, ms", f"bare imports {bare:.0f}"
    row(measure, f"{ours:.0f}", against, ours / bare, most=2.5, then=then / bare)
    jobs = both(folder, (), work.what_if_commands, folder)
    ours, then = (1000 / rate for rate in rates(jobs, rounds=5).values())
    measure = "`affray what-if`, whole process, ms"
    row(measure, f"{ours:,.0f}", f"the release {then:,.0f}", ours / then, most=0.25)
    return ()


def scale(_):
    shapes = {"short": (2, 2000), "long": (2, 20_000), "few": (20, 20_000), "many": (200, 20_000)}
    r = rates({name: work.play([work.battle(*shape)]) for name, shape in shapes.items()})
    for measure, ours, base, most in (
        ("µs an event, a fight ten times as long", "long", "short", 1.2),
        ("µs an event, 200 fighters against 20", "many", "few", 3),
    ):
        against = f"the smaller fight {1e6 / r[base]:.1f}"
        row(measure, f"{1e6 / r[ours]:.1f}", against, r[base] / r[ours], most=most)
    fight, chance = work.battle(20, 100_000), Random(1)
    events = len(fight.events)
    seek = partial(state_at, fight)
    first = 1000 / rates({"": lambda: bool(seek(events))}, rounds=1)[""]
    later = 1000 / rates({"": lambda: bool(seek(chance.randint(1, events)))}, rounds=51)[""]
    row(
        f"seeking in {events:,} events, ms",
        f"{later:.1f}",
        f"the first seek {first:.0f}",
        later / first,
    )
    return ()


def growth(measure, jobs, base, most, **how):
    """A row for two jobs in CPU time, the plain one first, with a server's garbage collector."""
    usual = gc.get_threshold()
    gc.set_threshold(*GC_THRESHOLDS)
    plain, ours = (1000 / rate for rate in rates(jobs, clock=process_time, **how).values())
    gc.set_threshold(*usual)
    row(f"{measure}, ms", f"{ours:,.2f}", f"{base} {plain:,.2f}", ours / plain, most=most)


def crowded(_):
    for rules in ruleset_ids():
        fights = {size: crowds.played(rules, size) for size in (20, 200)}
        both = {size: crowds.pictures_and_prompts(fight) for size, fight in fights.items()}
        for part, name in enumerate(("picture", "prompt")):
            jobs = {size: pair[part] for size, pair in both.items()}
            growth(f"{rules}, a {name} of 200 fighters", jobs, "of 20", 15)
        jobs = {size: partial(crowds.commands, fight) for size, fight in fights.items()}
        growth(f"{rules}, a command among 200", jobs, "among 20", 3, rounds=3, fresh=True)
    return ()


def pages(_):
    fights = {size: crowds.played("techniques", size, 0) for size in (100, 1000)}
    jobs = {size: crowds.pictures_and_prompts(fight)[0] for size, fight in fights.items()}
    growth("techniques, a picture of 1,000 fighters", jobs, "of 100", 15)
    jobs = {size: crowds.page(crowds.played("techniques", size)) for size in (20, 200)}
    growth("techniques, the replay page of 200 fighters", jobs, "of 20", None, rounds=1)
    plain, secret = crowds.long_duel(6000), crowds.long_duel(6000, secret=True)
    jobs = {"none": crowds.page(plain), "490": crowds.page(crowds.long_duel(6000, 490))}
    growth("the replay page of 6,000 commits, 490 retractions", jobs, "none", None, rounds=1)
    jobs = {"none": crowds.views_in_play(plain), "one": crowds.views_in_play(secret)}
    growth("a command and two views after 6,000 commits, one secret", jobs, "none", None)
    return ()


def tables(folder):
    felt = dict(neighbours.measure(folder))
    yield f"| load | p99, ms | times idle | worst, ms | timeout late, ms | CPU, s |\n{'|---' * 6}|"
    for name, (p99, worst, late, cpu) in felt.items():
        ratio = p99 / felt["none"].p99
        yield f"| {name} | {p99:,.0f} | {ratio:.1f} | {worst:,.0f} | {late:,.0f} | {cpu:.1f} |"


if __name__ == "__main__":
    every = throughput, durability, http, cores, start_up, scale, crowded, pages, tables
    sections = {section.__name__: section for section in every}
    if unknown := [name for name in sys.argv[1:] if name not in sections]:
        sys.exit(f"there is no section {unknown[0]!r}; choose from {', '.join(sections)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print(f"| measure | affray | against | ratio | 0.1.0's ratio | target | met |\n{'|---' * 7}|")
    with tempfile.TemporaryDirectory() as scratch, _closing:
        lines = [line for name in sys.argv[1:] or sections for line in sections[name](scratch)]
    print("", *lines, sep="\n")
