"""Counters, and what happens when a fighter goes in the middle of one."""

import pytest
from tables.techniques import adept, effect, fighter, pass_to, staged, stat, technique, why

from affray.engine.rulesets.techniques import events as e

A, FAR = fighter("a", "x", 0), fighter("far", "x", 9)


def counter(trigger, **fields):
    return technique(type="counter", trigger=trigger, casting_time=0, **fields)


def test_deflect_comes_before_the_roll_and_lasts_for_that_roll():
    stage = staged(A, adept("b", "y", 1, "Deflect"))
    stage.do("a", "attack", target="b")
    assert stage.asked == ("b", "counter")
    happened = stage.do("b", "counter", [75], technique="Deflect", level=3)
    assert happened.one(e.Missed).roll.target == 50 + 15 + 10
    assert (stage["b"].stamina, stat(stage, "b", "guard")) == (17, 0)
    assert stage.asked == ("a", "declare")


def test_there_is_one_counter_until_ones_own_phase_starts_and_declining_keeps_it():
    stage = staged(A, adept("b", "y", 1, "Deflect"), options={"attack_cost": 1})
    stage.do("a", "attack", target="b")
    stage.default([1])
    stage.do("a", "attack", target="b")
    stage.do("b", "counter", [1], technique="Deflect")
    assert why(stage.refused("b", "counter", technique="Deflect")) == ("no-counter", "counter.once")
    assert not stage.do("a", "attack", [1], target="b").of(e.Triggered)
    assert (stage["b"].ap, stage["b"].counters) == (3, 1)


def test_nobody_is_asked_who_could_not_pay():
    stage = staged(A, adept("b", "y", 1, "Deflect", max_stamina=0))
    assert not stage.do("a", "attack", [1], target="b").of(e.Triggered)
    assert stage.refused("b", "counter", technique="Deflect").code == "no-trigger"


def test_riposte_answers_a_miss_and_cannot_itself_be_countered():
    stage = staged(adept("a", "x", 0, "Deflect"), adept("b", "y", 1, "Riposte", "Deflect"))
    stage.do("a", "attack", target="b")
    refusal = stage.refused("b", "counter", technique="Riposte")
    assert why(refusal) == ("wrong-trigger", "counter.triggers")
    stage.do("b", "decline", [20])
    stage.do("b", "counter", [21, 4], technique="Riposte", non_lethal=True)
    assert (stage["a"].non_lethal, stage.asked) == (4, ("a", "declare"))


def test_a_hit_gives_no_riposte():
    stage = staged(A, adept("b", "y", 1, "Riposte"))
    assert not stage.do("a", "attack", [51, 1], target="b").of(e.Triggered)


def test_a_foe_felled_by_a_counter_loses_the_rest_of_its_action():
    cleaver = adept("a", "x", 0, "Cleave", hit_points=4)
    stage = staged(cleaver, adept("b", "y", 1, "Riposte"), fighter("c", "y", 1, 1), FAR)
    stage.do("a", "initiate", [1], technique="Cleave")
    happened = stage.do("b", "counter", [21, 4], technique="Riposte")
    assert happened.of(e.Resolved)[-1].cut_short
    assert stage.asked == ("b", "declare")


def test_an_instant_counter_ends_with_its_own_roll_and_effects_not_with_the_technique():
    hex_ = counter("attacked", effects=[effect("modify", -3, stat="damage")])
    fighters = adept("a", "x", 0, "Cleave"), adept("b", "y", 1, "Trick"), fighter("c", "y", 1, 1)
    stage = staged(*fighters, technique=[hex_])
    stage.do("a", "initiate", technique="Cleave")
    stage.do("b", "counter", [50, 6, 50, 6], technique="Trick")
    assert (stage["b"].lethal, stage["c"].lethal) == (3, 6)


def test_an_instant_counter_to_a_technique_lasts_through_all_of_it():
    hex_ = counter("foe-initiates", effects=[effect("modify", -3, stat="damage")])
    fighters = adept("a", "x", 0, "Cleave"), adept("b", "y", 1, "Trick"), fighter("c", "y", 1, 1)
    stage = staged(*fighters, technique=[hex_])
    stage.do("a", "initiate", technique="Cleave")
    stage.do("b", "counter", [50, 6, 50, 6], technique="Trick")
    assert (stage["b"].lethal, stage["c"].lethal, stat(stage, "a", "damage")) == (3, 3, 0)


@pytest.mark.parametrize(("die", "dr"), [(41, 0), (40, 4)])
def test_spoil_negates_on_the_higher_check_and_the_price_stays_paid(die, dr):
    stage = staged(adept("a", "x", 0, "Brace"), adept("b", "y", 1, "Spoil"))
    stage.do("a", "initiate", technique="Brace", level=3)
    stage.do("b", "counter", [die, 40], technique="Spoil")
    assert (stat(stage, "a", "dr"), stage["a"].stamina, stage["a"].ap) == (dr, 17, 2)


def test_a_negated_stance_never_starts():
    stage = staged(adept("a", "x", 0, "Power Strikes"), adept("b", "y", 1, "Spoil"))
    stage.do("a", "initiate", technique="Power Strikes")
    stage.do("b", "counter", [90, 10], technique="Spoil")
    assert (stage["a"].sustained, stage["a"].max_stamina) == ({}, 20)


def test_foes_may_answer_in_initiative_order_until_one_negates():
    foes = [adept(who, "y", 1, "Spoil", y=y) for y, who in enumerate("bcd", -1)]
    foes[1]["agility"] = 8  # which puts c before b
    stage = staged(adept("a", "x", 0, "Brace"), *foes, adept("friend", "x", -1, "Spoil"))
    stage.do("a", "initiate", technique="Brace")
    stage.do("c", "counter", [10, 90], technique="Spoil")
    stage.do("b", "counter", [90, 10], technique="Spoil")
    assert stage.asked == ("a", "declare")


def test_a_single_counter_needs_the_foe_in_range():
    stage = staged(adept("a", "x", 0, "Brace"), adept("b", "y", 2, "Spoil"))
    stage.do("a", "initiate", technique="Brace")
    assert stage.refused("b", "counter", technique="Spoil", level=4).code == "out-of-range"
    assert [c.level for c in stage.fight.prompts[0].choices if c.do == "counter"] == [5, 6]


def test_a_counter_that_lasts_a_round_ends_when_its_users_place_comes_up():
    trip = counter(
        "missed", duration="rounds", rounds=1, effects=[effect("condition", condition="rooted")]
    )
    stage = staged(A, adept("b", "y", 1, "Trick"), technique=[trip])
    stage.do("a", "attack", [1], target="b")
    stage.do("b", "counter", technique="Trick")
    assert stage.refused("a", "move", path=[[0, 1]]).code == "rooted"
    assert pass_to(stage, "b").of(e.Expired)


def mid_cleave():
    """b is asked to Deflect the first of two attacks; the second is for c."""
    fighters = adept("a", "x", 0, "Cleave"), adept("b", "y", 1, "Deflect"), fighter("c", "y", 1, 1)
    stage = staged(*fighters, FAR)
    stage.do("a", "initiate", technique="Cleave")
    return stage


def test_a_target_who_yields_is_passed_over_and_the_rest_goes_on():
    happened = mid_cleave().do("b", "yield", [1])
    assert (happened.one(e.Skipped).target, happened.one(e.Missed).target) == ("b", "c")


def test_an_attacker_taken_out_in_mid_exchange_rolls_nothing():
    stage = mid_cleave()
    assert stage.rule("leave", fighter="a").one(e.Declined).too_late
    assert (stage.asked, stage["b"].stamina) == (("b", "declare"), 20)


def test_a_target_put_out_of_reach_is_passed_over():
    stage = mid_cleave()
    stage.rule("place", fighter="c", at=[5, 5])
    assert stage.default([1]).one(e.Skipped).rules == ("action.broken-off",)


def test_a_join_in_mid_exchange_leaves_the_question_standing():
    stage = mid_cleave()
    stage.rule("join", [99], fighter=fighter("late", "y", 0, 1))
    assert stage.asked == ("b", "counter")
    assert [miss.target for miss in stage.default([1, 1]).of(e.Missed)] == ["b", "c"]
