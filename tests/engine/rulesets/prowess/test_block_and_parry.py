import pytest
from tables.prowess import adjust, duel, exchange, next_second, three

from affray.engine.rulesets.prowess import events as e


@pytest.mark.parametrize(
    ("attack", "guard", "event", "absorbs"),
    [
        (314, 0, 314, 0),
        (314, 314, 314, 314),
        (212, 105, 212, 0),
        (212, 106, 212, 106),
        (212, 149, 212, 149),
        (212, 213, 211, 213),
        (212, 267, 157, 267),
        (212, 424, 0, 424),
        (212, 450, 0, 450),
    ],
)
def test_the_bands_of_a_weapon_block(attack, guard, event, absorbs):
    happened = exchange(duel(), attack, guard, 11, "=500", defence="weapon-block")
    assert happened.one(e.DamageRolled).throw.event == event
    assert happened.one(e.Wounded).wound == 500 - absorbs


def test_at_event_0_the_weapons_dice_are_still_rolled():
    happened = exchange(duel(), 2, 4, 11, 5, 6, defence="weapon-block")
    assert happened.one(e.Wounded).wound == 11 - 4


def test_176_against_a_parry_of_134_is_damage_event_42():
    happened = exchange(duel(), 176, 134, 11, "=5", defence="parry")
    assert happened.one(e.DamageRolled).throw.event == 42


def test_a_parry_of_79_against_52_leaves_60_of_167_ap():
    stage = duel({"action_points": 167, "weapon": "warhammer"})
    assert exchange(stage, 52, 79, defence="parry").one(e.Drained).action_points == 27
    assert (stage["a"].action_points, stage.asked) == (60, ("b", "riposte"))


def test_a_tied_parry_stops_the_blow_and_gives_nothing_more():
    stage = duel()
    exchange(stage, 52, 52, defence="parry")
    assert (stage["a"].action_points, stage["b"].health, stage.asked[1]) == (90, 1000, "turn")


def test_the_drain_stops_at_0_and_is_not_carried_over():
    stage = duel()
    assert "parry.drain-floor" in exchange(stage, 10, 300, defence="parry").cited
    assert stage["a"].action_points == 0
    assert stage.refused("a", "dodge").code == "no-ap"
    next_second(stage)
    assert stage["a"].action_points == 160


def test_a_riposte_is_an_attack_at_full_cost_even_after_passing():
    stage = duel()
    stage.do("a", "pass")
    exchange(stage, 10, 20, defence="parry", by="b")
    stage.do("a", "riposte", ["=50"], aim="neck")
    assert (stage["a"].action_points, stage["a"].vitality) == (20, 126)
    assert stage.do("b", "dodge", ["=20", 3, "=9"]).one(e.Wounded).place == "neck"
    assert stage.asked == ("b", "turn")


def test_a_riposte_can_draw_a_riposte():
    stage = duel({"action_points": 300}, {"action_points": 300})
    exchange(stage, 10, 20, defence="parry")
    stage.do("b", "riposte", ["=10"])
    stage.do("a", "parry", ["=15"])
    assert (stage.asked, stage["b"].action_points) == (("a", "riposte"), 300 - 140 - 5)
    assert stage.default().one(e.NoRiposte).why == "declined"
    assert stage.asked == ("b", "turn")


def test_there_is_no_riposte_without_the_ap():
    stage = duel()
    adjust(stage, "b", action_points=139)
    assert exchange(stage, 10, 20, defence="parry").one(e.NoRiposte).why == "spent"


def test_there_is_no_riposte_beyond_ones_reach():
    pike = {"group": "poles", "weight": 5, "attack_ap": 70, "block_ap": 50, "damage": "d8"}
    stage = duel({"weapon": "pike"}, {"at": [5, 0]}, weapons={"pike": pike | {"reach": 9}})
    assert exchange(stage, 10, 20, defence="parry").one(e.NoRiposte).why == "out-of-reach"


@pytest.mark.parametrize("gone", ["a", "b"])
def test_the_riposte_lapses_when_either_fighter_goes(gone):
    stage = three()
    exchange(stage, 10, 20, defence="parry")
    assert stage.rule("apply", fighter=gone, condition="down").one(e.NoRiposte).why == "gone"
    assert stage.asked == ("c", "turn")
