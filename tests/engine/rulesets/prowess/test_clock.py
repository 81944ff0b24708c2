import pytest
from tables.prowess import adjust, duel, exchange, fighter, next_second, three

from affray.engine.rulesets.prowess import events as e
from affray.testing import Stage

PAIR = fighter("a", "red", [0, 0]), fighter("b", "blue", [3, 0])


def test_initiative_is_agility_insight_and_prowess_and_is_rolled_once():
    stage = duel({"agility": 9, "insight": 5, "prowess": 3, "strength": 20})
    next_second(stage)
    assert [rolled.throw.event for rolled in stage.history.of(e.InitiativeRolled)] == [17, 14]


def test_the_fighter_with_most_ap_acts_whatever_the_initiative():
    stage = duel(b={"action_points": 161})
    assert stage.asked == ("b", "turn")
    stage.do("b", "move", destination=[4, 0])
    assert stage.asked == ("a", "turn")


@pytest.mark.parametrize(("dice", "first"), [(["=5", "=6"], "b"), (["=6", "=6"], "a")])
def test_a_tie_goes_to_initiative_and_then_to_the_earlier_joiner(dice, first):
    stage = Stage("prowess", *PAIR, dice=dice)
    assert stage.asked == (first, "turn")
    assert "ap.next-actor" in stage.default().cited


def test_a_turn_takes_at_least_10_ap():
    stage = duel()
    adjust(stage, "a", action_points=9)
    assert stage.refused("a", "pass").rules == ("ap.next-actor",)
    adjust(stage, "a", action_points=10)
    stage.do("b", "pass")
    assert (stage.asked, stage.verbs) == (("a", "turn"), {"move", "pass"})
    assert "second-ended" in stage.do("a", "move", destination=[1, 0]).kinds


def test_passing_ends_ones_turns_but_not_ones_defences():
    stage = duel()
    stage.do("a", "pass")
    exchange(stage, 10, 20, by="b")
    assert (stage["a"].action_points, stage.asked) == (130, ("b", "turn"))
    assert stage.refused("a", "attack", target="b").rules == ("ap.pass",)


def test_a_new_second_refills_ap_and_restores_physique_in_vitality_up_to_the_most():
    stage = duel(b={"physique": 12})
    exchange(stage, 10, 20)
    next_second(stage)
    assert [(stage[who].action_points, stage[who].vitality) for who in "ab"] == [
        (160, 150 - 12 + 7),
        (160, 150),
    ]


def test_the_end_of_the_last_second_is_a_draw():
    stage = duel(options={"max_seconds": 2})
    next_second(stage)
    assert not stage.state.over
    assert next_second(stage)[-2].rules == ("fight.end",)
    assert (stage.state.over, stage.state.winner, stage.state.round) == (True, None, 2)


def test_a_latecomer_rolls_on_joining_and_has_no_ap_until_the_next_second():
    stage = duel()
    stage.rule("join", ["=500"], fighter=fighter("d", "blue", [1, 1]))
    assert (stage.asked, stage["d"].action_points) == (("a", "turn"), 0)
    blow = stage.do("a", "attack", ["=20", 11, "=5"], target="d")
    assert blow.one(e.Undefended).why == "spent"
    next_second(stage)
    assert stage.asked == ("d", "turn")


def test_joining_in_mid_exchange_leaves_the_exchange_as_it_was():
    stage = duel()
    stage.do("a", "attack", ["=30"], target="b")
    stage.rule("join", ["=500"], fighter=fighter("d", "blue", [1, 1]))
    assert stage.do("b", "dodge", ["=10", 11, "=5"]).one(e.DamageRolled).throw.event == 20


def test_when_another_leaves_the_turn_stays_where_it_was():
    stage = three()
    stage.do("a", "move", destination=[1, 0])
    stage.rule("leave", fighter="a")
    assert stage.asked == ("b", "turn")
    stage.do("b", "pass")
    assert stage.asked == ("c", "turn")


def test_yielding_on_ones_turn_hands_it_on():
    stage = three()
    stage.do("a", "yield")
    assert stage.asked == ("b", "turn")
    assert stage.refused("b", "attack", target="a").code == "target-out"


def test_a_second_opens_with_the_first_fighter_still_standing():
    stage = three({"health": 5, "action_points": 200})
    stage.do("a", "pass")
    exchange(stage, 30, 10, 11, "=5", by="b")
    next_second(stage)
    assert (stage["a"].out, stage.asked) == ("down", ("b", "turn"))


@pytest.mark.parametrize("gone", ["a", "b"])
def test_an_exchange_that_loses_a_fighter_is_broken_off_with_no_refund(gone):
    stage = three()
    stage.do("a", "attack", ["=30"], target="b")
    assert stage.rule("leave", fighter=gone).one(e.BrokenOff).rules == ("exchange.broken-off",)
    assert (stage["a"].action_points, stage["b"].health, stage.asked[1]) == (90, 1000, "turn")


def test_yielding_at_the_defence_ends_a_duel():
    stage = duel()
    stage.do("a", "attack", ["=30"], target="b")
    stage.do("b", "yield")
    assert stage.state.winner == "red"


def test_a_timeout_takes_the_default_dodge():
    stage = duel()
    stage.do("a", "attack", ["=30"], target="b")
    happened = stage.do("host", "timeout", ["=40"], fighter="b")
    assert (happened.kinds[0], happened.one(e.Defended).defence) == ("timed-out", "dodge")


def test_only_the_referee_takes_a_miss_back():
    stage = duel()
    exchange(stage, 10, 20)
    assert stage.refused("a", "retract", to=1, reason="oops").code == "not-allowed"
    stage.rule("retract", to=1)
    assert stage["a"].action_points == 160
    assert "foiled" in stage.history.kinds
