"""Ten whole exchanges between Aldis, Brenna and Corm."""

import pytest
from tables.strike_modes import (
    ALDIS,
    BRENNA,
    CORM,
    LEFT,
    at,
    attack_test,
    defence_test,
    stage,
    until,
)

from affray.engine.rulesets.strike_modes import events as e


def aldis_attacks(foe, mode="cut", **arguments):
    fight = until(stage(ALDIS, foe), "aldis")
    fight.do("aldis", "attack", target=foe["id"], mode=mode, **arguments)
    return fight


def test_a_tied_block_wards_the_cut_and_breaks_the_spear():
    fight = aldis_attacks(BRENNA)
    happened = fight.do("brenna", "block", [42, 17, 70], mode="thrust")
    assert happened.one(e.Decided).outcome == "tied"
    assert happened.one(e.BreakageTested).roll.target == 55
    assert (fight["brenna"].items, fight["brenna"].injuries, fight.state.ground) == ([], [], [])


def test_a_tied_dodge_loses_to_the_higher_roll_and_the_wound_stuns():
    fight = aldis_attacks(CORM, aim="torso")
    happened = fight.do("corm", "dodge", [48, 31, 2, 6, 4, 72])
    wound, shock = happened.one(e.Injured), happened.one(e.ShockTested)
    assert (wound.location, wound.impact, wound.level) == ("abdomen", 9, 2)
    assert (shock.index, shock.final_index, fight["corm"].shock) == (6, 7, "stunned")


def test_in_a_tied_counterstrike_both_blows_land():
    fight = stage(ALDIS, BRENNA)
    fight.do("brenna", "attack", target="aldis", mode="thrust", aim="torso")
    dice = [23, 61, 3, 2, 2, 68, 1, 1, 8, 6, 33]
    happened = fight.do("aldis", "counterstrike", dice, target="brenna", mode="cut", aim="arms")
    glance, shock = happened.one(e.Absorbed), happened.one(e.ShockTested)
    assert (glance.impact, glance.armour, glance.glancing) == (7, 5, True)
    assert (shock.index, shock.roll.target, fight["aldis"].shock) == (5, 70, "none")
    wound = happened.one(e.Injured)
    assert (wound.part, wound.location, wound.impact, wound.armour, wound.level) == (
        "right-arm",
        "forearm",
        11,
        4,
        2,
    )
    assert happened.one(e.GripTested).level == 1
    assert fight["brenna"].item_in("right-arm").name == "spear"


def test_a_tied_limb_block_takes_the_cut_on_the_hand():
    fight = aldis_attacks(CORM)
    happened = fight.do("corm", "limb-block", [12, 54, 10, 7, 40], limb="left-arm")
    wound, shock = happened.one(e.Injured), happened.one(e.ShockTested)
    assert (wound.part, wound.location, wound.impact, wound.level) == ("left-arm", "hand", 10, 3)
    assert (shock.index, shock.final_index, fight["corm"].shock) == (5, 4, "none")


def test_two_failures_have_no_winner_and_the_dodger_falls():
    fight = aldis_attacks(CORM)
    happened = fight.do("corm", "dodge", [77, 80, 88])
    assert happened.one(e.Decided).winner is None
    assert fight["corm"].prone


def corm_charges():
    fight = until(stage(BRENNA | at(0), CORM | at(30)), "corm")
    fight.do("corm", "charge", target="brenna", mode="press")
    assert fight["corm"].at == (1, 0)
    return fight


def test_a_charging_press_bowls_the_spear_over():
    fight = corm_charges()
    trial = fight.do("brenna", "block", [35, 83, 4, 3, 58]).one(e.TrialRolled)
    assert (trial.roll.total, trial.against.total) == (24, 14)
    brenna = fight["brenna"]
    assert (brenna.at, brenna.prone, brenna.shock) == ((-10, 0), True, "stunned")


def test_had_the_spear_won_the_knife_would_be_back_at_its_point():
    fight = corm_charges()
    fight.do("brenna", "block", [62, 21])
    assert fight["corm"].at == (7, 0)


def tripped_aldis():
    fight = until(stage(ALDIS, CORM), "corm")
    fight.do("corm", "attack", target="aldis", mode="trip", limbs=["right-leg"])
    assert fight.do("aldis", "dodge", [44, 67, 5, 2]).one(e.TrialRolled).margin == 5
    assert (fight["aldis"].at, fight["aldis"].prone) == ((-5, 0), True)
    return fight


@pytest.mark.parametrize(("item", "eml"), [("roundshield", 55), ("broadsword", 45)])
def test_a_tripped_fighter_is_out_of_reach_and_blocks_from_the_ground(item, eml):
    fight = until(tripped_aldis(), "corm")
    assert fight.refused("corm", "attack", target="aldis", mode="stab").code == "out-of-reach"
    fight.do("corm", "charge", target="aldis", mode="stab")
    assert defence_test(fight.do("aldis", "block", [98, 98], item=item)).roll.target == eml


def test_a_tripped_fighter_stands_for_13_of_50_feet():
    assert tripped_aldis().do("aldis", "stand").one(e.StoodUp).cost == 13


def test_an_off_hand_hold_costs_a_turn_and_is_broken_on_a_tie():
    fight = until(stage(ALDIS, CORM), "corm")
    fight.do("corm", "attack", target="aldis", mode="hold", limbs=LEFT, limb="right-arm")
    happened = fight.do("aldis", "block", [20, 81, 3, 4, 2, 1], mode="bash")
    assert attack_test(happened).roll.target == 45
    totals = [(trial.roll.total, trial.against.total) for trial in happened.of(e.TrialRolled)]
    assert totals == [(19, 18), (15, 15)]
    assert happened.one(e.TurnLost).who == "aldis"
    assert (fight.state.holds, fight.asked) == ({}, ("corm", "action"))


def test_a_countering_take_wins_the_broadsword():
    fight = aldis_attacks(CORM, "press")
    take = {"target": "aldis", "mode": "take", "limbs": LEFT, "limb": "right-arm"}
    trial = fight.do("corm", "counterstrike", [73, 38, 6, 2], **take).one(e.TrialRolled)
    assert (trial.roll.total, trial.against.total) == (19, 16)
    assert fight["corm"].item_in("left-arm").name == "broadsword"
    assert [item.name for item in fight["aldis"].items] == ["roundshield"]


def test_a_cut_at_the_unconscious_is_a_critical_success_and_kills():
    fight = stage(ALDIS, BRENNA | {"shock_state": "unconscious"}, CORM | at(50))
    happened = fight.do("aldis", "attack", [90, 1, 95], target="brenna", mode="cut", aim="head")
    wound = happened.one(e.Injured)
    assert (wound.location, wound.impact, wound.level) == ("neck", 11, 3)
    assert fight["brenna"].out == "dead"
