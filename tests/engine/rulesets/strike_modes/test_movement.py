"""Reach, zones, paths, the charge and being prone."""

import pytest
from tables.strike_modes import (
    ADA,
    BARE,
    BO,
    CY,
    DI,
    FUMBLE,
    HIT,
    KNIFE,
    MISS,
    SPEAR,
    STUMBLE,
    at,
    attack_eml,
    attack_test,
    counter,
    defence_eml,
    exchange,
    hurt,
    stage,
    until,
)

from affray.engine.rulesets.strike_modes import events as e


@pytest.mark.parametrize(("body_reach", "reach"), [(0, 5), (3, 8)])
def test_a_modes_reach_is_its_length_and_the_bodys(body_reach, reach):
    ada = ADA | {"body_reach": body_reach}
    assert attack_eml(stage(ada, BO | at(reach, -reach))) == 50
    refusal = stage(ada, BO | at(reach + 1)).refused("ada", "attack", target="bo", mode="cut")
    assert refusal.rules == ("reach.mode",)


def test_a_spear_engages_a_knife_that_cannot_answer():
    fight = stage(ADA | SPEAR, BO | KNIFE | at(7))
    assert (fight["ada"].zone, fight["bo"].zone) == (7, 3)
    fight.do("ada", "attack", target="bo", mode="thrust")
    assert fight.refused("bo", "counterstrike", **counter("stab")).code == "out-of-reach"
    assert fight.verbs == {"block", "limb-block", "dodge", "ignore"}


def test_bare_limbs_give_a_zone_but_unusable_ones_do_not():
    legs = {"injuries": [hurt("right-leg", 4), hurt("left-leg", 4)]}
    fight = stage(ADA | BARE, BO | BARE | legs)
    assert (fight["ada"].zone, fight["bo"].zone) == (2, 1)


def test_a_path_closes_both_gaps_and_stops_on_entering_a_zone():
    moved = stage(ADA, BO | SPEAR | at(20, 3)).do("ada", "move", destination=[40, 3]).one(e.Moved)
    assert (moved.to, moved.feet, moved.halt) == ((13, 3), 13, "zone")


@pytest.mark.parametrize(
    ("state", "rule"),
    [
        ({"prone": True}, "reach.prone-no-zone"),
        ({"shock_state": "stunned"}, "reach.disabled-no-zone"),
        ({"restrained": True}, "reach.disabled-no-zone"),
    ],
)
def test_one_steps_past_the_prone_the_stunned_and_the_restrained(state, rule):
    fight = stage(ADA, BO | at(20) | state, CY)
    assert rule in fight.do("ada", "move", destination=[40, 0]).cited
    assert fight["ada"].at == (40, 0)


def test_a_path_that_ends_on_fighters_even_dead_ones_backs_up():
    fight = stage(ADA, BO | at(9) | {"shock_state": "dead"}, CY, DI | at(10))
    fight.do("ada", "move", destination=[10, 0])
    assert fight["ada"].at == (8, 0)
    assert (
        "move.occupied"
        in fight.refused("referee", "place", fighter="ada", at=[9, 0], reason="a").rules
    )


def test_one_who_has_yielded_is_in_nobodys_way():
    fight = until(stage(ADA, BO | at(9), CY), "bo")
    fight.do("bo", "yield")
    until(fight, "ada").do("ada", "move", destination=[9, 0])
    assert fight["ada"].at == (9, 0)


@pytest.mark.parametrize(
    ("sheet", "gap", "feet"),
    [
        ({}, 90, 50),
        ({"fatigue": 15}, 90, 35),
        ({"fatigue": 15, "shock_state": "stunned"}, 90, 17),
        ({"fatigue": 15}, 5, 17),
    ],
)
def test_move_is_cut_by_fatigue_and_halved_by_a_stun_or_a_threat(sheet, gap, feet):
    fight = stage(ADA | sheet, BO | at(gap))
    assert fight.refused("ada", "move", destination=[-feet - 1, 0]).code == "too-far"
    fight.do("ada", "move", [98] if "shock_state" in sheet else [], destination=[-feet, 0])
    assert (fight["ada"].at, fight.asked) == ((-feet, 0), ("bo", "action"))


def test_there_is_no_moving_to_where_one_is_or_off_the_map():
    fight = stage(ADA | at(100_000), BO)
    assert fight.refused("ada", "move", destination=[100_000, 0]).code == "no-change"
    assert all(
        abs(c.destination[0]) <= 100_000 for c in fight.fight.prompts[0].choices if c.do == "move"
    )


@pytest.mark.parametrize("state", [{"injuries": [hurt("left-leg", 4)]}, {"prone": True}])
def test_the_lame_and_the_prone_do_not_move_charge_or_flee(state):
    fight = stage(ADA | state, BO | at(20))
    code = "prone" if "prone" in state else "lame"
    assert fight.refused("ada", "move", destination=[1, 0]).code == code
    assert fight.refused("ada", "charge", target="bo", mode="cut").code == code
    assert fight.refused("ada", "flee").code == code


def test_standing_needs_two_legs_and_being_down():
    lame = {"prone": True, "injuries": [hurt("left-leg", 4)]}
    assert stage(ADA | lame, BO).refused("ada", "stand").code == "lame"
    assert stage().refused("ada", "stand").code == "not-prone"


@pytest.mark.parametrize(("gap", "feet"), [(90, 37), (5, 18)])
def test_what_standing_leaves_of_move_can_be_walked(gap, feet):
    fight = stage(ADA | {"prone": True}, BO | at(gap))
    assert fight.refused("ada", "stand", destination=[-feet - 1, 0]).code == "too-far"
    fight.do("ada", "stand", destination=[-feet, 0])
    assert (fight["ada"].at, fight["ada"].prone) == ((-feet, 0), False)


def test_the_prone_attack_and_defend_at_minus_20():
    prone = {"prone": True}
    assert attack_eml(stage(ADA | prone, BO)) == 30
    assert defence_eml(stage(ADA, BO | prone), "dodge") == 30


def test_fleeing_is_free_outside_every_zone():
    fight = stage(ADA | SPEAR, BO | at(6))
    fight.do("ada", "flee")
    assert (fight["ada"].out, fight.fight.winner) == ("fled", "blue")


@pytest.mark.parametrize(("roll", "out"), [(49, "fled"), (51, None), (FUMBLE, None)])
def test_fleeing_from_inside_a_zone_takes_a_dodge_test(roll, out):
    fight = stage(ADA, BO, DI)
    fight.do("ada", "flee", [roll])
    assert (fight["ada"].out, fight.asked) == (out, ("bo", "action"))


@pytest.mark.parametrize(
    ("others", "step", "eml"),
    [(0, 10, 50), (1, 10, 40), (3, 10, 20), (4, 10, 20), (4, 5, 35), (4, 0, 50)],
)
def test_each_threat_past_the_first_costs_a_step_up_to_three(others, step, eml):
    mob = [CY | {"id": f"cy{n}", "initiative": n} | at(n - 2, 2) for n in range(others)]
    assert attack_eml(stage(ADA, BO, *mob, CY | at(3), outnumbered_step=step)) == eml


def charge(fight, dice, defence="block", answer=None):
    return exchange(fight, dice, defence, answer, verb="charge", mode="stab")


def knife_and_spear(gap=30, *others, **options):
    return stage(ADA | KNIFE, BO | SPEAR | at(gap), *others, **options)


def test_a_charge_goes_through_the_targets_zone_and_has_no_bonus():
    fight = knife_and_spear(53)
    assert attack_test(charge(fight, [MISS, MISS])).roll.target == 50
    assert fight["ada"].at == (50, 0)


@pytest.mark.parametrize(
    ("gap", "others", "code"),
    [
        (3, [], "in-reach"),
        (54, [], "too-far"),
        (30, [CY | at(15, 2)], "stopped-short"),
        (30, [DI | at(27)], "stopped-short"),
    ],
)
def test_a_charge_that_is_needless_or_would_fall_short_is_refused(gap, others, code):
    refusal = knife_and_spear(gap, *others).refused("ada", "charge", target="bo", mode="stab")
    assert (refusal.code, refusal.rules[0]) == (code, "charge.close")


def test_another_zone_that_begins_where_the_charge_ends_does_not_stop_it():
    fight = knife_and_spear(30, CY | at(29, 2))
    assert attack_test(charge(fight, [MISS, MISS])).roll.target == 40


@pytest.mark.parametrize(
    ("gap", "others", "x"), [(30, [], 23), (30, [DI | at(23)], 24), (6, [], 0)]
)
def test_a_losing_charger_goes_back_to_the_first_free_point_in_the_zone(gap, others, x):
    fight = knife_and_spear(gap, *others)
    charge(fight, [MISS, HIT])
    assert fight["ada"].at == (x, 0)


@pytest.mark.parametrize(
    ("dice", "options"),
    [([HIT, HIT, HIT], {}), ([STUMBLE, HIT, MISS], {}), ([MISS, HIT], {"charge_held_off": False})],
)
def test_a_charger_is_not_held_off_by_a_tie_when_prone_or_without_the_option(dice, options):
    fight = knife_and_spear(**options)
    charge(fight, dice)
    assert fight["ada"].at == (27, 0)


def test_equal_reach_holds_nobody_off():
    fight = stage(ADA | KNIFE, BO | KNIFE | at(30))
    assert not charge(fight, [MISS, HIT]).of(e.HeldOff)


def test_a_charger_who_is_held_is_not_held_off():
    fight = stage(ADA | BARE, BO | at(30))
    hold = counter("hold", limb="left-leg")
    exchange(fight, [MISS, HIT, 6, 1, 6, 1], "counterstrike", hold, verb="charge", mode="punch")
    assert (fight["ada"].at, fight["ada"].held) == ((29, 0), ("left-leg",))
