"""Threatened squares, and the blows that interrupt a move."""

import pytest
from tables.ten_zones import ADA, BO, BRENNA, CY, DI, GRUM, MISS, Field, east

from affray.engine.rulesets.ten_zones import events as e


def test_grum_runs_into_brennas_reach():
    field = Field(GRUM, BRENNA)
    assert "free-attack.entering" in field.do("grum", "move", path=[[3, 0], [2, 0]]).cited
    assert (field["grum"].at, field.asked) == ((3, 0), ("brenna", "free-attack"))
    field.do("brenna", "free-attack", dice=[41])
    blow = field.do("brenna", "bump", shift=0, dice=[6, 9])
    assert blow.one(e.NoParry).rules == ("free-attack.resolution",)
    assert blow.one(e.NoBump).rules == ("bump.denied",)
    assert (field["grum"].wounds[1], field["grum"].zone_points) == (6, 18)
    assert field.left("brenna", "polearms") == (4, 3)
    assert field["grum"].at == (2, 0)
    assert (field.state.second, field.asked) == (2, ("grum", "turn"))


@pytest.mark.parametrize(("held", "reach"), [("long-sword", 1), (None, 1), ("spear", 2)])
def test_an_attack_needs_a_foe_within_the_weapons_reach(held, reach):
    field = Field(ADA | {"held": held}, BO | {"at": [reach, reach]}, CY | {"at": [0, reach + 1]})
    assert field.refused("ada", "attack", target="cy").rules == ("threat.area",)
    assert field.blow("ada", "bo", MISS).of(e.Missed)


@pytest.mark.parametrize("target", ["ada", "di"])
def test_nobody_attacks_their_own_side(target):
    field = Field(ADA, BO, DI | {"at": [0, 1]})
    assert field.refused("ada", "attack", target=target).code == "not-a-foe"


def test_leaving_provokes_before_the_first_square():
    field = Field()
    assert "free-attack.leaving" in field.do("ada", "move", path=[[-1, 0]]).one(e.Provoked).rules
    assert (field["ada"].at, field.asked) == ((0, 0), ("bo", "free-attack"))


def test_passing_through_provokes_each_foe_once():
    field = Field(ADA | {"movement": 300}, BO | {"at": [3, 1]})
    field.do("ada", "move", path=east(6))
    assert field["ada"].at == (2, 0)
    assert not field.do("bo", "decline").of(e.Provoked)
    assert field["ada"].at == (6, 0)


def test_declining_costs_neither_an_action_nor_the_second():
    field = Field()
    field.do("ada", "move", path=[[-1, 0]])
    field.do("bo", "decline")
    assert (field.left("bo"), field.asked) == ((4, 3), ("bo", "turn"))


def test_offers_go_square_by_square_and_then_by_initiative():
    ed = BO | {"id": "ed", "at": [-3, 0]}
    field = Field(ADA, ed, BO, CY, dice=[90, 80, 10, 20])
    field.do("ada", "move", path=[[-1, 0], [-2, 0]])
    for who, at in [("cy", (0, 0)), ("bo", (0, 0)), ("ed", (-2, 0))]:
        assert (field.asked, field["ada"].at) == ((who, "free-attack"), at)
        field.do(who, "decline")


def test_allies_are_not_provoked():
    field = Field(ADA, DI | {"at": [0, 1]}, BO | {"at": [9, 9]})
    assert not field.do("ada", "move", path=east(2)).of(e.Provoked)


def test_a_foe_who_has_acted_in_this_second_has_no_free_attack():
    field = Field()
    field.blow("ada", "bo", MISS)
    lapsed = field.do("bo", "move", path=[[2, 0]]).one(e.NoFreeAttack)
    assert lapsed.rules == ("free-attack.not-if-acted",)


def test_a_foe_who_waited_has_one_and_it_is_the_default():
    field = Field()
    field.do("ada", "wait")
    field.do("bo", "move", path=[[2, 0]])
    assert field.default(dice=[MISS]).one(e.Attacked).manner == "free"
    assert field.left("ada") == (3, 2)


def test_the_maker_of_a_free_attack_bumps_and_the_mover_does_not():
    field = Field()
    field.do("ada", "move", path=[[-1, 0]])
    field.do("bo", "free-attack", dice=[25])
    blow = field.do("bo", "bump", shift=-3, dice=[4, 9])
    assert (blow.one(e.NoBump).who, blow.one(e.Wounded).zone) == ("ada", 2)


@pytest.mark.parametrize(("dice", "why"), [((21, 8, 2), "down"), ((27, 8, 2, 10), "lamed")])
def test_a_mover_who_goes_down_or_is_lamed_stops_there(dice, why):
    field = Field(ADA, BO | {"at": [2, 1]}, DI)
    field.do("ada", "move", path=east(3))
    assert field.free_blow("bo", *dice).one(e.Thwarted).why == why
    assert field["ada"].at == (1, 0)


def test_nobody_strikes_a_mover_who_is_already_down():
    field = Field(ADA, BO, CY, DI)
    field.do("ada", "move", path=[[-1, 0]])
    field.free_blow("bo", 21, 8, 2)
    assert field.asked == ("cy", "turn")
