"""The installed command in a process of its own: on a terminal, and in a pipe."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest
from tables.ten_zones import ADA, BO, table

AFFRAY = str(Path(sys.executable).with_name("affray"))
SETTINGS = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in SETTINGS}
ENVIRONMENT |= {"TERM": "xterm", "PYTHONUTF8": "1"}


@pytest.fixture
def duel(tmp_path):
    fighters = ADA | {"name": "Zoë 剣", "constitution": 15}, BO | {"constitution": 15}
    (tmp_path / "duel.json").write_text(json.dumps(table(*fighters)))
    return str(tmp_path / "duel.json")


def on_a_terminal(*arguments, **settings):
    child = pexpect.spawn(AFFRAY, list(arguments), env=ENVIRONMENT | settings, timeout=120)
    shown = child.read().decode()
    assert child.wait() == 0, shown
    child.close()
    return shown


def in_a_pipe(*arguments, **settings):
    done = subprocess.run([AFFRAY, *arguments], env=ENVIRONMENT | settings, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_a_terminal_gets_colour_and_boxes(duel):
    shown = on_a_terminal("run", duel, "--seed", "1")
    assert "\x1b[31m" in shown
    assert "╭" in shown


def test_no_color_is_obeyed(duel):
    assert "\x1b[3" not in on_a_terminal("run", duel, "--seed", "1", NO_COLOR="1")


def test_long_work_shows_progress_on_a_terminal(duel):
    assert "Fighting" in on_a_terminal("simulate", duel, "--fights", "30")


def test_a_pipe_gets_plain_text_even_in_a_narrow_encoding(duel):
    shown = in_a_pipe("run", duel, "--seed", "1", PYTHONIOENCODING="cp1251")
    assert shown.isascii()
    assert "\x1b" not in shown
    assert "Victory for" in shown


def test_the_log_does_not_depend_on_pythons_hash_seed(duel):
    run = ("run", duel, "--seed", "1", "--bot", "random", "--json")
    assert in_a_pipe(*run, PYTHONHASHSEED="1") == in_a_pipe(*run, PYTHONHASHSEED="2")
