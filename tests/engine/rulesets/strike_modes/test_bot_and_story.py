"""What the tactical bot chooses, and what the story says."""

import pytest
from tables.strike_modes import (
    ADA,
    BARE,
    BO,
    BOTH,
    CRIT,
    DI,
    HIT,
    KNIFE,
    LEFT,
    MISS,
    at,
    exchange,
    holding,
    stage,
)

from affray.engine import Refused
from affray.engine.rulesets.strike_modes.body import SHOCK_VALUE
from affray.projections import story

PLATE = {"armours": {"plate": {"covers": [*SHOCK_VALUE], "blunt": 20, "piercing": 20}}}
PLATED = {"armour": ["plate"]}
TWO_KNIVES = {"items": [holding("dagger"), holding("dagger", LEFT)]}
ALLY = DI | at(2) | KNIFE


def choice(fight):
    return fight.fight.suggest().as_dict()


@pytest.mark.parametrize(
    ("ada", "bo", "expected"),
    [
        ({"prone": True}, {}, {"do": "stand"}),
        ({"items": [{"name": "greatsword"}]}, {}, {"do": "ready", "arms": BOTH}),
        ({}, at(30), {"do": "charge", "mode": "cut"}),
        ({}, at(56), {"do": "move", "destination": [50, 0]}),
        ({}, {"prone": True}, {"do": "attack", "aim": "head"}),
        (BARE, {}, {"do": "attack", "mode": "take"}),
    ],
)
def test_the_bot_gets_up_arms_itself_closes_and_strikes(ada, bo, expected):
    assert choice(stage(ADA | ada, BO | bo)).items() >= expected.items()


@pytest.mark.parametrize(("mode", "defence"), [("cut", "block"), ("punch", "counterstrike")])
def test_the_bot_blocks_a_sword_and_counters_a_fist(mode, defence):
    fight = stage()
    fight.do("ada", "attack", target="bo", mode=mode)
    assert choice(fight)["do"] == defence


def test_the_story_shows_the_arithmetic():
    fight = stage(ADA | {"strength": 14, "fatigue": 5}, BO | {"armour": ["quilted-coat"]})
    exchange(fight, [CRIT, MISS, 2, 6, 1, 72], "dodge", aim="torso")
    told = "\n".join(line.text for line in story(fight.fight))
    for words in (
        "10 against 45 (melee 50 - fatigue 5), a critical success",
        "Ada strikes Bo's abdomen (zone 2 + aim 5 = 7, location 6)",
        "1 + cut 3 + strength 2 + advantage 5 = 11, edged",
        "11 - armour 4 = 7: Bo takes a serious injury, of level 2",
        "the index goes from 6 to 7",
        "Bo is stunned",
    ):
        assert words in told


def test_the_story_says_what_a_stun_did_to_a_roll():
    fight = stage(ADA | {"shock_state": "stunned"}, BO)
    exchange(fight, [HIT, MISS])
    told = [line.text for line in story(fight.fight)]
    assert "Attack: 21 against 50, a success, which the stun makes a failure" in told


@pytest.mark.parametrize(
    ("ada", "bo", "others", "mode"),
    [
        # A dagger in each hand does nothing to plate, and leaves no arm to take with.
        (TWO_KNIVES | {"strength": 24}, PLATED, (), "press"),
        (TWO_KNIVES | {"strength": 14}, PLATED, (ALLY,), "trip"),
        (TWO_KNIVES | {"strength": 14}, PLATED | {"prone": True}, (ALLY,), "stab"),
        (TWO_KNIVES | {"strength": 14}, PLATED, (), "stab"),
        ({"strength": 14}, {}, (ALLY,), "cut"),
    ],
)
def test_the_bot_floors_a_foe_when_that_gains_more_than_a_blow(ada, bo, others, mode):
    fight = stage(ADA | ada, BO | bo, *others, tables=PLATE)
    assert choice(fight)["mode"] == mode


def test_the_bot_draws_a_mace_sooner_than_bash_with_its_off_hand():
    fight = stage(ADA | {"items": [{"name": "mace"}, holding("roundshield", LEFT)]}, BO)
    assert choice(fight).items() >= {"do": "ready", "item": "mace"}.items()


def test_the_story_shows_where_a_shock_index_comes_from():
    fight = stage()
    exchange(fight, [HIT, 6, 1, 2, HIT])
    told = [line.text for line in story(fight.fight)]
    assert "Bo takes a serious injury, of level 2 (shock index 4 + 2 = 6)" in told


def test_a_table_is_told_whose_die_is_wanted():
    fight = stage()
    fight.do("ada", "attack", target="bo", mode="cut")
    dice = []
    for face, wanted in (
        (HIT, "attack of Ada"),
        (MISS, "dodge of Bo"),
        (6, "zone of Ada's blow"),
        (1, "location of Ada's blow"),
        (2, "impact of Ada's blow"),
        (HIT, "shock test of Bo"),
    ):
        with pytest.raises(Refused, match=wanted):
            fight.do("bo", "dodge", dice)
        dice.append(face)


def test_a_charges_attack_is_a_whole_sentence_since_an_explanation_starts_there():
    fight = stage(ADA, BO | at(20))
    fight.do("ada", "charge", target="bo", mode="cut")
    assert "Ada attacks Bo with the broadsword's cut" in [line.text for line in story(fight.fight)]
