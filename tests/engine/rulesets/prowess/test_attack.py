import pytest
from tables.prowess import SHIELDED, duel, exchange

from affray.engine.rulesets.prowess import events as e

ARMOUR = {"armour": {"head": 1, "arms": 2, "torso": 3, "legs": 4}}


def test_74_against_a_dodge_of_43_is_damage_event_31():
    stage = duel()
    happened = exchange(stage, 74, 43, 3, "=40", aim="right-shoulder")
    assert (happened.one(e.DamageRolled).throw.event, stage["b"].health) == (31, 960)


@pytest.mark.parametrize("guard", [43, 44])
def test_an_attack_must_beat_the_dodge(guard):
    assert exchange(duel(), 43, guard).kinds[-1] == "foiled"


def test_no_defence_is_a_free_dodge_of_0():
    stage = duel()
    happened = exchange(stage, 30, 0, 1, "=5", defence="no-defence")
    assert (happened.one(e.DamageRolled).throw.event, stage["b"].action_points) == (30, 160)
    assert happened.one(e.Landed).moves == 30


@pytest.mark.parametrize(
    ("verb", "dice", "event"),
    [
        ("dodge", [], 3 + 4 + 5 + 10 + 1),
        ("parry", [], 3 + 4 + 5 + 20 + 6 + 2 + 1),
        ("weapon-block", [11, "=1"], 15 + 4 + 5 + 30 + 6 + 2 + 1),
        ("shield-block", [9, 11, "=1"], 15 + 4 + 5 + 40 + 8 + 9 + 1),
    ],
)
def test_each_defence_sums_its_own_ranks(verb, dice, event):
    sheet = {"strength": 15, "agility": 3, "dexterity": 4, "insight": 5, "prowess": 1}
    sheet["melee_attributes"] = ["agility", "dexterity", "insight"]
    sheet["ranks"] = {"dodge": 10, "parry": 20, "block": 30, "shield_block": 40}
    sheet["ranks"] |= {"blades": 6, "arming-sword": 2, "shields": 8, "targe": 9}
    happened = exchange(duel(b=SHIELDED | sheet), 5, 5, *dice, defence=verb)
    assert happened.one(e.DefenceRolled).throw.event == event


@pytest.mark.parametrize(
    ("verb", "event"), [("attack", 31), ("trip", 49), ("shield-strike", 59), ("shield-push", 59)]
)
def test_trips_and_shields_put_strength_in_place_of_attribute_1(verb, event):
    sheet = {"strength": 15, "melee_attributes": ["agility", "dexterity", "insight"]}
    sheet["ranks"] = {"attack": 10, "trip": 20, "shield_strike": 30}
    happened = duel(SHIELDED | sheet).do("a", verb, ["=5"], target="b")
    assert happened.one(e.AttackRolled).throw.event == event


def test_412_against_84_with_dexterity_7_earns_9_moves():
    landed = exchange(duel(), 412, 84, 20, "=5", aim="right-bicep").one(e.Landed)
    assert (landed.step, landed.moves, landed.place) == (36, 9, "chest")


@pytest.mark.parametrize(
    ("attack", "die", "place"),
    [
        (142, 8, "left-forearm"),
        (143, 8, "right-hand"),
        (186, 14, "abdomen"),
        (999, 9, "chest"),
        (999, 11, "chest"),
    ],
)
def test_each_move_goes_one_number_towards_the_aim_and_stops_there(attack, die, place):
    assert exchange(duel(), attack, 100, die, "=5").one(e.Landed).place == place


@pytest.mark.parametrize(
    ("die", "place", "armour"),
    [
        (1, "head", 1),
        (2, "neck", 1),
        (3, "right-shoulder", 2),
        (10, "left-hand", 2),
        (11, "chest", 3),
        (12, "abdomen", 3),
        (13, "right-thigh", 4),
        (20, "left-foot", 4),
    ],
)
def test_the_armour_of_the_zone_hit_comes_off_the_damage(die, place, armour):
    wounded = exchange(duel(b=ARMOUR), 101, 100, die, "=10").one(e.Wounded)
    assert (wounded.place, wounded.wound) == (place, 10 - armour)


def test_armour_can_stop_all_of_it():
    assert exchange(duel(b=ARMOUR), 101, 100, 20, "=3").one(e.Wounded).wound == 0


@pytest.mark.parametrize("aim", [16, "16", "Left Knee"])
def test_an_aim_is_a_name_or_a_number(aim):
    assert duel().do("a", "attack", ["=5"], target="b", aim=aim).one(e.Attacked).aim == "left-knee"


@pytest.mark.parametrize("aim", ["tail", 21])
def test_an_aim_must_be_on_the_chart(aim):
    assert duel().refused("a", "attack", target="b", aim=aim).rules == ("hit-chart.place",)


def test_the_items_dice_and_damage_bonus_dice_join_the_pool_and_can_be_criticals():
    sheet = {"bonus_dice": {"damage": [4], "strength": [6]}, "destructive": {"damage": 2}}
    rolled = exchange(duel(sheet), 31, 10, 11, 2, 8, 3, 10, 10, 5).one(e.DamageRolled)
    assert [die.sides for die in rolled.throw.roll.dice] == [4, 8, 8, 20, 20, 8]
    assert rolled.total == 38 + 2


@pytest.mark.parametrize(("damage", "winner"), [(29, None), (30, "red"), (500, "red")])
def test_a_fighter_goes_down_at_0_health(damage, winner):
    stage = duel(b={"health": 30})
    exchange(stage, 30, 10, 11, f"={damage}")
    assert (stage.state.winner, stage["b"].health) == (winner, 0 if winner else 1)
