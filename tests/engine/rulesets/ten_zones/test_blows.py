"""The attack roll, both bumps and the parry."""

import pytest
from tables.ten_zones import ADA, ALDRIC, BO, BRENNA, CY, Field

from affray.engine.rulesets.ten_zones import events as e
from affray.projections import status

EXPERT = ADA | {"dexterity": 300, "skills": {"blades": 20}}  # value 400


def test_brenna_hits_aldric_and_he_takes_it_on_the_shield():
    field = Field(BRENNA, ALDRIC)
    assert field.do("brenna", "attack", target="aldric", dice=[23]).one(e.Hit).zone == 3
    assert field.asked == ("brenna", "attacker-bump")
    assert field.do("brenna", "bump", shift=-2).one(e.Bumped).zone == 1
    assert field.asked == ("aldric", "parry")
    assert field.do("aldric", "parry", dice=[70]).one(e.ParryFailed).roll.target == 65
    assert field.asked == ("aldric", "defender-bump")
    wound = field.do("aldric", "bump", shift=3, dice=[7, 3]).one(e.Wounded)
    assert (wound.zone, wound.damage, wound.armour, wound.shield, wound.wounds) == (4, 10, 2, 6, 2)


@pytest.mark.parametrize(
    ("roll", "zone", "name"),
    [
        (10, 0, "head"),
        (1, 1, "chest"),
        (62, 2, "belly"),
        (33, 3, "hips"),
        (64, 4, "shield-hand"),
        (25, 5, "shield-arm"),
        (46, 6, "left-leg"),
        (7, 7, "right-leg"),
        (58, 8, "weapon-hand"),
        (19, 9, "weapon-arm"),
    ],
)
def test_the_units_digit_is_the_zone(roll, zone, name):
    field = Field()
    assert field.blow("ada", "bo", roll, 1, 9, *([5] if zone == 0 else [])).one(e.Hit).zone == zone
    assert status(field.fight).rows[1][-1] == f"{name} 1/10"


def shifts(field):
    return sorted(choice.shift for choice in field.fight.prompts[0].choices)


def hit(roll, *fighters, **options):
    field = Field(*fighters, **options)
    field.do("ada", "attack", target="bo", dice=[roll])
    return field


def test_each_side_bumps_by_at_most_its_own_level():
    field = hit(25, ADA, BO | {"skills": {"blades": 1, "axes": 9}})
    assert shifts(field) == [-3, -2, -1, 0, 1, 2, 3]
    assert field.refused("ada", "bump", shift=4).rules == ("bump.attacker",)
    field.do("ada", "bump", shift=3)
    field.do("bo", "decline")
    assert shifts(field) == [-1, 0, 1]
    assert field.refused("bo", "bump", shift=-2).rules == ("bump.defender",)
    assert field.do("bo", "bump", shift=-1, dice=[1, 9]).one(e.Wounded).zone == 7
    assert field.left("bo") == (4, 1)


@pytest.mark.parametrize(("roll", "shift", "wrapped"), [(21, -2, 9), (28, 2, 0)])
def test_the_zones_are_a_line_unless_bumps_wrap(roll, shift, wrapped):
    assert hit(roll).refused("ada", "bump", shift=shift).rules == ("bump.no-wrap",)
    assert hit(roll, bumps_wrap=True).do("ada", "bump", shift=shift).one(e.Bumped).zone == wrapped


def test_at_level_0_nobody_is_asked_to_bump():
    field = hit(11, ADA | {"skills": {}}, BO | {"skills": {}})
    assert field.asked == ("bo", "parry")
    assert field.do("bo", "decline", dice=[1, 9]).of(e.Wounded)


def test_the_steps_of_a_blow_keep_their_order():
    field = hit(25)
    assert field.refused("bo", "bump").code == "not-your-turn"
    assert "attack.sequence" in field.refused("bo", "parry").rules
    assert field.default().one(e.Bumped).shift == 0
    assert field.refused("bo", "bump").code == "wrong-phase"


def test_a_miss_is_never_parried():
    field = hit(65)
    assert (field.asked, field.left("bo")) == (("bo", "turn"), (4, 3))


@pytest.mark.parametrize(
    ("roll", "then"), [(64, "turn"), (65, "defender-bump"), (99, "defender-bump")]
)
def test_a_parry_costs_an_action_pass_or_fail_and_never_blunders(roll, then):
    field = hit(25)
    field.do("ada", "bump")
    field.do("bo", "parry", dice=[roll])
    assert (field.asked[1], field.left("bo"), field["bo"].held) == (then, (3, 2), "long-sword")
    assert sum(field["bo"].wounds) == 0


def test_one_parry_in_a_second_but_any_number_of_bumps():
    field = Field(BO, CY, ADA)
    field.do("bo", "attack", target="ada", dice=[25])
    field.do("bo", "bump")
    field.do("ada", "parry", dice=[80])
    field.do("ada", "bump", shift=1, dice=[1, 9])
    field.do("cy", "attack", target="ada", dice=[25])
    assert field.do("cy", "bump").one(e.NoParry).rules == ("parry.once-per-second",)
    assert field.refused("ada", "parry").rules == ("parry.once-per-second",)
    assert field.do("ada", "bump", shift=-3, dice=[1, 9]).one(e.Wounded).zone == 2


def test_an_empty_hand_bumps_with_hand_to_hand_and_has_no_parry_or_bonus():
    boxer = {"held": None, "skills": {"hand_to_hand": 1, "blades": 3}}
    field = hit(25, ADA | boxer, BO | boxer)
    assert shifts(field) == [-1, 0, 1]
    assert field.do("ada", "bump").one(e.NoParry).rules == ("unarmed.limits",)
    assert shifts(field) == [-1, 0, 1]
    assert field.do("bo", "bump", dice=[3]).one(e.DamageRolled).damage == 3


@pytest.mark.parametrize(
    ("critical_max", "roll", "critical"), [(0, 0, True), (0, 1, False), (5, 5, True), (5, 6, False)]
)
def test_the_critical_range(critical_max, roll, critical):
    assert hit(roll, critical_max=critical_max).history.one(e.Hit).critical is critical


def test_a_roll_in_the_critical_range_must_still_hit():
    assert hit(5, ADA | {"dexterity": 8, "skills": {}}, BO, critical_max=9).history.of(e.Missed)


def test_a_critical_can_be_parried():
    field = hit(0)
    field.do("ada", "bump")
    assert not field.do("bo", "parry", dice=[64]).of(e.Wounded)


@pytest.mark.parametrize(
    ("options", "roll", "blunder"),
    [
        ({}, 94, False),
        ({}, 95, True),
        ({}, 97, True),
        ({"blunder_min": 90}, 89, False),
        ({"blunder_min": 90}, 90, True),
        ({"blunder_min": 100}, 99, False),
    ],
)
def test_a_blunder_misses_whatever_the_value_and_drops_the_weapon(options, roll, blunder):
    field = hit(roll, EXPERT, BO, **options)
    assert bool(field.history.of(e.Hit)) is not blunder
    assert field.ground == ([("long-sword", (0, 0))] if blunder else [])


def test_an_empty_hand_drops_nothing_on_a_blunder():
    field = hit(99, ADA | {"held": None}, BO)
    assert (field.history.one(e.Missed).blunder, field.ground) == (True, [])
