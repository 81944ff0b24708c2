"""A scenario's script, and the typed dice that run through it."""

import pytest
from tables.ten_zones import CY, scenario

from affray.engine import Fight, Invalid

ATTACK = {"by": "ada", "do": "attack", "target": "bo"}
BLOW = [{"by": "ada", "do": "bump"}, {"by": "bo", "do": "decline"}, {"by": "bo", "do": "bump"}]


def played(*script, dice=(9, 1), bot=None, **fields):
    return Fight.start(scenario(dice=dice, script=script, **fields), seed=1, bot=bot)


def test_dice_carry_on_through_the_following_steps():
    assert played(ATTACK | {"dice": [21, 4, 2]}, *BLOW).state.fighters["bo"].wounds[1] == 6


def test_the_opening_dice_carry_on_too():
    assert played(ATTACK, *BLOW, dice=[9, 1, 21, 4, 2]).state.fighters["bo"].wounds[1] == 6


@pytest.mark.parametrize(
    ("script", "dice", "message"),
    [
        ([], [9, 1, 5], "dice: typed dice were left over: 5"),
        ([ATTACK | {"dice": [90]}], [9, 1, 5], "dice: typed dice were left over: 5"),
        ([ATTACK | {"dice": [90, 4, 2]}], [9, 1], "script step 1: typed dice were left over: 4, 2"),
        (
            [ATTACK | {"dice": [21, 4]}, BLOW[0] | {"dice": [2]}],
            [9, 1],
            "script step 1: typed dice were left over: 4",
        ),
        ([ATTACK | {"dice": [21, 9]}, *BLOW], [9, 1], "script step 4: 9 was typed for the damage"),
        ([ATTACK], [1, 9], "script step 1: Ada cannot `attack` now: the fight waits on Bo"),
    ],
)
def test_a_fault_names_its_step(script, dice, message):
    with pytest.raises(Invalid) as caught:
        played(*script, dice=dice)
    assert str(caught.value).startswith(message)


def test_too_few_dice_at_a_table_name_the_die():
    with pytest.raises(
        Invalid, match=r"script step 4: type in a d10 for the Strength.*dice-needed"
    ):
        played(ATTACK | {"dice": [21, 4]}, *BLOW, dice_mode="table")


def test_a_bot_finishes_an_open_exchange_with_the_dice_to_spare():
    fight = played(ATTACK | {"dice": [21, 10]}, bot="tactical")
    assert [event.roll.total for event in fight.events if event.kind == "parried"] == [10]


def test_a_step_may_name_a_latecomer():
    join = {"by": "referee", "do": "join", "fighter": CY}
    assert played(join, ATTACK | {"target": "cy", "dice": [21]}).state.stack[-1].defender == "cy"


def test_the_dice_mode_follows_from_whether_any_are_typed():
    modes = [
        scenario(**fields).dice_mode
        for fields in ({}, {"dice": [1]}, {"script": [ATTACK | {"dice": [1]}]})
    ]
    assert modes == ["derived", "mixed", "mixed"]
