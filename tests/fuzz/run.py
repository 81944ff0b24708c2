"""Fuzzes each target in turn with atheris: `run.py SECONDS [TARGET]`.

What it has learnt stays in build/fuzz/TARGET/, and an input that fails is saved beside that.
"""

import subprocess
import sys
from pathlib import Path

import atheris

# The rulesets are imported when first asked for, so that must happen in this block too.
with atheris.instrument_imports(include=["affray"], enable_loader_override=False):
    from fuzz.targets import TARGETS, honest_logs, honest_tables
    from project import ROOT

    honest_logs()
    honest_tables()


_FLAGS = ("-len_control=0", "-timeout=20", "-print_final_stats=1")


def fuzz(seconds, name):
    target, seeds = TARGETS[name]
    corpus = Path(ROOT, "build", "fuzz", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    longest = 25 if name in ("log-rehashed", "scenario-values") else 200 if name == "dice" else 0
    flags = [f"-max_total_time={seconds}", f"-max_len={longest}", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], str(corpus), *flags, *_FLAGS], target)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) > 2:
        fuzz(*sys.argv[1:])
    # libFuzzer ends its process, so each target needs its own.
    failed = [name for name in TARGETS if subprocess.call([sys.executable, *sys.argv, name])]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
