"""Drawing, dropping, picking up, stowing and changing weapons."""

import pytest
from tables.ten_zones import ADA, BO, CY, FAR, MISS, Field

from affray.engine.rulesets.ten_zones import events as e

AXE = {"stowed": ["hand-axe"], "skills": {"blades": 3, "axes": 2}}


def test_drawing_costs_an_action_of_the_weapon_drawn_and_the_second():
    field = Field(ADA | AXE | {"held": None}, BO)
    field.do("ada", "draw", weapon="hand-axe")
    assert (field["ada"].held, field["ada"].stowed) == ("hand-axe", [])
    assert (field.left("ada", "axes"), field.asked) == ((3, 1), ("bo", "turn"))
    assert field.blow("bo", "ada", 21, 1, 9).one(e.NoParry).why == "second-spent"


@pytest.mark.parametrize(
    ("held", "verb", "arguments", "code"),
    [
        ("long-sword", "draw", {"weapon": "hand-axe"}, "hand-full"),
        ("long-sword", "pick-up", {"weapon": "hand-axe"}, "hand-full"),
        ("long-sword", "change-weapon", {"weapon": "spear"}, "no-such-weapon"),
        (None, "draw", {"weapon": "spear"}, "no-such-weapon"),
        (None, "pick-up", {"weapon": "hand-axe"}, "no-such-weapon"),
        (None, "change-weapon", {"weapon": "hand-axe"}, "hand-empty"),
        (None, "drop", {}, "hand-empty"),
        (None, "stow", {}, "hand-empty"),
    ],
)
def test_what_the_hand_must_hold(held, verb, arguments, code):
    assert Field(ADA | AXE | {"held": held}, BO).refused("ada", verb, **arguments).code == code


def test_dropping_costs_nothing_and_the_turn_goes_on():
    field = Field()
    field.do("ada", "drop")
    assert (field.ground, field.left("ada")) == ([("long-sword", (0, 0))], (4, 3))
    assert field.asked == ("ada", "turn")


@pytest.mark.parametrize(("roll", "order"), [(64, ["ada", "bo"]), (65, ["bo", "ada"])])
def test_picking_up_always_works_but_a_failure_acts_last_until_the_round_ends(roll, order):
    field = Field()
    field.do("ada", "drop")
    assert not field.do("ada", "pick-up", weapon="long-sword", dice=[roll]).of(e.Provoked)
    assert (field["ada"].held, field.ground, field.left("ada")) == ("long-sword", [], (3, 2))
    assert field.next_second() == ["bo"]
    assert [field.next_second() for _ in range(9)] == [order] * 9
    assert field.next_second() == ["ada", "bo"]


def test_a_later_failure_goes_behind_an_earlier_one():
    field = Field(ADA, BO, CY)
    for who in ("ada", "bo"):
        field.do(who, "drop")
        field.do(who, "pick-up", weapon="long-sword", dice=[99])
    assert [field.next_second(), field.next_second()] == [["cy"], ["cy", "ada", "bo"]]


def test_anyone_within_one_square_may_pick_a_weapon_up():
    field = Field(ADA, CY | {"held": None, "at": [0, 2]}, BO | {"held": None})
    field.do("ada", "drop")
    field.do("ada", "wait")
    assert field.refused("cy", "pick-up", weapon="long-sword").rules == ("weapon.on-ground",)
    field.do("cy", "wait")
    field.do("bo", "pick-up", weapon="long-sword", dice=[10])
    assert field["bo"].held == "long-sword"


@pytest.mark.parametrize(("verb", "weapon"), [("draw", "dagger"), ("pick-up", "long-sword")])
def test_taking_up_a_weapon_needs_an_action_with_it(verb, weapon):
    field = Field(ADA | {"skills": {"blades": 1}, "stowed": ["dagger"]}, BO)
    field.blow("ada", "bo", 99)
    field.until(2)
    assert field.refused("ada", verb, weapon=weapon).code == "no-action"


def test_stowing_provokes_each_foe_before_the_weapon_is_put_away():
    field = Field(ADA, BO, CY)
    assert "weapon.stow-provokes" in field.do("ada", "stow").one(e.Provoked).rules
    field.free_blow("bo", MISS)
    assert field["ada"].held == "long-sword"
    field.do("cy", "decline")
    assert (field["ada"].held, field["ada"].stowed) == (None, ["long-sword"])


def test_a_weapon_struck_from_the_hand_is_not_stowed():
    field = Field()
    field.do("ada", "stow")
    field.free_blow("bo", 28, 8, 2, 10)
    assert (field["ada"].stowed, field.ground) == ([], [("long-sword", (0, 0))])


def test_a_ruined_leg_does_not_stop_a_stow():
    field = Field()
    field.do("ada", "stow")
    assert field.free_blow("bo", 26, 8, 2, 10).of(e.Stowed)


def test_changing_drops_one_and_draws_the_other_for_one_action():
    field = Field(ADA | AXE, BO)
    assert not field.do("ada", "change-weapon", weapon="hand-axe").of(e.Provoked)
    assert (field["ada"].held, field.ground) == ("hand-axe", [("long-sword", (0, 0))])
    assert (field.left("ada"), field.left("ada", "axes")) == ((3, 3), (3, 1))


def test_stowing_and_drawing_take_two_seconds_and_an_action_of_each():
    field = Field(ADA | AXE, BO | FAR)
    field.do("ada", "stow")
    assert field.refused("ada", "draw", weapon="hand-axe").code == "second-spent"
    field.until(2)
    field.do("ada", "draw", weapon="hand-axe")
    assert (field.left("ada"), field.left("ada", "axes")) == ((2, 2), (2, 1))
