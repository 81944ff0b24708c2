"""A fault is planted in the tutorial's game, and the shared suite must print a short test of it."""

import importlib
import itertools
from importlib.metadata import EntryPoint

import pytest
from hypothesis.errors import Flaky
from project import ROOT, examples

from affray.engine import Fight, Refused, Scenario
from affray.engine.kernel import registry
from affray.replays import read_scenario
from affray.testing.machine import check_fight, check_ruleset, stubborn

BRAWL = {
    "rules": "first-blood",
    "title": "A brawl",
    "fighters": [
        {"id": who, "side": "red" if x % 2 == 0 else "blue", "at": [x, 0], "skill": x}
        for x, who in enumerate(["ada", "bo", "cy", "di", "ed", "flo"])
    ],
}


@pytest.fixture
def game(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "first-blood")
    entry = EntryPoint("first-blood", "first_blood:RULESET", "affray.rulesets")
    monkeypatch.setitem(registry._entries(), entry.name, entry)
    return importlib.import_module("first_blood")


def shrunk(error, message, monkeypatch):
    """The printed scenario and commands, and their test, which is seen to fail first."""
    with pytest.raises(error, match=message) as failure:
        check_ruleset("first-blood", [Scenario.from_mapping(BRAWL)] * 9, fights=500)
    (note,) = failure.value.__notes__
    source, pasted = note.split("\n\n", 1)[1], {}
    exec(source, pasted)
    with pytest.raises(error, match=message):
        pasted["test_the_shrunk_fight"]()
    with monkeypatch.context() as patch:
        written = []
        patch.setattr("affray.testing.machine.check_fight", lambda *a, seed: written.extend(a))
        pasted["test_the_shrunk_fight"]()
    return *written, pasted["test_the_shrunk_fight"]


def verbs(commands):
    return [command["do"] for command in commands]


def test_a_fault_that_needs_a_history_keeps_only_that_history(game, monkeypatch):
    with monkeypatch.context() as fault:
        fault.setattr(game.Retreat, "check", lambda self, state: None)
        scenario, commands, test = shrunk(AssertionError, "retreats", monkeypatch)
    # Two retreats take two lunges. In a duel, the other's lunge and its answer come between.
    assert len(commands) <= 6
    assert verbs(commands).count("retreat") >= 2
    assert commands[-1]["by"] in {c["by"] for c in commands[:-1] if c["do"] == "retreat"}
    assert len(scenario["fighters"]) <= 3
    assert all(sheet.keys() == {"id", "side", "at"} for sheet in scenario["fighters"])
    assert scenario.keys() == {"rules", "fighters", "dice_mode"}
    test()


def test_a_crash_on_a_rare_roll_keeps_that_die(game, monkeypatch):
    settle = game.Settled.evolve

    def crash_on_20(event, state):
        if event.roll and event.roll.dice[0].face == 20:
            raise KeyError("critical")
        settle(event, state)

    with monkeypatch.context() as fault:
        fault.setattr(game.Settled, "evolve", crash_on_20)
        scenario, commands, test = shrunk(KeyError, "critical", monkeypatch)
    assert (len(scenario["fighters"]), len(commands), commands[-1]["dice"]) == (2, 2, [20])
    test()


def test_a_faulty_refusal_keeps_the_illegal_command(game, monkeypatch):
    check = game.Lunge.check

    def cite_no_rule_of_the_game(action, state):
        try:
            check(action, state)
        except Refused:
            raise Refused("no-target", "that is no foe", "lunge.target") from None

    with monkeypatch.context() as fault:
        fault.setattr(game.Lunge, "check", cite_no_rule_of_the_game)
        _, commands, test = shrunk(AssertionError, "no foe", monkeypatch)
    # The lunger's turn may have to come first.
    assert verbs(commands) in (
        ["lunge"],
        ["lunge", "stand", "lunge"],
        ["lunge", "retreat", "lunge"],
    )
    test()


def test_a_fault_that_shows_only_in_the_story_shrinks_too(game, monkeypatch):
    line = game.k.Line

    def no_words_for_a_retreat(style, text):
        if "gives ground" in text:
            raise ValueError("no words")
        return line(style, text)

    with monkeypatch.context() as fault:
        fault.setattr(game.k, "Line", no_words_for_a_retreat)
        _, commands, test = shrunk(ValueError, "no words", monkeypatch)
    assert verbs(commands) == ["lunge", "retreat"]
    test()


def test_a_failure_that_does_not_recur_is_printed_whole(game, monkeypatch):
    calls, perform = itertools.count(), game.Lunge.perform

    def fail_once(action, play):
        assert next(calls) != 3
        perform(action, play)

    monkeypatch.setattr(game.Lunge, "perform", fail_once)
    with pytest.raises(Flaky) as failure:
        check_ruleset("first-blood")
    assert "here is all of it" in failure.value.__notes__[-1]


def test_a_sound_game_passes_however_few_fights_are_asked_for(game):
    check_ruleset("first-blood", fights=1, steps=1)


def test_a_game_that_takes_no_ruling_fails_as_untested(game, monkeypatch):
    monkeypatch.setattr("affray.testing.machine.wild_ruling", lambda *_: {"do": "nothing"})
    with pytest.raises(AssertionError, match=r"no join, leave, place, .* went untested"):
        check_ruleset("first-blood", fights=1, steps=1)


def test_a_sound_game_passes_on_its_own_commands_and_dice(rules):
    scenario = read_scenario(examples(rules)["skirmish"])
    table = scenario.to_mapping() | {"script": [], "dice": [], "dice_mode": "mixed"}
    fight = Fight.start(Scenario.from_mapping(table), seed=1)
    while not fight.over and len(fight.commits) < 30:
        fight.submit(fight.suggest(stubborn))
    checked = check_fight(table, [commit.command.as_dict() for commit in fight.commits[1:]], seed=1)
    assert checked.over
    assert checked.commits[len(fight.commits) - 1].hash == fight.head
