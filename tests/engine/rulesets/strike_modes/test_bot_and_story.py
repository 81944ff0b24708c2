"""What the tactical bot chooses, and what the story says."""

import pytest
from tables.strike_modes import (
    ADA,
    BARE,
    BO,
    BOTH,
    CRIT,
    HIT,
    MISS,
    at,
    exchange,
    stage,
)

from affray.projections import story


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
