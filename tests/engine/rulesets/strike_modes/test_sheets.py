"""Sheets and equipment, the referee's dials, and what is carried to the next fight."""

import pytest
from tables.strike_modes import (
    ADA,
    BARE,
    BO,
    BOTH,
    CY,
    DI,
    HIT,
    RIGHT,
    at,
    attack_eml,
    attack_test,
    club,
    exchange,
    holding,
    hurt,
    stage,
)

from affray.engine import Invalid
from affray.engine.rulesets.strike_modes import events as e
from affray.events import plain

CUT = {"length": 3, "spread": "d6", "impact": "d6", "aspect": "edged"}


def own(mode):
    return {"items": [{"name": "tool", "durability": 5, "modes": {"use": mode}}]}


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ({"items": [holding("dagger"), holding("spear", BOTH)]}, "only one item.*wield.parts"),
        ({"injuries": [hurt("right-arm", 4)]}, "holds nothing.*impair.levels"),
        ({"injuries": [hurt("head", 1) | {"location": "knee"}]}, "has no knee.*hit.location"),
        ({"injuries": [hurt("head", 6)]}, "from 1 to 5"),
        ({"items": [holding("daggre")]}, "did you mean 'dagger'"),
        ({"items": [{"name": "Body", "durability": 5}]}, "body modes.*wield.parts"),
        ({"armour": ["plate"]}, "unknown armour.*armour.by-aspect"),
        ({"strength": 0}, "from 1 to 100"),
        ({"melee": 500}, "from 0 to 150"),
        (at(1), "already at.*move.occupied"),
        (own({"length": 3}), "or else a manoeuvre.*impact.total"),
        (own(CUT | {"manoeuvre": "trip"}), "does not wound.*manoeuvre.earns-trial"),
        (own(CUT | {"spread": "2d6"}), "one plain die.*aim.zone-die"),
        (own(CUT | {"parts": 3}), "from 1 to 2"),
        (own(CUT | {"impact": "999999999d6"}), "limit of 100 dice"),
    ],
)
def test_an_impossible_sheet_is_refused_with_its_cause(sheet, said):
    with pytest.raises(Invalid, match=said):
        stage(ADA | sheet, BO)


def test_a_scenario_adds_items_and_armour_of_its_own():
    tables = {
        "items": {
            "torch": {"durability": 3, "modes": {"burn": CUT | {"aspect": "fire", "attack": 5}}}
        },
        "armours": {"wet-cloak": {"covers": ["thorax"], "fire": 6}},
    }
    fight = stage(
        ADA | {"items": [holding("Torch")]}, BO | {"armour": ["wet cloak"]}, tables=tables
    )
    happened = exchange(fight, [HIT, 6, 1, 6], mode="Burn")
    assert (attack_test(happened).roll.target, happened.one(e.Absorbed).armour) == (55, 6)


def test_no_reach_is_under_a_foot():
    ada = ADA | {"items": [own(CUT | {"length": 0})["items"][0] | {"arms": RIGHT}]}
    assert attack_eml(stage(ada, BO), mode="use") == 50


def test_the_referee_sets_a_parts_worst_injury():
    fight = stage(ADA | {"injuries": [hurt("right-arm", 1), hurt("right-arm", 3)]}, BO)
    fight.rule("adjust", fighter="ada", value="injury.right-arm", to=5)
    assert plain(fight["ada"].injuries) == [hurt("right-arm", 1), hurt("right-arm", 5)]
    assert fight["ada"].items == []
    fight.rule("adjust", fighter="ada", value="injury.right-arm", to=0)
    assert fight["ada"].injuries == []


def test_injuries_fatigue_and_won_items_go_on_to_the_next_fight():
    fight = stage(ADA | BARE | {"injuries": [hurt("head", 2)]}, BO | club(3))
    exchange(fight, [HIT, 6, 1], mode="take")
    fight.rule("adjust", fighter="ada", value="fatigue", to=10)
    fight.rule("apply", fighter="ada", condition="unconscious")
    again = stage(plain(fight.state.carried_over(fight["ada"])), BO)
    assert (again["ada"].shock, again["ada"].prone) == ("none", False)
    assert plain(again["ada"].injuries) == [hurt("head", 2)]
    happened = exchange(again, [HIT, 2, 1, 4])
    assert (attack_test(happened).roll.target, happened.one(e.Injured).impact) == (40, 3)


def test_lasting_shock_goes_on_and_the_dead_do_not():
    fight = stage(ADA, BO, CY, DI)
    fight.rule("apply", fighter="bo", condition="lasting-shock")
    fight.rule("apply", fighter="di", condition="dead")
    assert fight.state.carried_over(fight["bo"]).shock_state == "incapacitated"
    assert fight.state.carried_over(fight["di"]) is None
