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
    MISS,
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
        (own(CUT | {"block": True}), 'block: expected a whole number.*or "no"'),
        (own(CUT | {"block": 101}), "from -100 to 100"),
        ({"items": [holding("dagger", "right-leg")]}, "arms: unknown value 'right-leg'"),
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


def test_a_knockout_does_not_cure_lasting_shock_but_the_referee_can():
    fight = stage(ADA | club(15), BO | {"shock_state": "incapacitated"}, CY)
    fight.do("ada", "pass", [MISS])
    assert fight["bo"].out == "lasting-shock"
    # A level 4 injury to the thorax is index 8, and a second incapacitation.
    exchange(fight, [HIT, 1, HIT], None, aim="torso")
    assert fight["bo"].out == "unconscious"
    assert fight.state.carried_over(fight["bo"]).shock_state == "incapacitated"
    fight.rule("lift", fighter="bo", condition="unconscious")
    assert fight.state.carried_over(fight["bo"]).shock_state == "none"


@pytest.mark.parametrize("no", ["no", "No", False, "false", "none", None])
def test_a_mode_may_say_no_to_a_use(no):
    mode = CUT | {"attack": no, "block": no, "counter": no}
    tables = {"items": {"tool": {"durability": 5, "modes": {"use": mode}}}}
    armed = {"items": [holding("tool")]}
    fight = stage(ADA | armed, BO | armed, tables=tables)
    assert fight.refused("ada", "attack", target="bo", mode="use").code == "mode-cannot"
    fight.do("ada", "attack", target="bo", mode="kick")
    assert fight.refused("bo", "block", mode="use").code == "mode-cannot"
    assert fight.refused("bo", "counterstrike", target="ada", mode="use").code == "mode-cannot"


@pytest.mark.parametrize(("modifier", "eml"), [(0, 50), ("0", 50), ("+10", 60), (-5, 45)])
def test_a_modifier_of_0_is_not_a_no(modifier, eml):
    ada = ADA | {"items": [own(CUT | {"attack": modifier})["items"][0] | {"arms": RIGHT}]}
    assert attack_eml(stage(ada, BO), mode="use") == eml


@pytest.mark.parametrize(
    ("arms", "held"),
    [
        ("right", RIGHT),
        ("Right arm", RIGHT),
        (["left"], ["left-arm"]),
        (["left", "right"], BOTH),
        ("both", BOTH),
        ("both arms", BOTH),
        ("none", []),
    ],
)
def test_the_arms_on_an_item_may_be_said_in_a_word(arms, held):
    fight = stage(ADA | {"items": [holding("spear", arms)]}, BO)
    assert plain(fight["ada"].items[0].arms) == held
