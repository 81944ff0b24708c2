import pytest
from tables.prowess import SHIELDED, adjust, duel, exchange, give_turn, held, next_second, three

from affray.engine import Invalid
from affray.engine.rulesets.prowess import events as e
from affray.projections import story

BOARD = {"group": "shields", "weight": 4, "attack_ap": 75, "damage": "d4"}


@pytest.mark.parametrize(
    ("written", "sizes"), [("d4", (4,)), (6, (6,)), (["d4", 6], (4, 6)), ("2D4 + d8", (4, 4, 8))]
)
def test_bonus_dice_and_chart_rows_may_be_written_as_dice(written, sizes):
    stage = duel({"bonus_dice": {"attack": written}}, options={"event_chart": {"21": written}})
    rolled = stage.do("a", "attack", [2] * 2 * len(sizes), target="b").one(e.AttackRolled)
    assert [die.sides for die in rolled.throw.roll.dice] == sorted(sizes * 2)


@pytest.mark.parametrize("written", ["d5", "d22", "d4+1", "d6-d4", "11d4", "dice", True, [[4]]])
def test_bonus_dice_written_as_dice_keep_their_limits(written):
    with pytest.raises(Invalid, match="bonus_dice: attack: "):
        duel({"bonus_dice": {"attack": written}})


def test_a_shield_may_name_what_it_covers():
    stage = duel(shields={"board": BOARD | {"covers": ["Left Hand", 11]}})
    assert stage.state.world.shields["board"].covers == (10, 11)


@pytest.mark.parametrize(
    ("item", "part"),
    [("Targe", "shield"), ("arming sword", "weapon"), ("leg armour", "legs"), ("Legs", "legs")],
)
def test_a_sunder_may_name_its_object_as_the_story_does(item, part):
    stage = duel(b=SHIELDED | {"armour": {"legs": 1}})
    assert stage.do("a", "sunder", ["=9"], target="b", item=item).one(e.Attacked).aim == part


def test_a_sunder_cannot_name_what_the_target_does_not_hold():
    assert duel().refused("a", "sunder", target="b", item="targe").code == "no-such-item"


def test_a_hidden_fighter_who_has_run_out_is_still_asked_to_defend():
    stage = duel(b={"hidden": True})
    adjust(stage, "b", vitality=0)
    stage.do("a", "attack", ["=30"], target="b")
    assert (stage.asked, stage.verbs) == (("b", "defence"), {"no-defence"})
    assert stage.default([11, "=5"]).one(e.DamageRolled).throw.event == 30


@pytest.mark.parametrize("left", [{"action_points": 70}, {"vitality": 12}])
def test_a_hidden_parrier_who_has_run_out_is_asked_but_cannot_riposte(left):
    stage = duel(b={"hidden": True})
    adjust(stage, "b", **left)
    exchange(stage, 10, 20, defence="parry")
    assert (stage.asked, stage.verbs) == (("b", "riposte"), {"decline"})
    assert "cost.pay-first" in stage.refused("b", "riposte").rules
    assert stage.fight.suggest("tactical").do == "decline"


def test_the_referee_cannot_leave_anyone_standing_with_no_health():
    stage = three(b={"health": 5})
    zero = {"fighter": "b", "value": "health", "to": 0, "reason": "a rock"}
    assert stage.refused("referee", "adjust", **zero).code == "out-of-range"
    exchange(stage, 30, 10, 11, "=9")
    stage.rule("lift", fighter="b", condition="down")
    assert (stage["b"].out, stage["b"].health) == (None, 1)


def test_the_story_says_why_a_critical_was_not_rerolled():
    stage = duel()
    stage.do("a", "attack", [20, 1], target="b")
    assert [passage.text for passage in story(stage.fight)][-1] == (
        "Attack 21 (Event 21, 2d20: 20 + 1, 1s cancel criticals)"
    )


def test_pushes_at_28_ap_outlast_dodges_at_30():
    stage = duel(SHIELDED | {"action_points": 168}, {"action_points": 150})
    for pushes in range(5):
        exchange(stage, 10, 20, verb="shield-push")
        left = stage["a"].action_points, stage["b"].action_points
        assert left == (140 - 28 * pushes, 120 - 30 * pushes)
    blow = stage.do("a", "shield-push", ["=25", 11, "=9", "=9"], target="b")
    assert (blow.one(e.Undefended).why, blow.one(e.DamageRolled).throw.event) == ("spent", 25)


@pytest.mark.parametrize("ruling", [{"do": "leave"}, {"do": "apply", "condition": "down"}])
def test_a_bystander_who_goes_in_mid_exchange_changes_neither_it_nor_the_order(ruling):
    stage = three()
    stage.do("a", "attack", ["=30"], target="b")
    stage.rule(ruling["do"], fighter="c", **{k: v for k, v in ruling.items() if k != "do"})
    assert stage.do("b", "dodge", ["=10", 11, "=5"]).one(e.DamageRolled).throw.event == 20
    assert stage.asked == ("b", "turn")


def test_a_hold_outlasts_the_second_but_not_its_sunderers_yielding():
    stage = held(1, start=three)
    next_second(stage)
    assert stage.state.hold_on("b", "weapon")
    give_turn(stage, "a")
    stage.do("a", "yield")
    assert (stage.state.holds, stage.asked) == ({}, ("b", "turn"))
