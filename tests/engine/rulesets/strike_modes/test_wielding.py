"""What the arms hold, the off hand, impairment and fatigue."""

import pytest
from tables.strike_modes import (
    ADA,
    BARE,
    BO,
    BOTH,
    CY,
    FUMBLE,
    HIT,
    LEFT,
    MISS,
    RIGHT,
    SPEAR,
    at,
    attack_eml,
    attack_test,
    counter,
    defence_eml,
    defence_test,
    exchange,
    holding,
    hurt,
    stage,
    until,
)

from affray.engine.rulesets.strike_modes import events as e


def grips(fighter):
    return sorted((item.name, list(item.arms)) for item in fighter.items)


@pytest.mark.parametrize("arms", [[], RIGHT])
def test_a_greatsword_needs_both_arms_on_it(arms):
    fight = stage(ADA | {"items": [holding("greatsword", arms)]}, BO)
    assert "wield.parts" in fight.refused("ada", "attack", target="bo", mode="cut").rules


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"mode": "cutt"}, "unknown-mode"),
        ({"mode": "cut", "item": "mace"}, "no-such-item"),
        ({"mode": "cut", "limbs": LEFT}, "not-wielded"),
        ({"mode": "punch", "limbs": RIGHT}, "arm-full"),
        ({"mode": "kick", "limbs": LEFT}, "wrong-limbs"),
        ({"mode": "kick", "aim": "head"}, "bad-aim"),
        ({"mode": "press", "aim": "head"}, "bad-aim"),
        ({"mode": "cut", "limb": "left-leg"}, "bad-limb"),
        ({"mode": "take", "limb": "left-arm"}, "nothing-to-take"),
    ],
)
def test_an_attack_that_makes_no_sense_is_refused(arguments, code):
    assert stage().refused("ada", "attack", target="bo", **arguments).code == code


def test_a_mode_is_refused_for_a_use_that_it_does_not_have():
    fight = stage(ADA, BO | SPEAR)
    fight.do("ada", "attack", target="bo", mode="cut")
    assert fight.refused("bo", "block", mode="sweep").rules == ("attack.melee-test",)


def test_a_mace_attacks_at_0_and_blocks_and_counters_at_minus_5():
    mace = {"items": [holding("mace")]}
    assert attack_eml(stage(ADA | mace, BO), mode="crush") == 50
    assert defence_eml(stage(ADA, BO | mace), "block") == 45
    assert defence_eml(stage(ADA, BO | mace), "counterstrike", counter("crush")) == 45


@pytest.mark.parametrize(
    ("side", "arms", "eml", "impact"),
    [
        ("right", LEFT, 40, 3),
        ("left", RIGHT, 40, 3),
        ("left", LEFT, 50, 4),
        ("right", BOTH, 50, 4),
        ("none", LEFT, 50, 4),
    ],
)
def test_the_off_hand_alone_costs_10_and_a_point_of_impact(side, arms, eml, impact):
    fight = stage(ADA | {"favoured_side": side, "items": [holding("broadsword", arms)]}, BO)
    happened = exchange(fight, [HIT, 2, 1, 4, 1])
    assert (attack_test(happened).roll.target, happened.one(e.Injured).impact) == (eml, impact)


def test_the_off_side_hinders_a_kick_and_a_counterstrike_but_no_block():
    assert attack_eml(stage(), mode="kick", limbs=["left-leg"]) == 40
    bo = BO | {"items": [holding("broadsword", LEFT)]}
    assert defence_eml(stage(ADA, bo), "counterstrike", counter()) == 40
    assert defence_eml(stage(ADA, bo), "block") == 50


def test_limbs_say_which_of_two_daggers_is_meant():
    ada = ADA | {"items": [holding("dagger", LEFT), holding("dagger")]}
    assert attack_eml(stage(ada, BO), mode="stab") == 50
    assert attack_eml(stage(ada, BO), mode="stab", limbs=LEFT) == 40
    fight = stage(ada, BO)
    fight.do("ada", "drop", item="dagger", arm="left-arm")
    assert grips(fight["ada"]) == [("dagger", RIGHT)]


@pytest.mark.parametrize(
    ("injuries", "eml"),
    [
        ([("right-arm", 1)], 50),
        ([("right-arm", 2)], 40),
        ([("right-arm", 3), ("right-arm", 3)], 40),
        ([("left-arm", 5), ("head", 3), ("right-leg", 3)], 50),
    ],
)
def test_only_the_worst_injury_to_the_arms_in_use_impairs_an_attack(injuries, eml):
    assert attack_eml(stage(ADA | {"injuries": [hurt(*each) for each in injuries]}, BO)) == eml


def test_two_hurt_arms_on_one_weapon_cost_10_and_not_20():
    ada = ADA | SPEAR | {"injuries": [hurt("right-arm", 2), hurt("left-arm", 3)]}
    assert attack_eml(stage(ada, BO), mode="thrust") == 40


def test_a_body_mode_or_limb_block_with_an_unusable_part_fails_with_no_roll_or_mishap():
    maimed = {"injuries": [hurt("left-arm", 4)]}
    fight = stage(ADA | maimed, BO | maimed)
    happened = exchange(fight, [], "limb-block", {"limb": "left-arm"}, mode="punch")
    assert [(t.roll, t.level, t.mishap) for t in happened.of(e.AttackTested)] == [
        (None, -1, None)
    ] * 2


@pytest.mark.parametrize(
    ("part", "eml"), [("head", 40), ("torso", 40), ("left-leg", 40), ("left-arm", 50)]
)
def test_a_dodge_is_impaired_by_all_but_the_arms(part, eml):
    assert defence_eml(stage(ADA, BO | {"injuries": [hurt(part, 2)]}), "dodge") == eml


def test_a_dodge_with_an_unusable_torso_fails_with_no_roll():
    dodge = defence_test(
        exchange(stage(ADA, BO | {"injuries": [hurt("torso", 4)]}), [MISS], "dodge")
    )
    assert (dodge.roll, dodge.level, dodge.rules) == (None, -1, ("impair.dodge",))


def test_fatigue_comes_off_every_test_and_is_all_that_touches_grip_and_footing():
    tired = {"fatigue": 7}
    fight = stage(ADA | tired | {"prone": True}, BO | tired)
    happened = exchange(fight, [FUMBLE, FUMBLE, HIT, HIT], "dodge")
    assert [check.roll.target for check in happened.of(e.Check)] == [23, 43, 43, 43]


def test_readying_takes_the_turn_and_stows_what_the_arms_held():
    items = [holding("dagger"), holding("roundshield", LEFT), {"name": "greatsword"}]
    fight = stage(ADA | {"items": items}, BO)
    fight.do("ada", "ready", item="greatsword")
    assert grips(fight["ada"]) == [("dagger", []), ("greatsword", BOTH), ("roundshield", [])]
    assert fight.asked == ("bo", "action")


def test_readying_can_change_a_grip():
    fight = stage()
    assert fight.refused("ada", "ready", item="broadsword", arms=RIGHT).code == "no-change"
    fight.do("ada", "ready", item="broadsword", arms=BOTH[::-1])
    assert grips(fight["ada"]) == [("broadsword", BOTH)]


def test_a_stowed_twin_is_readied_before_the_one_in_the_other_arm():
    fight = stage(ADA | {"items": [holding("dagger"), {"name": "dagger"}]}, BO)
    assert fight.do("ada", "ready", item="dagger", arms=LEFT).cited >= {"wield.which"}
    assert grips(fight["ada"]) == [("dagger", LEFT), ("dagger", RIGHT)]


def test_an_unusable_arm_readies_nothing():
    fight = stage(ADA | {"injuries": [hurt("left-arm", 4)]}, BO)
    assert fight.refused("ada", "ready", item="broadsword", arms=LEFT).code == "limb-unusable"


def test_dropping_is_free_and_anyone_within_5_feet_can_pick_the_item_up():
    fight = stage(ADA, BO | BARE | at(6), CY | at(5, 5))
    assert fight.refused("ada", "drop", item="mace").code == "no-such-item"
    fight.do("ada", "drop", item="broadsword")
    fight.do("ada", "pass")
    assert fight.refused("bo", "ready", item="broadsword").code == "no-such-item"
    until(fight, "cy").do("cy", "ready", item="broadsword")
    assert (grips(fight["cy"]), fight.state.ground) == ([("broadsword", RIGHT)], [])
