import pytest
from tables.prowess import duel, exchange, fighter

from affray.engine import Invalid

SPEAR = {"group": "poles", "weight": 4, "attack_ap": 75, "block_ap": 50, "damage": "2d8"}
BOARD = {"group": "shields", "weight": 4, "attack_ap": 75, "damage": "d4"}


@pytest.mark.parametrize(
    ("sheet", "rule"),
    [
        ({"melee_attributes": ["strength", "agility"]}, "ranks.weapon"),
        ({"melee_attributes": ["agility", "agility", "insight"]}, "ranks.weapon"),
        ({"melee_attributes": ["agility", "strength", "insight"]}, "ranks.strength"),
        ({"ranks": {"juggling": 3}}, "ranks.weapon"),
        ({"ranks": {"strength": 3}}, "ranks.weapon"),
        ({"bonus_dice": {"attack": [5]}}, "event.bonus-dice"),
        ({"bonus_dice": {"luck": [4]}}, "event.bonus-dice"),
        ({"bonus_dice": {"attack": [4] * 11}}, "event.limit"),
        ({"precise": {"luck": 1}}, "proficiency.points"),
        ({"destructive": {"luck": 1}}, "proficiency.points"),
        ({"health": 40, "wounds": 40}, "fight.carry-over"),
    ],
)
def test_an_impossible_sheet_is_refused_by_its_rule(sheet, rule):
    with pytest.raises(Invalid, match=rf"{list(sheet)[-1]}: .*see {rule}"):
        duel(sheet)
    late = fighter("d", "red", [9, 9], **sheet)
    assert rule in duel().refused("referee", "join", fighter=late).rules


@pytest.mark.parametrize(
    "sheet",
    [
        {"strength": 21},
        {"action_points": 99},
        {"vitality": 59},
        {"ranks": {"attack": 100}},
        {"bonus_dice": {"attack": [22]}},
        {"precise": {"attack": 11}},
        {"armour": {"head": 1000}},
        {"armour": {"tail": 1}},
        {"weapon": "targe"},
        {"shield": "warhammer"},
    ],
)
def test_a_value_out_of_range_is_refused_at_its_field(sheet):
    with pytest.raises(Invalid, match=f"{next(iter(sheet))}: "):
        duel(sheet)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"weapons": {"spear": SPEAR | {"damage": "999999999d6"}}}, "limit of 100 dice"),
        ({"weapons": {"spear": SPEAR | {"damage": "1d1"}}}, "from 2 to the limit"),
        ({"weapons": {"spear": SPEAR | {"damage": "2d6-1d4"}}}, "damage.one-pool"),
        ({"weapons": {"spear": SPEAR | {"damage": "2d6+1"}}}, "damage.one-pool"),
        ({"weapons": {"spear": SPEAR | {"attack_ap": 19}}}, "from 20 to 100"),
        ({"weapons": {"spear": SPEAR | {"block_ap": 101}}}, "from 20 to 100"),
        ({"weapons": {"spear": SPEAR | {"block_ap": "none"}}}, "a weapon must"),
        ({"weapons": {"fists": SPEAR}}, "fists have none"),
        ({"weapons": {"parry": SPEAR}}, "already means"),
        ({"weapons": {"poles": SPEAR}}, "already means"),
        ({"weapons": {"spear": SPEAR | {"group": "Strength"}}}, "cannot be called"),
        ({"shields": {"Warhammer": BOARD}}, "already means"),
        ({"shields": {"board": BOARD | {"covers": [21]}}}, "from 1 to 20"),
        ({"options": {"event_chart": {"43": []}}}, "event.own-row"),
        ({"options": {"event_chart": {"43": [6] * 101}}}, "limit of 100 dice"),
        ({"options": {"event_chart": {"43": [1]}}}, "from 2 to 1000"),
        ({"options": {"event_chart": {"10000": [6]}}}, "from 0 to 9999"),
    ],
)
def test_impossible_equipment_or_chart_rows_are_refused_on_loading(tables, cause):
    with pytest.raises(Invalid, match=cause):
        duel(**tables)


def test_names_may_be_spelt_loosely():
    sheet = {"weapon": "Sabre", "ranks": {"Shield Block": 1, "BLADES": 2}}
    stage = duel(sheet, weapons={"sabre": SPEAR | {"group": "Blades"}})
    assert stage["a"].sheet.ranks == {"shield_block": 1, "blades": 2}
    assert stage.do("a", "attack", ["=1"], target="b")[-1].throw.event == 23


def test_wounds_carry_over_and_all_else_is_restored():
    stage = duel(b={"wounds": 5, "armour": {"head": 3}})
    exchange(stage, 30, 10, 11, "=20")
    stage.rule("adjust", fighter="b", value="armour.head", to=0)
    stage.rule("apply", fighter="b", condition="disarmed")
    sheet = stage.state.carried_over(stage["b"])
    assert (stage["b"].health, stage["b"].armour["head"]) == (975, 0)
    assert (sheet.wounds, sheet.armour, sheet.weapon) == (25, {"head": 3}, "arming-sword")
