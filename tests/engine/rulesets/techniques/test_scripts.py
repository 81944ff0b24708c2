"""What a script must say, and what the fight does without being told."""

import re
import tomllib

import pytest
from tables.techniques import adept, fighter, preparing, staged

from affray.engine import Fight, Invalid, Scenario, find_ruleset
from affray.engine.rulesets.techniques import events as e

B = fighter("b", "y", 1)
STANCES = ("Power Strikes", "Close Ranks")


def how_to():
    written = re.findall(r"```toml\n(.*?)```", find_ruleset("techniques").notes, re.DOTALL)[1]
    return tomllib.loads(written)


def test_the_how_tos_script_plays_adas_whole_phase():
    fight = Fight.start(Scenario.from_mapping(how_to()), seed=1)
    # 70 + 5 - 10 beats 50, for 4 + 2.
    assert fight.state.fighters["bran"].lethal == 6
    assert [(prompt.who, prompt.phase) for prompt in fight.prompts] == [("bran", "declare")]


@pytest.mark.parametrize("seed", range(6))
def test_initiative_dice_on_a_needless_end_phase_are_an_error_whoever_goes_first(seed):
    table = how_to()
    del table["script"][0]["dice"]
    table["script"][1:] = [{"by": "ada", "do": "end-phase", "dice": [90, 10]}]
    with pytest.raises(Invalid, match="script step 2"):
        Fight.start(Scenario.from_mapping(table), seed=seed)


@pytest.mark.parametrize("fields", [{}, {"concentration_slots": 2, "max_stamina": 3}])
def test_prepare_moves_on_when_there_is_no_slot_or_stamina_for_another_stance(fields):
    stage = preparing(adept("a", "x", 0, *STANCES, **fields), B)
    stage.do("a", "initiate", [10, 90], technique="Power Strikes")
    assert stage.asked == ("b", "declare")
    refusal = stage.refused("a", "end-phase")
    assert (refusal.code, refusal.rules) == ("not-your-turn", ("engine.prompt", "phase.moves-on"))
    assert "`prepare` with no Stance left" in refusal.reason


@pytest.mark.parametrize("fields", [{"concentration_slots": 2}, {"hidden": True}])
def test_prepare_waits_for_one_who_could_start_another_stance_or_is_hidden(fields):
    stage = preparing(adept("a", "x", 0, *STANCES, **fields), B)
    stage.do("a", "initiate", technique="Power Strikes")
    assert stage.asked == ("a", "prepare")
    assert "phase.moves-on" in stage.refused("b", "end-phase").rules
    assert stage.do("a", "end-phase", [90, 10]).of(e.PhaseEnded) == []
    assert (stage.asked, stage["a"].ap) == (("a", "declare"), 3)


@pytest.mark.parametrize(("verb", "named"), [("decline", {}), ("counter", {"technique": "Spoil"})])
def test_answering_a_counter_that_was_not_offered_says_what_an_offer_takes(verb, named):
    stage = staged(adept("a", "x", 0, "Brace"), adept("b", "y", 3, "Spoil"))
    stage.do("a", "initiate", technique="Brace")
    refusal = stage.refused("b", verb, **named)
    assert (refusal.code, "the foe in its range" in refusal.reason) == ("no-trigger", True)
