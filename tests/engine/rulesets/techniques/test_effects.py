"""Each kind of effect, how long it lasts, and how effects combine."""

import pytest
from tables.techniques import adept, effect, fighter, pass_to, staged, stat, technique, why

from affray.engine.rulesets.techniques import events as e

A = adept("a", "x", 0, "Trick", "Brace", "Second Wind")
B, C = fighter("b", "y", 1), fighter("c", "x", 9)


def tricked(*effects, dice=(), b=B, **fields):
    stage = staged(A, b, C, technique=[technique(effects=effects, **fields)])
    stage.do("a", "initiate", dice, technique="Trick")
    return stage


def for_a_round(*effects, **fields):
    return tricked(*effects, duration="rounds", rounds=1, **fields)


def test_weapon_dice_and_damage_effects_make_one_total_with_dr_taken_once():
    effects = effect("damage", 2, dice="1d4"), effect("attack", 1), effect("damage", 1, id="more")
    stage = tricked(*effects, defence="touch", dice=[11, 6, 3], b=B | {"dr": 2, "touch": 40})
    assert stage.history.one(e.Hurt).damage == 6 + 3 + 2 + 1 - 2


@pytest.mark.parametrize(("order", "damage"), [(1, 5), (-1, 3)])
def test_effects_apply_in_order_and_dr_stops_at_0(order, damage):
    effects = (effect("modify", -9, stat="dr"), effect("damage", 5))[::order]
    assert tricked(*effects, b=B | {"dr": 2})["b"].lethal == damage


@pytest.mark.parametrize(("kind", "total"), [("strike", 10 + 30 + 7), ("boost", 10 + 30)])
def test_effects_on_self_come_first_and_only_a_strike_adds_attack_modifiers(kind, total):
    effects = effect("damage", 3), effect("modify", 7, stat="attack", on="self")
    stage = tricked(*effects, type=kind, defence="will", dice=[10])
    assert (stage.history.one(e.Missed).roll.total, stage["b"].lethal) == (total, 0)
    assert stat(stage, "a", "attack") == 0


def test_an_initiator_felled_by_its_own_technique_does_no_more():
    stage = tricked(effect("damage", 20, on="self", id="price"), effect("damage", 3))
    assert (stage["a"].out, stage["b"].lethal, stage.asked) == ("dead", 0, ("b", "declare"))


@pytest.mark.parametrize(
    ("before", "after"), [((4, 9), (0, 4)), ((10, 3), (1, 3)), ((1, 2), (0, 0))]
)
def test_healing_takes_non_lethal_damage_first_and_stops_at_none(before, after):
    stage = staged(A, B, technique=[technique()])
    for value, to in zip(("non_lethal", "lethal"), before, strict=True):
        stage.rule("adjust", fighter="a", value=value, to=to)
    stage.do("a", "initiate", [5], technique="Second Wind", level=3)  # 5 + 2 + 2
    assert (stage["a"].non_lethal, stage["a"].lethal) == after


def test_the_dazed_have_1_ap_fewer_until_the_initiators_place_comes_up():
    stage = for_a_round(effect("condition", condition="dazed"))
    for ap in (2, 3):
        pass_to(stage, "b")
        assert stage["b"].ap == ap


def test_the_rooted_cannot_move_until_the_referee_lifts_it():
    stage = for_a_round(effect("condition", condition="rooted"))
    stage.default()
    assert why(stage.refused("b", "move", path=[[2, 0]])) == ("rooted", "effect.condition")
    stage.rule("lift", fighter="b", condition="rooted")
    assert {"move", "flee"} <= stage.verbs


def test_speed_stops_at_0():
    stage = for_a_round(effect("modify", -9, stat="speed"))
    stage.default()
    assert "speed is 0" in stage.refused("b", "move", path=[[2, 0]]).reason


def test_the_two_handed_share_is_of_the_fighter_affected_and_rounds_down():
    sap = effect("modify", 3, stat="damage", two_handed_percent=150)
    assert stat(for_a_round(sap, b=B | {"two_handed": True}), "b", "damage") == 4


def test_rounds_run_out_at_the_initiators_place_even_when_it_is_gone():
    stage = tricked(effect("modify", -5, stat="guard"), duration="rounds", rounds=2)
    stage.do("a", "yield")
    for guard in (-5, 0):
        pass_to(stage, "b")
        assert stat(stage, "b", "guard") == guard


def test_a_lasting_effect_outlives_time_and_its_initiator():
    stage = tricked(effect("modify", -5, stat="guard"), duration="lasting")
    stage.do("a", "yield")
    for _ in range(5):
        pass_to(stage, "b")
    assert stat(stage, "b", "guard") == -5


def test_different_techniques_add_up_but_one_counts_only_at_its_highest_level():
    stage = for_a_round(effect("modify", 1, stat="dr", on="self"))
    stage.do("a", "initiate", technique="Brace", level=3)
    assert "effect.stacking" in stage.do("a", "initiate", technique="Brace", level=1).cited
    stage.do("b", "attack", [51, 6], target="a")
    assert stage.history.one(e.Hurt).dr == 1 + 4


def test_a_lower_use_counts_again_once_the_higher_has_run_out():
    rallying = adept("a", "x", 0, "Rally"), adept("c", "x", -1, "Rally")
    stage = staged(*rallying, B)
    stage.do("a", "initiate", technique="Rally", level=3)
    stage.default()
    stage.do("c", "initiate", technique="Rally", level=1)
    for bonus in (10, 5, 0):
        pass_to(stage, "a")
        assert stat(stage, "a", "attack") == bonus
