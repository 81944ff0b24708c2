"""Press, trip, hold and take."""

import pytest
from tables.strike_modes import (
    ADA,
    BARE,
    BO,
    BOTH,
    CRIT,
    CY,
    DI,
    FUMBLE,
    HIT,
    LEFT,
    MISS,
    RIGHT,
    SPEAR,
    at,
    club,
    counter,
    defence_test,
    exchange,
    holding,
    stage,
)

from affray.engine.rulesets.strike_modes import events as e

BETWEEN = DI | {"initiative": 85}  # acts after Ada, so that Bo's turn has not begun


def by_margin(mode, margin, dice=(), others=(), ada=ADA | BARE, bo=BO, **attack):
    """Bo ignores it and the Trial's dice are equal, so that Strength alone is the margin."""
    fight = stage(ada | {"strength": 10 + margin}, bo, BETWEEN, *others)
    exchange(fight, [HIT, 3, 3, *dice], mode=mode, **attack)
    return fight


@pytest.mark.parametrize(("mode", "bonus"), [("press", 4), ("hold", 6), ("take", 6), ("trip", 8)])
def test_two_advantages_in_the_trial(mode, bonus):
    fight = stage(ADA | BARE, BO | {"strength": 50})
    trial = exchange(fight, [CRIT, FUMBLE, 1, 1, HIT], "block", mode=mode).one(e.TrialRolled)
    assert trial.roll.total == 11 + bonus


@pytest.mark.parametrize(("limbs", "total"), [(BOTH, 11), (RIGHT, 9), (LEFT, 8)])
def test_one_arm_is_at_minus_2_and_the_off_arm_at_minus_3(limbs, total):
    happened = exchange(stage(ADA | BARE, BO), [HIT, 1, 6], mode="take", limbs=limbs)
    assert happened.one(e.TrialRolled).roll.total == total


def test_a_charge_adds_nothing_to_a_trip():
    happened = exchange(stage(ADA, BO | at(20)), [HIT, 1, 6], verb="charge", mode="trip")
    assert happened.one(e.TrialRolled).roll.total == 11


@pytest.mark.parametrize(
    ("defence", "answer", "dice"),
    [
        ("block", {}, [HIT]),
        ("limb-block", {"limb": "left-arm"}, []),
        ("counterstrike", counter("trip"), []),
    ],
)
def test_a_tie_earns_no_trial(defence, answer, dice):
    happened = exchange(stage(), [HIT, HIT, *dice], defence, answer, mode="press")
    assert not happened.of(e.TrialRolled) + happened.of(e.Landed)


def test_winning_a_dodges_tiebreak_earns_the_trial():
    assert exchange(stage(), [22, 21, 1, 6], "dodge", mode="press").one(e.TrialRolled).margin == -5


@pytest.mark.parametrize(("shock", "trial"), [(HIT, [1, 6]), (MISS, [])])
def test_a_winner_who_is_stunned_gets_the_trial_but_not_one_who_is_incapacitated(shock, trial):
    fight = stage(ADA, BO | club(10))
    happened = exchange(
        fight, [CRIT, HIT, 6, 1, shock, *trial], "counterstrike", counter(), mode="press"
    )
    assert bool(happened.of(e.TrialRolled)) == bool(trial)


@pytest.mark.parametrize(
    ("margin", "dice", "x", "prone", "index"),
    [
        (0, [], 1, False, None),
        (1, [], 6, False, None),
        (4, [], 6, False, None),
        (5, [HIT], 6, False, None),
        (9, [MISS], 6, True, None),
        (10, [HIT], 11, True, 6),
        (29, [HIT], 11, True, 6),
        (30, [HIT], 11, True, 7),
        (49, [HIT], 11, True, 7),
        (50, [HIT], 11, True, 8),
    ],
)
def test_a_press_by_its_margin(margin, dice, x, prone, index):
    fight = by_margin("press", margin, dice)
    assert (fight["bo"].at, fight["bo"].prone) == ((x, 0), prone)
    assert next((test.index for test in fight.history.of(e.ShockTested)), None) == index


def test_a_press_goes_by_the_signs_and_halts_before_a_fighter():
    fight = by_margin("press", 1, others=[CY | at(4, -4)], bo=BO | at(1, -1))
    assert fight["bo"].at == (3, -3)


@pytest.mark.parametrize(
    ("margin", "x", "asked"),
    [(1, 1, "di"), (4, 1, "di"), (5, 6, "di"), (9, 6, "di"), (10, 6, "ada")],
)
def test_a_trip_by_its_margin(margin, x, asked):
    fight = by_margin("trip", margin)
    assert (fight["bo"].at, fight["bo"].prone, fight.asked[0]) == ((x, 0), True, asked)


def test_a_spear_trips_at_its_full_reach_and_leaves_no_arm_to_follow_up():
    fight = by_margin("sweep", 10, ada=ADA | SPEAR, bo=BO | at(7))
    assert (fight["bo"].at, fight.history.one(e.NoFollowUp).declined) == ((12, 0), False)


def test_a_follow_up_closes_in_and_takes_with_no_roll():
    fight = by_margin("trip", 10)
    fight.do("ada", "follow-up", mode="take")
    assert (fight["ada"].at, fight["ada"].item_in("right-arm").name) == ((5, 0), "broadsword")


def test_a_follow_up_hold_lasts_though_the_tripper_moved_to_make_it():
    fight = by_margin("trip", 10, ada=ADA)
    assert fight.refused("ada", "follow-up", mode="hold", arms=RIGHT).code == "arm-full"
    assert fight.refused("ada", "follow-up", limb="left-leg").code == "no-mode"
    fight.do("ada", "follow-up", mode="hold", limb="left-leg")
    assert (fight["ada"].holding, fight["bo"].held) == (("left-arm",), ("left-leg",))


def test_the_default_declines_the_follow_up_and_mishaps_come_after_it():
    fight = stage(ADA | {"strength": 30}, BO)
    exchange(fight, [HIT, FUMBLE, 1, 1], "block", mode="trip")
    fight.default([MISS])
    assert (fight["ada"].at, fight["bo"].items) == ((0, 0), [])


def test_a_counterstriker_can_follow_up_too():
    fight = stage(ADA, BO | {"strength": 30})
    exchange(fight, [MISS, HIT, 1, 1], "counterstrike", counter("trip"))
    assert fight.asked == ("bo", "follow-up")


@pytest.mark.parametrize(
    ("verb", "arguments"),
    [
        ("leave", {"fighter": "bo"}),
        ("leave", {"fighter": "ada"}),
        ("place", {"fighter": "bo", "at": [40, 0]}),
    ],
)
def test_a_follow_up_lapses_if_either_is_moved_or_removed(verb, arguments):
    fight = by_margin("trip", 10, others=[CY])
    assert not fight.rule(verb, **arguments).one(e.NoFollowUp).declined
    assert fight.asked == ("di", "action")


def held(limb="right-arm", bo=BO, **more):
    """Ada's right arm holds Bo, who has lost a turn. She has renewed it, and is to act."""
    fight = by_margin("hold", 3, others=[CY], bo=bo, limbs=RIGHT, limb=limb, **more)
    assert fight.do("di", "pass").one(e.TurnLost).who == "bo"
    assert fight.do("cy", "pass", [3, 3]).one(e.HoldTested).margin == 1
    return fight


def test_a_held_limb_keeps_its_item_and_cannot_use_it_and_a_holding_arm_is_busy():
    fight = held()
    assert (
        fight.refused("ada", "attack", target="bo", mode="punch", limbs=RIGHT).code == "limb-busy"
    )
    assert fight.refused("ada", "attack", target="bo", mode="hold").code == "one-hold"
    fight.do("ada", "attack", target="bo", mode="punch")
    assert fight.refused("bo", "block", mode="cut").code == "limb-held"
    assert fight["bo"].item_in("right-arm").name == "broadsword"
    assert fight.verbs == {"limb-block", "counterstrike", "dodge", "ignore"}


def test_a_spear_still_thrusts_with_the_arm_that_is_not_held():
    fight = held(bo=BO | SPEAR)
    fight.do("ada", "attack", target="bo", mode="punch")
    assert fight.refused("bo", "counterstrike", **counter("sweep")).code == "limb-held"
    assert defence_test(fight.do("bo", "block", [MISS, MISS])).roll.target == 50


def test_a_held_leg_bars_dodging_and_leaves_the_unarmed_to_ignore_by_default():
    fight = held("left-leg", BO | BARE)
    fight.do("ada", "attack", target="bo", mode="kick")
    assert fight.refused("bo", "dodge").rules == ("hold.upkeep",)
    assert fight.refused("bo", "limb-block", limb="left-leg").code == "limb-held"
    assert fight.fight.prompts[0].default.do == "ignore"


def test_releasing_is_free_and_gives_the_target_its_next_turn():
    fight = held()
    fight.do("ada", "release")
    assert fight.refused("ada", "release").code == "no-hold"
    fight.do("ada", "pass")
    fight.do("di", "pass")
    assert fight.asked == ("bo", "action")


def test_a_holder_who_walks_off_lets_go():
    assert held().do("ada", "move", destination=[-1, 0]).one(e.HoldEnded).why == "moved"


@pytest.mark.parametrize(
    ("verb", "arguments", "why"),
    [
        ("place", {"fighter": "bo", "at": [0, 1]}, "moved"),
        ("leave", {"fighter": "ada"}, "out"),
        ("apply", {"fighter": "bo", "condition": "unconscious"}, "out"),
        ("apply", {"fighter": "ada", "condition": "stunned"}, "shock"),
        ("adjust", {"fighter": "ada", "value": "injury.right-arm", "to": 4}, "arm"),
    ],
)
def test_the_ways_that_a_hold_ends(verb, arguments, why):
    fight = held()
    assert fight.rule(verb, **arguments).one(e.HoldEnded).why == why
    assert (fight["ada"].holding, fight["bo"].held) == ((), ())


def hook(manoeuvre):
    modes = {"hook": {"length": 2, "manoeuvre": manoeuvre}}
    return ADA | {"items": [holding("crook") | {"durability": 9, "modes": modes}]}


def test_a_hold_made_with_a_weapon_ends_when_the_weapon_is_lost():
    fight = by_margin("hook", 3, ada=hook("hold"), others=[CY | at(0, 1) | {"initiative": 88}])
    fight.do("cy", "attack", target="ada", mode="take")
    assert fight.do("ada", "ignore", [HIT, 6, 1]).one(e.HoldEnded).rules == ("hold.by-weapon",)


@pytest.mark.parametrize(
    ("side", "arm"), [("right", "right-arm"), ("left", "left-arm"), ("none", "right-arm")]
)
def test_a_two_armed_take_puts_the_item_in_the_favoured_arm(side, arm):
    fight = by_margin("take", 1, ada=ADA | BARE | {"favoured_side": side}, bo=BO | SPEAR)
    assert (fight["ada"].items[0].arms, fight["bo"].items) == ((arm,), [])


def test_an_item_taken_with_a_weapon_drops():
    fight = by_margin("hook", 3, ada=hook("take"))
    assert [(item.name, place) for item, place in fight.state.ground] == [("broadsword", (1, 0))]


@pytest.mark.parametrize(("limb", "eml", "impact"), [("right-arm", 40, 5), ("left-arm", 50, 6)])
def test_a_spear_whose_favoured_arm_is_held_strikes_with_the_off_hand(limb, eml, impact):
    fight = held(limb, BO | SPEAR)
    fight.do("ada", "attack", target="bo", mode="punch")
    # The thrust finds the thigh, for 1 + 5, and Ada keeps her nerve and her feet.
    happened = fight.do(
        "bo", "counterstrike", [MISS, HIT, 10, 1, 1, 1, HIT, HIT], **counter("thrust")
    )
    assert (defence_test(happened).roll.target, happened.one(e.Injured).impact) == (eml, impact)
