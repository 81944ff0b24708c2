"""Weapon attacks, damage and going down."""

import pytest
from tables.techniques import fighter, pass_to, staged, why

from affray.engine.rulesets.techniques import events as e

A, B, FAR = fighter("a", "x", 0), fighter("b", "y", 1), fighter("far", "y", 2)


@pytest.mark.parametrize(("dice", "outcome"), [([28], e.Missed), ([29, 1], e.Hit)])
def test_a_check_must_exceed_the_guard(dice, outcome):
    skilled = A | {"might": 10, "skills": {"weapon": {"ranks": 3, "bonus": -3}}}
    roll = staged(skilled, B).do("a", "attack", dice, target="b").one(outcome).roll
    assert (roll.total, roll.target) == (dice[0] + 15 + 10 - 3, 50)


def test_no_face_succeeds_or_fails_by_itself():
    assert staged(A, B | {"guard": 100}).do("a", "attack", [100], target="b").of(e.Missed)
    assert staged(A | {"might": 50}, B).do("a", "attack", [1, 1], target="b").of(e.Hit)


def test_only_a_standing_foe_next_door_can_be_attacked():
    stage = staged(A, B, FAR, fighter("friend", "x", 0, 1))
    stage.rule("apply", fighter="b", condition="unconscious")
    for target, code in (("far", "out-of-reach"), ("friend", "not-a-foe"), ("b", "target-out")):
        assert why(stage.refused("a", "attack", target=target)) == (code, "attack.weapon")


@pytest.mark.parametrize(("die", "damage"), [(6, 3), (4, 1), (3, 1), (1, 1)])
def test_dr_comes_off_the_damage_but_leaves_at_least_1(die, damage):
    stage = staged(A, B | {"dr": 3})
    stage.do("a", "attack", [51, die], target="b")
    assert stage["b"].lethal == damage


def test_a_scenario_can_add_a_weapon():
    stage = staged(A | {"weapon": "Maul"}, B, weapons={"maul": "2d6+1"})
    stage.do("a", "attack", [51, 2, 5], target="b")
    assert stage["b"].lethal == 8


@pytest.mark.parametrize(
    ("blows", "fate"),
    [
        ([(3, False), (2, False)], None),
        ([(3, False), (3, False)], "dead"),
        ([(3, True), (3, True)], "unconscious"),
        ([(1, True), (5, False)], "unconscious"),
        ([(5, True), (6, False)], "dead"),
    ],
)
def test_lethal_damage_alone_kills_and_the_two_together_knock_out(blows, fate):
    stage = staged(A, B | {"hit_points": 6}, FAR)
    for die, gently in blows:
        stage.do("a", "attack", [51, die], target="b", non_lethal=gently)
        pass_to(stage, "a")
    assert stage["b"].out == fate
    assert stage["b"].non_lethal == sum(die for die, gently in blows if gently)
    assert stage.state.carried_over(stage["b"]) == (None if fate == "dead" else stage["b"].sheet)


def test_the_fallen_free_their_square():
    stage = staged(A, B | {"hit_points": 1}, FAR)
    stage.do("a", "attack", [51, 1], target="b")
    stage.do("a", "move", path=[[1, 0]])
    assert stage["a"].at == (1, 0)
