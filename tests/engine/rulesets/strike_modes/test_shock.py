"""The shock index, the shock states, and coming out of them."""

import pytest
from tables.strike_modes import (
    ADA,
    BO,
    CRIT,
    CY,
    DI,
    FUMBLE,
    HIT,
    MISS,
    attack_test,
    club,
    counter,
    exchange,
    stage,
    until,
)

from affray.engine.rulesets.strike_modes import events as e

BETWEEN = DI | {"initiative": 85}  # acts after Ada, so that Bo's turn has not begun


def thorax(impact, roll, was="none"):
    """The index is 4 + the injury's level."""
    fight = stage(ADA | club(impact), BO | {"shock_state": was}, CY, BETWEEN)
    attack = [] if was == "unconscious" else [HIT]
    exchange(fight, [*attack, 6, 1, roll], "ignore" if was == "none" else None)
    return fight["bo"]


@pytest.mark.parametrize(
    ("impact", "roll", "shock"),
    [
        (1, MISS, "none"),
        (1, FUMBLE, "stunned"),
        (10, CRIT, "none"),
        (10, HIT, "stunned"),
        (10, MISS, "incapacitated"),
        (10, FUMBLE, "unconscious"),
        (20, MISS, "dead"),
        (20, FUMBLE, "dead"),
    ],
)
def test_the_shock_test_shifts_the_index_which_gives_the_state(impact, roll, shock):
    bo = thorax(impact, roll)
    assert (bo.shock, bo.prone) == (shock, shock not in ("none", "stunned"))
    assert bo.out == (shock if shock in ("unconscious", "dead") else None)


@pytest.mark.parametrize(
    ("was", "roll", "shock"),
    [
        ("stunned", CRIT, "stunned"),
        ("stunned", HIT, "incapacitated"),
        ("stunned", MISS, "incapacitated"),
        ("incapacitated", HIT, "incapacitated"),
        ("incapacitated", MISS, "unconscious"),
        ("unconscious", FUMBLE, "unconscious"),
    ],
)
def test_the_worse_state_stands_and_the_same_one_twice_deepens(was, roll, shock):
    assert thorax(10, roll, was).shock == shock


@pytest.mark.parametrize(("roll", "level"), [(HIT, 0), (MISS, -1)])
def test_the_stunned_act_one_level_lower_which_brings_no_mishap(roll, level):
    fight = stage(ADA | {"shock_state": "stunned"}, BO)
    test = attack_test(exchange(fight, [roll, MISS]))
    assert (test.level, test.mishap) == (level, None)


def test_a_stunned_critical_failure_goes_no_lower():
    fight = stage(ADA | {"shock_state": "stunned"}, BO)
    assert attack_test(exchange(fight, [FUMBLE, HIT, MISS])).level == -1


def test_a_stun_is_tested_at_minus_20_after_each_of_ones_own_turns():
    fight = stage(ADA, BO | {"shock_state": "stunned"})
    fight.do("ada", "pass")
    fight.do("bo", "pass", [31])
    fight.do("ada", "pass")
    assert fight["bo"].shock == "stunned"
    fight.do("bo", "pass", [29])
    assert fight["bo"].shock == "none"


def test_a_stun_taken_in_ones_own_turn_is_first_tested_after_the_next():
    fight = stage(ADA, BO | club(10))
    exchange(fight, [MISS, HIT, 6, 1, HIT], "counterstrike", counter())
    fight.do("bo", "pass")
    assert fight["ada"].shock == "stunned"
    assert fight.do("ada", "pass", [HIT]).one(e.Rallied).shock == "none"


def test_one_who_is_incapacitated_in_its_own_turn_waits_for_the_next():
    fight = stage(ADA | {"shock_state": "stunned"}, BO | club(10))
    happened = exchange(fight, [CRIT, CRIT, 6, 1, HIT], "counterstrike", counter())
    assert (fight["ada"].shock, happened.of(e.ShockRetested)) == ("incapacitated", [])


@pytest.mark.parametrize(
    ("roll", "shock", "out"),
    [(30, "none", None), (29, "stunned", None), (31, "incapacitated", "lasting-shock")],
)
def test_the_incapacitated_lose_a_turn_and_test_once(roll, shock, out):
    fight = stage(ADA, BO | {"shock_state": "incapacitated"}, CY)
    assert fight.refused("bo", "stand").rules == ("shock.worsens",)
    assert fight.do("ada", "pass", [roll]).one(e.TurnLost).why == "incapacitated"
    bo = fight["bo"]
    assert (bo.shock, bo.out, bo.prone, fight.asked) == (shock, out, True, ("cy", "action"))


def test_lasting_shock_has_no_more_tests_and_can_lose_the_fight():
    fight = stage(ADA, BO | {"shock_state": "incapacitated"}, CY)
    fight.do("ada", "pass", [MISS])
    until(fight, "ada").do("ada", "pass")
    fight.do("cy", "flee")
    assert (len(fight.history.of(e.ShockRetested)), fight.fight.winner) == (1, "red")
