"""The order of turns, joining and leaving, and the end."""

import pytest
from tables.strike_modes import (
    ADA,
    BO,
    CY,
    DI,
    HIT,
    MISS,
    at,
    club,
    counter,
    defence_test,
    exchange,
    stage,
    until,
)

from affray.engine.rulesets.strike_modes import events as e


def turns(fight, count):
    taken = []
    for _ in range(count):
        taken.append(fight.asked[0])
        fight.default()
    return taken


def test_the_highest_initiative_goes_first_with_no_roll():
    assert turns(stage(CY, ADA, BO), 4) == ["ada", "bo", "cy", "ada"]


def test_a_group_still_tied_rolls_again_and_the_order_holds_for_the_fight():
    tied = [sheet | {"initiative": 50} for sheet in (ADA, BO, CY)]
    fight = stage(*tied, DI, dice=[3, 2, 3, 1, 1, 1, 9])
    assert turns(fight, 8) == ["di", "cy", "ada", "bo"] * 2
    assert "turn.order-tie" in fight.history.one(e.OrderSet).rules


def test_a_joiner_goes_after_its_equals_from_the_next_round():
    fight = stage(ADA, BO, CY)
    fight.rule("join", fighter=DI | {"initiative": 80})
    assert turns(fight, 7) == ["ada", "bo", "cy", "ada", "bo", "di", "cy"]


def test_one_who_was_out_at_the_start_and_is_revived_gets_a_place():
    fight = stage(ADA, BO | {"shock_state": "unconscious"}, CY)
    fight.rule("lift", fighter="bo", condition="unconscious")
    assert turns(fight, 5) == ["ada", "cy", "ada", "bo", "cy"]
    assert fight["bo"].prone


def test_when_an_earlier_fighter_leaves_nobody_is_skipped_or_repeated():
    fight = until(stage(ADA, BO, CY, DI), "bo")
    fight.rule("leave", fighter="ada")
    assert turns(fight, 4) == ["bo", "cy", "di", "bo"]


def test_yielding_on_ones_turn_passes_it_on():
    fight = stage(ADA, BO, CY, DI)
    fight.do("ada", "yield")
    assert turns(fight, 4) == ["bo", "cy", "di", "bo"]


def test_a_restrained_fighter_loses_its_turns():
    fight = stage(ADA, BO, CY)
    assert fight.rule("apply", fighter="ada", condition="restrained").one(e.TurnLost).who == "ada"
    assert "turn.lost" in fight.refused("ada", "pass").rules
    assert turns(fight, 3) == ["bo", "cy", "bo"]


def test_the_last_two_can_fall_in_one_exchange_for_a_draw():
    fight = stage(ADA | club(20), BO | club(20))
    blow = [1, 1, HIT]  # head, skull, and a test that leaves the index at 10
    exchange(fight, [HIT, HIT, *blow, *blow], "counterstrike", counter())
    assert (fight["ada"].out, fight["bo"].out, fight.fight.over) == ("dead", "dead", True)
    assert fight.fight.winner is None
    assert fight.refused("ada", "pass").code == "fight-over"


def test_the_round_limit_makes_a_draw():
    fight = stage(round_limit=2)
    turns(fight, 3)
    assert not fight.fight.over
    assert "fight.end" in fight.default().cited
    assert (fight.fight.over, fight.fight.winner) == (True, None)


def test_everyone_tires_after_round_60_and_round_120_is_the_last():
    fight = stage()
    turns(fight, 119)
    assert fight["ada"].fatigue == 0
    turns(fight, 1)
    assert (fight["ada"].fatigue, fight["bo"].fatigue) == (5, 5)
    turns(fight, 120)
    assert (fight.fight.over, fight.state.round, fight["ada"].fatigue) == (True, 120, 5)


@pytest.mark.parametrize("how", ["yield", "leave", "flee", "dead"])
def test_those_who_yielded_left_fled_or_died_are_no_targets(how):
    fight = until(stage(ADA, BO, CY), "bo")
    if how in ("yield", "flee"):
        fight.do("bo", how, [HIT] if how == "flee" else [])
    elif how == "leave":
        fight.rule("leave", fighter="bo")
    else:
        fight.rule("apply", fighter="bo", condition="dead")
    assert (
        until(fight, "ada").refused("ada", "attack", target="bo", mode="cut").code == "target-out"
    )
    assert "attack" not in fight.verbs


@pytest.mark.parametrize("condition", ["unconscious", "lasting-shock"])
def test_the_unconscious_and_those_in_lasting_shock_are_out_yet_still_targets(condition):
    fight = stage(ADA, BO, CY)
    fight.rule("apply", fighter="bo", condition=condition)
    assert fight["bo"].out == condition
    assert "attack" in fight.verbs


def test_an_ally_is_no_target():
    fight = stage(ADA, BO, DI | at(0, 1))
    assert fight.refused("ada", "attack", target="di", mode="cut").code == "not-a-foe"


@pytest.mark.parametrize(
    ("verb", "arguments"),
    [
        ("leave", {"fighter": "ada"}),
        ("leave", {"fighter": "bo"}),
        ("place", {"fighter": "bo", "at": [6, 0]}),
        ("apply", {"fighter": "ada", "condition": "restrained"}),
        ("apply", {"fighter": "bo", "condition": "dead"}),
        ("adjust", {"fighter": "ada", "value": "injury.right-arm", "to": 4}),
    ],
)
def test_an_attack_that_a_ruling_makes_impossible_is_broken_off(verb, arguments):
    fight = stage(ADA, BO, CY, DI)
    fight.do("ada", "attack", target="bo", mode="cut")
    assert fight.rule(verb, **arguments).one(e.BrokenOff).rules == ("exchange.broken-off",)
    assert fight.asked == ("cy" if fight["bo"].out else "bo", "action")


def test_yielding_in_place_of_a_defence_ends_the_fight_with_no_blow():
    fight = stage()
    fight.do("ada", "attack", target="bo", mode="cut")
    fight.do("bo", "yield")
    assert (fight.fight.winner, fight["bo"].injuries) == ("red", [])


def test_joining_in_mid_exchange_leaves_the_question_standing():
    fight = stage()
    fight.do("ada", "attack", target="bo", mode="cut")
    fight.rule("join", fighter=DI | at(2))
    assert fight.asked == ("bo", "defence")
    assert defence_test(fight.default([98, 98])).roll.target == 40


def test_a_defender_who_is_stunned_while_choosing_must_ignore():
    fight = stage()
    fight.do("ada", "attack", target="bo", mode="cut")
    happened = fight.rule("apply", [MISS], fighter="bo", condition="stunned")
    assert happened.one(e.Ignored).why == "stunned"


def test_when_the_first_in_the_order_has_fallen_the_next_round_opens_with_the_second():
    fight = stage(ADA, BO | club(20), CY, DI)
    until(fight, "bo").do("bo", "attack", target="ada", mode="cut", aim="head")
    fight.do("ada", "ignore", [HIT, 1, 1, HIT])
    assert fight["ada"].out == "dead"
    assert turns(fight, 5) == ["cy", "di", "bo", "cy", "di"]


def test_one_who_is_killed_in_its_own_turn_hands_it_on():
    fight = stage(ADA, BO | club(20), CY, DI)
    exchange(fight, [MISS, HIT, 1, 1, HIT], "counterstrike", counter(aim="head"))
    assert fight["ada"].out == "dead"
    assert turns(fight, 4) == ["bo", "cy", "di", "bo"]


def test_fleeing_on_ones_turn_skips_nobody():
    fight = until(stage(ADA, BO | at(20), CY, DI), "bo")
    fight.do("bo", "flee")
    assert turns(fight, 4) == ["cy", "di", "ada", "cy"]


def test_a_defender_who_yields_leaves_the_attackers_turn_spent():
    fight = stage(ADA, BO, CY, DI)
    exchange(fight, [], "yield")
    assert turns(fight, 4) == ["cy", "di", "ada", "cy"]


def test_a_stun_outlasts_the_turn_of_one_who_tied_in_initiative():
    fight = stage(ADA, BO | {"initiative": 90, "shock_state": "stunned"}, dice=[9, 2])
    fight.do("ada", "pass")
    assert (fight.asked, fight["bo"].shock) == (("bo", "action"), "stunned")
    fight.do("bo", "pass", [HIT])
    assert fight["bo"].shock == "none"
