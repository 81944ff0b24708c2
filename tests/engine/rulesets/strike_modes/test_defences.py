"""The test, the five defences, advantages and mishaps."""

import pytest
from tables.strike_modes import (
    ADA,
    BO,
    CRIT,
    CY,
    DI,
    FUMBLE,
    HIT,
    LEFT,
    MISS,
    STUMBLE,
    at,
    attack_test,
    club,
    counter,
    defence_eml,
    defence_test,
    exchange,
    holding,
    hurt,
    stage,
)

from affray.engine.rulesets.strike_modes import events as e

SCRATCH = [2, 1, 4, 1]  # the right upper arm, and 1 on the impact die: no shock test


@pytest.mark.parametrize(
    ("melee", "roll", "eml", "level"),
    [
        (52, 52, 52, 1),
        (52, 53, 52, 0),
        (50, 50, 50, 2),
        (50, 55, 50, -1),
        (150, 95, 95, 2),
        (150, 97, 95, 0),
        (150, 100, 95, -1),
        (0, 4, 5, 1),
        (0, 5, 5, 2),
        (0, 6, 5, 0),
    ],
)
def test_the_four_levels_and_the_limits_of_5_and_95(melee, roll, eml, level):
    fight = stage(ADA | club(0) | {"melee": melee}, BO)
    after = [6, 1] if level > 0 else [HIT] if level < 0 else []
    test = attack_test(exchange(fight, [roll, *after]))
    assert (test.roll.target, test.level) == (eml, level)


@pytest.mark.parametrize(
    ("attack", "block", "mishap", "impact"),
    [(HIT, MISS, [], 4), (CRIT, HIT, [], 4), (CRIT, MISS, [], 9), (CRIT, FUMBLE, [HIT], 14)],
)
def test_each_star_past_the_first_adds_the_modes_ta_to_impact(attack, block, mishap, impact):
    happened = exchange(stage(), [attack, block, 2, 2, 4, 1, *mishap], "block")
    assert happened.one(e.Injured).impact == impact


@pytest.mark.parametrize(("attack", "block"), [(MISS, HIT), (HIT, CRIT), (MISS, MISS)])
def test_a_block_that_wins_or_a_failed_attack_checks_no_breakage(attack, block):
    happened = exchange(stage(), [attack, block], "block")
    assert not happened.of(e.Landed) + happened.of(e.BreakageTested)


def test_a_failed_attack_does_not_land_even_on_a_worse_failure():
    assert exchange(stage(), [MISS, FUMBLE, HIT], "block").one(e.Decided).outcome == "both-failed"


@pytest.mark.parametrize(
    ("option", "dice", "breaks"),
    [
        ("cf", [61], False),
        ("CF", [65], True),
        ("any failure", [61], True),
        ("any-failure", [60], False),
        ("never", [], False),
    ],
)
def test_a_tied_block_tests_five_times_durability_with_no_modifier(option, dice, breaks):
    fight = stage(ADA, BO | {"fatigue": 10}, breakage=option)
    exchange(fight, [HIT, HIT, *dice], "block")
    assert (not fight["bo"].items) == breaks


def test_a_shield_helps_only_its_own_block():
    bo = BO | {"items": [holding("broadsword"), holding("roundshield", LEFT)]}
    assert defence_eml(stage(ADA, bo), "block", {"mode": "bash"}) == 60
    assert defence_eml(stage(ADA, bo), "block", {"mode": "cut"}) == 50
    assert defence_eml(stage(ADA, bo), "dodge") == 50


@pytest.mark.parametrize(
    ("items", "default"),
    [
        ([holding("broadsword"), holding("roundshield", LEFT)], ("block", "bash")),
        ([holding("broadsword"), holding("dagger", LEFT)], ("block", "cut")),
        ([], ("dodge", None)),
    ],
)
def test_the_default_is_the_first_best_block_or_else_a_dodge(items, default):
    fight = stage(ADA, BO | {"items": items})
    fight.do("ada", "attack", target="bo", mode="cut")
    taken = fight.fight.prompts[0].default.as_dict()
    assert (taken["do"], taken.get("mode")) == default


def test_bare_hands_cannot_block_and_a_full_arm_cannot_limb_block():
    fight = stage(ADA, BO | {"items": [holding("greatsword")]})
    fight.do("ada", "attack", target="bo", mode="cut")
    assert fight.refused("bo", "block").code == "nothing-to-block-with"
    assert fight.refused("bo", "limb-block", limb="right-arm").code == "arm-full"


@pytest.mark.parametrize(
    ("attack", "arm", "leg"),
    [
        ({}, 50, 30),
        ({"aim": "head"}, 50, 30),
        ({"aim": "legs"}, 30, 50),
        ({"mode": "kick", "aim": "torso"}, 30, 50),
        ({"mode": "trip"}, 30, 50),
    ],
)
def test_an_arm_is_awkward_against_low_attacks_and_a_leg_against_the_rest(attack, arm, leg):
    assert defence_eml(stage(), "limb-block", {"limb": "left-arm"}, **attack) == arm
    assert defence_eml(stage(), "limb-block", {"limb": "left-leg"}, **attack) == leg


def test_a_limb_block_wards_at_a_higher_level_and_is_an_ordinary_hit_at_a_lower():
    arm = {"limb": "left-arm"}
    assert not exchange(stage(), [HIT, CRIT], "limb-block", arm).of(e.Landed)
    wound = exchange(stage(), [CRIT, HIT, *SCRATCH], "limb-block", arm).one(e.Injured)
    assert (wound.part, wound.impact) == ("right-arm", 4)


@pytest.mark.parametrize(
    ("attack", "answer", "struck"),
    [
        (HIT, MISS, ["bo"]),
        (CRIT, HIT, ["bo", "ada"]),
        (HIT, HIT, ["bo", "ada"]),
        (HIT, CRIT, ["ada"]),
        (MISS, HIT, ["ada"]),
        (MISS, MISS, []),
    ],
)
def test_a_successful_counterstrike_always_lands(attack, answer, struck):
    happened = exchange(
        stage(), [attack, answer, *SCRATCH * len(struck)], "counterstrike", counter()
    )
    assert [wound.who for wound in happened.of(e.Injured)] == struck


def test_a_counterstrike_lands_though_the_first_blow_disarmed_it():
    fight = stage(ADA | club(15), BO)
    happened = exchange(fight, [HIT, HIT, 2, 1, 4, HIT, *SCRATCH], "counterstrike", counter())
    assert (fight["bo"].items, happened.of(e.Injured)[1].impact) == ([], 4)


def test_a_winning_counterstrike_spends_its_advantage():
    happened = exchange(stage(), [MISS, CRIT, 2, 2, 4, 1], "counterstrike", counter())
    assert happened.one(e.Injured).impact == 9


def test_a_counterstrike_is_at_the_attacker_alone():
    fight = stage(ADA, BO, DI | at(2))
    fight.do("ada", "attack", target="bo", mode="cut")
    assert fight.refused("bo", "counterstrike", target="di", mode="cut").code == "not-the-attacker"


@pytest.mark.parametrize(
    ("dodge", "dice", "winner"),
    [
        (50, [22, 21], "ada"),
        (50, [21, 22], "bo"),
        (49, [21, 21], "ada"),
        (51, [21, 21], "bo"),
        (50, [21, 21, 4, 4, 3, 7], "bo"),
        (50, [21, 21, 8, 7], "ada"),
    ],
)
def test_a_tied_dodge_goes_to_the_roll_then_the_ml_then_a_d10(dodge, dice, winner):
    fight = stage(ADA, BO | {"dodge": dodge})
    decided = exchange(fight, dice + SCRATCH * (winner == "ada"), "dodge").one(e.Decided)
    assert (decided.winner, decided.stars) == (winner, 1)


def test_a_fighter_defends_as_often_as_it_is_attacked():
    fight = stage(ADA, BO, DI | at(2) | {"initiative": 85})
    exchange(fight, [MISS, MISS], "block")
    fight.do("di", "attack", target="bo", mode="punch")
    assert "block" in fight.verbs


@pytest.mark.parametrize(
    "state", [{"shock_state": "stunned"}, {"shock_state": "incapacitated"}, {"restrained": True}]
)
def test_the_stunned_incapacitated_and_restrained_ignore_unasked(state):
    fight = stage(ADA, BO | state, DI | {"initiative": 85})
    assert exchange(fight, [HIT, *SCRATCH], None).one(e.Decided).stars == 1
    assert fight.refused("bo", "dodge").rules == ("defence.ignore-only",)


def test_with_the_option_the_stunned_defend_one_level_lower():
    fight = stage(ADA, BO | {"shock_state": "stunned"}, stunned_defends=True)
    assert defence_test(exchange(fight, [MISS, CRIT], "block")).level == 1


def test_a_stun_does_not_spoil_an_attack_on_the_helpless_but_an_unusable_limb_does():
    bo = BO | {"shock_state": "unconscious"}
    fight = stage(ADA | club(0) | {"shock_state": "stunned"}, bo, CY)
    assert attack_test(exchange(fight, [6, 1, MISS], None)).level == 2
    fight = stage(ADA | {"injuries": [hurt("left-arm", 4)]}, bo, CY)
    assert attack_test(exchange(fight, [], None, mode="punch")).level == -1


@pytest.mark.parametrize(
    ("roll", "save", "armed", "prone"),
    [
        (FUMBLE, 51, False, False),
        (100, 51, False, False),
        (FUMBLE, 50, True, False),
        (STUMBLE, 31, True, True),
        (STUMBLE, 30, True, False),
    ],
)
def test_a_failure_on_0_tests_grip_and_on_5_footing(roll, save, armed, prone):
    fight = stage(ADA | {"footing": 30}, BO)
    exchange(fight, [roll, save])
    assert (bool(fight["ada"].items), fight["ada"].prone) == (armed, prone)


def test_the_attackers_mishap_comes_first():
    happened = exchange(stage(), [STUMBLE, FUMBLE, MISS, MISS], "block")
    assert [(each.who, each.mishap) for each in happened.of(e.Blundered)] == [
        ("ada", "stumble"),
        ("bo", "fumble"),
    ]


def test_no_mishap_is_tested_with_nothing_to_drop_or_when_already_prone():
    fight = stage(ADA, BO | {"prone": True})
    assert not exchange(fight, [FUMBLE, FUMBLE], "dodge", mode="kick").of(e.Blundered)


def test_the_dead_test_no_mishap():
    fight = stage(ADA | club(20), BO)
    assert not exchange(fight, [HIT, FUMBLE, 1, 1, HIT], "block").of(e.Blundered)
    assert fight["bo"].out == "dead"
