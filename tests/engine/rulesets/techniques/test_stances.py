"""Stances and concentration."""

import pytest
from tables.techniques import (
    adept,
    effect,
    fighter,
    pass_to,
    preparing,
    staged,
    stat,
    technique,
    why,
)

from affray.engine.rulesets.techniques import events as e

B, FRIEND = fighter("b", "y", 1), fighter("friend", "x", 0, 1)


def in_stance(level=3, *others, **fields):
    stage = staged(adept("a", "x", 0, "Power Strikes", "Close Ranks", **fields), B, *others)
    stage.do("a", "initiate", technique="Power Strikes", level=level)
    return stage


@pytest.mark.parametrize(
    ("level", "two_handed", "attack", "damage"),
    [
        (1, False, -10, 2),
        (2, True, -10, 3),
        (3, False, -20, 4),
        (3, True, -20, 6),
        (5, True, -30, 9),
    ],
)
def test_power_strikes_trades_accuracy_for_force(level, two_handed, attack, damage):
    stage = in_stance(level, two_handed=two_handed)
    blow = stage.do("a", "attack", [80, 1], target="b")
    assert (blow.one(e.Hit).roll.total, stage["b"].lethal) == (80 + 30 + attack, 1 + damage)


def test_a_stance_lowers_the_maximum_and_what_is_cut_off_stays_lost():
    stage = in_stance()
    assert (stage["a"].stamina, stage["a"].max_stamina, stage["a"].ap) == (14, 14, 2)
    stage.do("a", "release", technique="power-strikes")
    assert (stage["a"].stamina, stage["a"].max_stamina, stage["a"].ap) == (14, 20, 2)
    assert stat(stage, "a", "damage") == 0


def test_a_stance_spends_no_stamina():
    stage = staged(adept("a", "x", 0, "Power Strikes"), B)
    stage.rule("adjust", fighter="a", value="stamina", to=1)
    stage.do("a", "initiate", technique="Power Strikes", level=3)
    assert stage["a"].stamina == 1


def test_the_maximum_may_reach_0_but_not_pass_it():
    assert in_stance(max_stamina=6)["a"].max_stamina == 0
    stage = staged(adept("a", "x", 0, "Power Strikes", max_stamina=5), B)
    refusal = stage.refused("a", "initiate", technique="Power Strikes", level=3)
    assert why(refusal) == ("no-stamina", "stance.clamp")


def test_a_stance_is_limited_by_the_initiator_level():
    stage = staged(adept("a", "x", 0, "Power Strikes"), B)
    refusal = stage.refused("a", "initiate", technique="Power Strikes", level=7)
    assert why(refusal) == ("level-too-high", "initiator.level-limit")


def test_each_stance_needs_a_slot_and_none_is_held_twice():
    refusal = in_stance().refused("a", "initiate", technique="Close Ranks")
    assert why(refusal) == ("no-slot", "concentration.limits")
    stage = in_stance(concentration_slots=2)
    assert stage.refused("a", "initiate", technique="Power Strikes").code == "already-sustained"
    assert stage.refused("a", "release", technique="Close Ranks").code == "not-sustained"
    stage.do("a", "initiate", technique="Close Ranks")
    assert stage["a"].max_stamina == 12


def test_only_stances_are_started_before_the_fight_and_they_take_no_ap():
    sheet = adept("a", "x", 0, "Power Strikes", "Close Ranks", "Brace", concentration_slots=2)
    stage = preparing(sheet, B)
    assert why(stage.refused("a", "initiate", technique="Brace"))[1] == "stance.prepared"
    stage.do("a", "initiate", technique="Power Strikes")
    stage.do("a", "initiate", [90, 10], technique="Close Ranks")
    assert (stage.asked, stage["a"].ap) == (("a", "declare"), 3)


def test_damage_does_not_end_a_stance_but_going_down_does():
    stage = in_stance(3, FRIEND, hit_points=7)
    for ends in (False, True):
        pass_to(stage, "b")
        assert bool(stage.do("b", "attack", [51, 6], target="a").of(e.Released)) == ends


@pytest.mark.parametrize("how", ["yield", "flee", "leave", "apply"])
def test_an_aura_ends_however_its_initiator_stops_standing(how):
    stage = staged(adept("a", "x", 0, "Close Ranks"), B, FRIEND)
    stage.do("a", "initiate", technique="Close Ranks")
    pass_to(stage, "a")
    assert stat(stage, "friend", "guard") == 5
    if how in ("yield", "flee"):
        stage.do("a", how)
    else:
        stage.rule(how, fighter="a", **({"condition": "dead"} if how == "apply" else {}))
    assert stat(stage, "friend", "guard") == 0


def test_an_aura_moves_with_its_initiator_and_covers_allies_inside_it():
    stage = staged(adept("a", "x", -2, "Close Ranks"), B, FRIEND)
    stage.do("a", "initiate", technique="Close Ranks", level=3)
    assert [stat(stage, who, "guard") for who in ("a", "friend", "b")] == [10, 0, 0]
    stage.do("a", "move", path=[[-1, 0], [0, 0]])
    assert [stat(stage, who, "guard") for who in ("a", "friend", "b")] == [10, 10, 0]
    stage.default()
    blow = stage.do("b", "attack", [60], target="friend")
    assert (blow.one(e.Missed).roll.target, "area.stance-aura" in blow.cited) == (60, True)


def test_of_two_auras_of_one_stance_only_the_higher_counts():
    stage = staged(adept("a", "x", 0, "Close Ranks"), adept("c", "x", -1, "Close Ranks"), B)
    stage.do("a", "initiate", technique="Close Ranks", level=3)
    stage.default()
    stage.do("c", "initiate", technique="Close Ranks", level=1)
    assert (stat(stage, "a", "guard"), stat(stage, "c", "guard")) == (10, 10)


def test_any_sustained_technique_fills_a_slot_but_is_paid_for_in_stamina():
    curse = technique(duration="sustained", effects=[effect("modify", -10, stat="attack")])
    stage = staged(adept("a", "x", 0, "Trick", "Power Strikes"), B, technique=[curse])
    stage.do("a", "initiate", technique="Trick", level=2)
    pass_to(stage, "a")
    assert (stage["a"].stamina, stage["a"].max_stamina, stat(stage, "b", "attack")) == (18, 20, -10)
    assert stage.refused("a", "initiate", technique="Power Strikes").code == "no-slot"
    stage.do("a", "release", technique="Trick")
    assert (stage["a"].max_stamina, stat(stage, "b", "attack")) == (20, 0)
