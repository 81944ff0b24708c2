"""Skill values, load, and the roll under them."""

import pytest
from tables.ten_zones import ADA, ALDRIC, BO, BRENNA, FAR, GRUM, Field

from affray.engine.rulesets.ten_zones import events as e


def value_of(sheet):
    field = Field(sheet | {"at": [0, 0]}, BO)
    return field.blow(sheet["id"], "bo", 99).one(e.Missed).roll.target


@pytest.mark.parametrize(
    ("roll", "equal_succeeds", "outcome"),
    [(64, False, "hit"), (65, False, "missed"), (65, True, "hit"), (66, True, "missed")],
)
def test_dexterity_50_and_blades_3_must_roll_under_65(roll, equal_succeeds, outcome):
    field = Field(equal_succeeds=equal_succeeds)
    assert outcome in field.do("ada", "attack", target="bo", dice=[roll]).kinds


@pytest.mark.parametrize(("sheet", "value"), [(ALDRIC, 65), (BRENNA, 80), (GRUM, 75)])
def test_the_starter_fighters_values(sheet, value):
    assert value_of(sheet) == value


@pytest.mark.parametrize(
    ("held", "skill", "value"),
    [
        ("dagger", "blades", 51),
        ("spear", "polearms", 51),
        (None, "hand_to_hand", 51),
        ("hand-axe", "axes", 82),
        ("great-club", "clubs", 82),
    ],
)
def test_each_skill_has_its_attribute(held, skill, value):
    assert (
        value_of(ADA | {"strength": 72, "dexterity": 41, "held": held, "skills": {skill: 2}})
        == value
    )


def test_levels_above_basic_melee_and_above_ten_count_in_full():
    assert value_of(ADA | {"basic_melee": 1, "skills": {"blades": 14}}) == 120


@pytest.mark.parametrize(("basic_melee", "value"), [(1, 27), (0, 13)])
def test_the_untrained_have_half_or_with_no_basic_melee_a_quarter(basic_melee, value):
    assert value_of(ADA | {"dexterity": 55, "skills": {}, "basic_melee": basic_melee}) == value


def test_untrained_acrobatics_is_half_even_with_no_basic_melee():
    field = Field(ADA | {"dexterity": 55, "basic_melee": 0}, BO | FAR)
    tumble = field.do("ada", "move", path=[[1, 0]], tumble=True, dice=[50]).one(e.Tumbled)
    assert tumble.roll.target == 27


@pytest.mark.parametrize(("load", "value"), [(50, 65), (51, 55), (100, 55), (101, 45)])
def test_load_lowers_the_value_by_tiers(load, value):
    assert value_of(ADA | {"extra_load": load - 4}) == value


@pytest.mark.parametrize(("strength", "value"), [(57, 65), (56, 55)])
def test_load_counts_everything_carried(strength, value):
    # Sword 4, dagger 1, spear 6, mail 40, buckler 4, and 2 more: 57 pounds.
    kit = {"stowed": ["dagger", "spear"], "armour": "mail", "shield": "buckler", "extra_load": 2}
    assert value_of(ADA | kit | {"strength": strength}) == value


def test_dropping_a_weapon_lightens_the_load_at_once():
    field = Field(ALDRIC | {"strength": 51}, BO)
    field.do("aldric", "drop")
    assert field.blow("aldric", "bo", 90).one(e.Missed).roll.target == 65


@pytest.mark.parametrize(("dexterity", "value"), [(50, 22), (6, 1), (1, 1)])
def test_load_comes_off_before_halving_and_the_value_is_at_least_one(dexterity, value):
    field = Field(ADA | {"dexterity": dexterity, "extra_load": 200}, BO | {"at": [2, 0]})
    field.do("ada", "move-attack", path=[[1, 0]], target="bo")
    roll = field.do("bo", "decline", dice=[90]).one(e.Missed).roll
    assert roll.target == sum(part.amount for part in roll.target_parts) == value


def test_equal_succeeds_holds_for_a_parry_too():
    field = Field(equal_succeeds=True)
    field.do("ada", "attack", target="bo", dice=[21])
    field.do("ada", "bump")
    assert field.do("bo", "parry", dice=[65]).of(e.Parried)
