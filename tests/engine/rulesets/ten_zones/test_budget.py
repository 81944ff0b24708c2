"""The round's actions."""

import pytest
from tables.ten_zones import ADA, ALDRIC, BO, BRENNA, MISS, Field

from affray.engine.rulesets.ten_zones import events as e


def attack_in_seconds(field, who, seconds):
    for second in seconds:
        field.until(second)
        field.blow(who, "bo", 94)


@pytest.mark.parametrize(
    ("basic_melee", "blades", "attacks", "rule"),
    [
        (4, 2, 2, "actions.per-weapon"),
        (2, 5, 2, "actions.per-round"),
        (4, 0, 1, "actions.shared-by-skill"),
        (0, 3, 1, "actions.per-round"),
        (0, 0, 1, "actions.per-round"),
    ],
)
def test_each_action_counts_against_both_limits(basic_melee, blades, attacks, rule):
    field = Field(ADA | {"basic_melee": basic_melee, "skills": {"blades": blades}}, BO)
    attack_in_seconds(field, "ada", (2, 7)[:attacks])
    field.until(9)
    assert {"actions.exhausted", rule} <= set(field.refused("ada", "attack", target="bo").rules)


def test_basic_melee_4_and_blades_2_leave_two_actions_for_other_skills():
    field = Field(ADA | {"skills": {"blades": 2}}, BO)
    assert field.left("ada") == (4, 2)
    attack_in_seconds(field, "ada", (1, 2))
    assert field.left("ada") == (2, 0)


def test_no_level_gives_more_than_ten_actions():
    assert Field(ADA | {"basic_melee": 20, "skills": {"blades": 11}}, BO).left("ada") == (10, 10)


def test_the_unskilled_have_one_action():
    field = Field(ADA | {"basic_melee": 0, "skills": {}}, BO)
    assert "actions.minimum-one" in field.blow("ada", "bo", MISS).one(e.ActionSpent).rules


def test_two_blades_share_one_limit():
    field = Field(ADA | {"skills": {"blades": 2}, "stowed": ["dagger"]}, BO)
    field.blow("ada", "bo", MISS)
    field.until(2)
    field.do("ada", "change-weapon", weapon="dagger")
    field.until(3)
    assert field.refused("ada", "attack", target="bo").code == "no-action"


def test_actions_refill_each_round_and_unused_ones_lapse():
    field = Field()
    field.blow("ada", "bo", MISS)
    field.until(1, round=2)
    assert field.left("ada") == field.left("bo") == (4, 3)


@pytest.fixture
def spent():
    """Aldric attacks in seconds 1 and 2, and parries in second 3."""
    field = Field(ALDRIC, BRENNA)
    for second in (1, 2):
        field.blow("aldric", "brenna", MISS)
        field.until(second + 1)
    field.do("aldric", "wait")
    field.do("brenna", "attack", target="aldric", dice=[21])
    field.do("brenna", "bump")
    field.do("aldric", "parry", dice=[10])
    assert field.left("aldric") == (1, 0)
    return field


def test_with_no_blade_action_there_is_no_sword_attack_or_stow(spent):
    assert spent.verbs == {"move", "step", "drop", "flee", "wait"}
    assert spent.refused("aldric", "attack", target="brenna").code == "no-action"
    assert "weapon.stow" in spent.refused("aldric", "stow").rules


def test_with_no_blade_action_there_is_no_parry_but_still_a_bump_of_three(spent):
    spent.do("aldric", "wait")
    spent.do("brenna", "attack", target="aldric", dice=[21])
    assert spent.do("brenna", "bump").one(e.NoParry).rules == ("actions.exhausted",)
    assert spent.refused("aldric", "parry").code == "no-action"
    assert spent.do("aldric", "bump", shift=3, dice=[1, 9]).one(e.Wounded).zone == 4


def test_with_no_blade_action_there_is_no_free_attack(spent):
    spent.do("aldric", "wait")
    lapsed = spent.do("brenna", "move", path=[[2, 0]]).one(e.NoFreeAttack)
    assert (lapsed.why, lapsed.rules) == ("no-action", ("free-attack.costs-action",))


def test_with_no_blade_action_he_may_drop_the_sword_and_punch(spent):
    spent.do("aldric", "drop")
    assert spent.blow("aldric", "brenna", MISS).one(e.Attacked).weapon == "unarmed"
    assert spent.left("aldric", "hand_to_hand") == (0, 0)
