"""Aim, location, impact, armour and injury."""

import pytest
from tables.strike_modes import (
    ADA,
    BO,
    DI,
    HIT,
    MISS,
    SPEAR,
    club,
    exchange,
    stage,
)

from affray.engine.rulesets.strike_modes import events as e


def found(dice, ada=None, bo=BO, **attack):
    landed = exchange(stage(ADA | (ada or club(0)), bo), [HIT, *dice], **attack).one(e.Landed)
    return landed.part, landed.location


@pytest.mark.parametrize(
    ("dice", "part"),
    [
        ([1], "head"),
        ([2, 1], "right-arm"),
        ([5, 2], "left-arm"),
        ([6], "torso"),
        ([9], "torso"),
        ([10, 1], "right-leg"),
        ([15, 2], "left-leg"),
    ],
)
def test_an_unaimed_blow_rolls_d15_for_the_zone(dice, part):
    assert found([*dice, 1])[0] == part


@pytest.mark.parametrize(
    ("aim", "dice", "part"),
    [
        ("head", [1], "head"),
        ("head", [2, 1], "right-arm"),
        ("arms", [4, 2], "left-arm"),
        ("torso", [1], "torso"),
        ("torso", [4], "torso"),
    ],
)
def test_an_aimed_blow_counts_its_spread_die_from_the_zones_first_number(aim, dice, part):
    assert found([*dice, 1], aim=aim)[0] == part


def test_a_blow_past_zone_15_misses():
    low = {"mode": "thrust", "aim": "legs"}
    assert found([6, 1, 6, 1, HIT], SPEAR, **low) == ("right-leg", "calf")
    happened = exchange(stage(ADA | SPEAR, BO), [HIT, 7], **low)
    assert (happened.one(e.WentWide).roll.total, happened.of(e.Injured)) == (16, [])


def test_a_blow_aimed_at_the_prone_rolls_no_zone_but_an_unaimed_one_does():
    prone = BO | {"prone": True}
    assert found([1], bo=prone, aim="head") == ("head", "skull")
    assert found([6, 1], bo=prone) == ("torso", "thorax")


ROWS = [
    (
        [1],
        {"skull": (1, 50, 5), "eyes-nose": (51, 56, 5), "face": (57, 80, 4), "neck": (81, 100, 5)},
    ),
    (
        [2, 2],
        {
            "shoulder": (1, 3, 3),
            "upper-arm": (4, 6, 1),
            "elbow": (7, 7, 2),
            "forearm": (8, 9, 1),
            "hand": (10, 10, 2),
        },
    ),
    ([6], {"thorax": (1, 4, 4), "abdomen": (5, 8, 4), "pelvis": (9, 10, 4)}),
    ([10, 1], {"thigh": (1, 4, 3), "knee": (5, 5, 2), "calf": (6, 8, 1), "foot": (9, 10, 2)}),
]


@pytest.mark.parametrize(("zone", "rows"), ROWS)
def test_each_location_has_its_rolls_and_its_shock_value(zone, rows):
    for location, (low, high, value) in rows.items():
        for roll in (low, high):
            fight = stage(ADA | club(15), BO, DI | {"initiative": 85})
            happened = exchange(fight, [HIT, *zone, roll, HIT])
            assert happened.one(e.Injured).location == location
            assert happened.one(e.ShockTested).index == value + 4


@pytest.mark.parametrize(
    ("strength", "modifier"),
    [
        (1, -10),
        (2, -8),
        (3, -6),
        (4, -4),
        (5, -3),
        (6, -2),
        (7, -2),
        (8, -1),
        (9, -1),
        (10, 0),
        (11, 0),
        (12, 1),
        (25, 7),
        (100, 45),
    ],
)
def test_the_strength_impact_modifier(strength, modifier):
    fight = stage(ADA | club(-50) | {"strength": strength}, BO)
    assert exchange(fight, [HIT, 6, 1]).one(e.ImpactRolled).roll.total == modifier - 50


@pytest.mark.parametrize(
    ("impact", "levels"),
    [
        (0, []),
        (1, [1]),
        (4, [1]),
        (5, [2]),
        (9, [2]),
        (10, [3]),
        (14, [3]),
        (15, [4]),
        (19, [4]),
        (20, [5]),
        (99, [5]),
    ],
)
def test_effective_impact_gives_the_injurys_level(impact, levels):
    fight = stage(ADA | club(impact), BO)
    exchange(fight, [HIT, 2, 2, 4, *[HIT] * (impact >= 15)])
    assert [injury.level for injury in fight["bo"].injuries] == levels


@pytest.mark.parametrize(
    ("aspect", "armour"), [("blunt", 5), ("edged", 12), ("piercing", 7), ("fire", 4)]
)
def test_layers_add_their_protection_against_the_aspect(aspect, armour):
    fight = stage(ADA | club(4, aspect), BO | {"armour": ["quilted-coat", "mail-shirt", "helm"]})
    stopped = exchange(fight, [HIT, 6, 1]).one(e.Absorbed)
    assert (stopped.armour, stopped.glancing) == (armour, False)


@pytest.mark.parametrize(
    ("impact", "aspect", "armour", "level", "index", "eml"),
    [
        (12, "edged", "mail-shirt", None, 5, 60),
        (6, "piercing", "mail-shirt", None, 5, 60),
        (13, "edged", "mail-shirt", 2, 6, 50),
        (6, "blunt", "mail-shirt", 1, 5, 50),
        (8, "edged", "quilted-coat", 1, 5, 50),
    ],
)
def test_only_a_light_cut_or_thrust_on_rigid_armour_glances(
    impact, aspect, armour, level, index, eml
):
    fight = stage(ADA | club(impact, aspect), BO | {"armour": [armour]})
    shock = exchange(fight, [HIT, 6, 1, HIT]).one(e.ShockTested)
    assert [injury.level for injury in fight["bo"].injuries] == ([level] if level else [])
    assert (shock.index, shock.roll.target) == (index, eml)


@pytest.mark.parametrize(("grip", "lying"), [(HIT, []), (MISS, [("broadsword", (1, 0))])])
def test_a_serious_arm_wound_is_a_fumble(grip, lying):
    fight = stage(ADA | club(5), BO)
    exchange(fight, [HIT, 2, 1, 4, grip])
    assert [(item.name, place) for item, place in fight.state.ground] == lying


def test_an_unusable_arm_lets_go_and_the_other_keeps_the_spear():
    fight = stage(ADA | club(15), BO | SPEAR)
    exchange(fight, [HIT, 2, 1, 4, HIT])
    assert fight["bo"].items[0].arms == ("left-arm",)
    assert fight.refused("bo", "attack", target="ada", mode="sweep").code == "not-wielded"


@pytest.mark.parametrize(
    ("impact", "dice", "prone"),
    [(4, [], False), (5, [HIT], False), (14, [MISS], True), (15, [HIT], True)],
)
def test_a_serious_leg_wound_is_a_stumble_and_a_grievous_one_a_fall(impact, dice, prone):
    fight = stage(ADA | club(impact), BO)
    happened = exchange(fight, [HIT, 10, 1, 6, *dice])
    assert fight["bo"].prone == prone
    assert len(happened.of(e.FootingTested)) == (5 <= impact < 15)
