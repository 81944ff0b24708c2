"""The ends of bloodline's tables and pools."""

import pytest
from tables.bloodline import HEAD, TORSO, duel, first, holding, open_hit

from affray.engine.kit.dice_expression import dice
from affray.engine.rulesets.bloodline.body import damage_modifier


@pytest.mark.parametrize(
    ("least", "most", "modifier"),
    [
        (2, 5, "-1d8"),
        (6, 10, "-1d6"),
        (11, 15, "-1d4"),
        (16, 20, "-1d2"),
        (26, 30, "1d2"),
        (31, 35, "1d4"),
        (36, 40, "1d6"),
        (41, 45, "1d8"),
        (46, 50, "1d10"),
        (51, 60, "1d12"),
        (61, 70, "2d6"),
        (71, 80, "1d8+1d6"),
        (81, 90, "2d8"),
        (91, 100, "1d10+1d8"),
        (101, 110, "2d10"),
        (111, 120, "2d10+1d2"),
    ],
)
def test_each_damage_modifier_holds_at_both_ends_of_its_band(least, most, modifier):
    for build in (least, most):
        assert damage_modifier(build // 2, build - build // 2) == dice(modifier)


@pytest.mark.parametrize(
    ("rounding", "armour", "burden"),
    [("down", 5, 0), ("down", 6, 1), ("nearest", 2, 0), ("nearest", 3, 1), ("nearest", 8, 1)],
)
def test_burden_is_a_sixth_of_the_armour_rounded_as_the_option_says(rounding, armour, burden):
    stage = duel({"armour": {"torso": armour}}, options={"encumbrance_rounding": rounding})
    assert stage["a"].sheet.burden(stage.state.options) == burden


def test_a_hidden_fighter_with_no_fate_is_asked_but_cannot_cheat_death():
    stage = duel(holding("great-axe"), {"fate": 0, "hidden": True})
    stage.default()  # no spell before the fight
    open_hit(stage)
    stage.default([HEAD, 4, 4, 90])  # 10 on a head of 5, and a failed endurance roll
    assert stage.asked == ("b", "fate")
    refusal = stage.refused("b", "cheat-fate")
    assert (refusal.code, refusal.rules) == ("no-fate", ("fate.cheat",))


@pytest.mark.parametrize(("build", "better"), [(10, "low"), (15, "high")])
def test_a_die_that_is_taken_off_the_damage_is_better_low(build, better):
    stage = open_hit(duel(holding("longsword", strength=build, size=build)))
    damage = first(stage.default([TORSO, 3, 1]), "damage-rolled")
    assert (damage.throws[0].better, damage.modifier.better) == ("high", better)
