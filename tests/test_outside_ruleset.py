"""The tutorial's game, found through an entry point as any other package's would be."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from project import ROOT

EXAMPLE = ROOT / "examples" / "first-blood"


@pytest.fixture
def run(tmp_path):
    """Runs a program that sees the example as installed, without changing this environment."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    ((name, target),) = project["entry-points"]["affray.rulesets"].items()
    info = tmp_path / "affray_first_blood-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: affray-first-blood\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[affray.rulesets]\n{name} = {target}\n")
    env = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{EXAMPLE}"}

    def run(program, *words, typed=""):
        command = [Path(sys.executable).with_name(program), *words]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, input=typed, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_it_is_under_two_hundred_lines():
    assert len((EXAMPLE / "first_blood.py").read_text().splitlines()) < 200


def test_it_passes_the_shared_suite(run):
    assert "2 passed" in run(
        "pytest", "-q", "-p", "no:cacheprovider", EXAMPLE / "test_first_blood.py"
    )


def test_it_gets_every_command(run, tmp_path):
    (tmp_path / "duel.toml").write_text(run("affray", "new", "first-blood"))
    assert "Victory for" in run("affray", "play", "duel.toml", "--seed", "1", typed="\n" * 200)
    assert "lunge.roll" in run("affray", "explain", "duel.affray", "4")
    assert "chance" in run("affray", "what-if", "duel.affray", "--at", "4", "--do", "retreat")
    assert "lunge.roll" in run("affray", "rules", "first-blood", "--markdown")
    run("affray", "export", "duel.affray", "--format", "html", "-o", "duel.html")
    assert json.loads(run("affray", "verify", "duel.html", "--json"))["legality"] == "ok"
