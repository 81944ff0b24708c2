"""Fuzzes each target in turn with atheris: `run.py SECONDS [TARGET]...`.

What it has learnt stays in build/fuzz/TARGET/, and an input that fails is saved beside that.
"""

import os
import sys
import time
import traceback
from pathlib import Path
from random import Random

import atheris

# The rulesets are imported when first asked for, so that must happen in this block too.
with atheris.instrument_imports(include=["affray"], enable_loader_override=False):
    from fuzz.honest import honest_fights, honest_tables
    from fuzz.targets import FOLDER, NUDGES, TARGETS
    from project import ROOT

    honest_fights()
    honest_tables()


_FLAGS = ("-len_control=0", "-timeout=60", "-verbosity=0", "-print_funcs=0")


def counted(name, seconds, seeds, readable):
    """The target, which ends the process when its time is up: libFuzzer would leave no time to
    print. The inputs that it starts from are neither counted nor timed."""
    runs, reached, give_up = -seeds, 0, None

    def run(data):
        nonlocal runs, reached, give_up
        has_reached = TARGETS[name][0](data)
        if has_reached:
            readable.add(hash(data))
        if (runs := runs + 1) <= 0:
            return
        reached, give_up = reached + has_reached, give_up or time.monotonic() + seconds
        if time.monotonic() > give_up:
            share = f"{reached:,} reached the rules ({reached / runs:.0%})"
            print(f"{name}: {runs:,} runs, of which {share}", flush=True)
            os._exit(0)

    return run


def mutator(nudge, readable):
    def mutate(data, longest, seed):
        chance = Random(seed)
        if chance.randrange(8) == 0:
            return atheris.Mutate(data, longest)
        return nudge(data if hash(data) in readable else None, chance)[:longest]

    return mutate


def fuzz(seconds, name):
    _, seeds, longest = TARGETS[name]
    corpus = Path(ROOT, "build", "fuzz", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = [f"-max_len={longest}", f"-artifact_prefix={corpus}-", *_FLAGS]
    readable = set()  # the hashes of the inputs that reached the rules
    target = counted(name, seconds, len(os.listdir(corpus)), readable)
    own = {"custom_mutator": mutator(NUDGES[name], readable)} if name in NUDGES else {}
    atheris.Setup([sys.argv[0], str(corpus), *flags], target, **own)
    atheris.Fuzz()


def passes(seconds, name):
    """libFuzzer ends its process, so each target needs its own."""
    if not (child := os.fork()):
        try:
            fuzz(seconds, name)
        except Exception:
            traceback.print_exc()
        os._exit(1)
    status = os.waitpid(child, 0)[1]
    Path(FOLDER.name).mkdir(exist_ok=True)  # a child that failed has cleared it away
    return status == 0


if __name__ == "__main__":
    failed = [name for name in sys.argv[2:] or TARGETS if not passes(float(sys.argv[1]), name)]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
