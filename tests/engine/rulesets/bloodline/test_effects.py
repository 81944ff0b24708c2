import pytest
from tables.bloodline import HEAD, RIGHT_LEG, TORSO, duel, holding, open_hit, open_miss, take


def test_a_maximised_die_still_rolls_a_negative_modifier():
    weak = holding("longsword", strength=7, size=7, learned=["maximise-damage"])
    stage = open_hit(duel(weak, {"size": 60}))
    take(stage, "maximise-damage", [TORSO, 1])
    assert stage["b"].wounds["torso"] == 7


@pytest.mark.parametrize("effect", ["maximise-damage", "sunder", "arise", "marksman", "disarm"])
def test_an_effect_must_suit_role_weapon_and_training(effect):
    stage = open_hit(duel(holding("longsword")))
    assert f"effect.{effect}" in stage.refused("a", "choose-effect", effect=effect).rules


def test_an_impale_keeps_the_higher_throw():
    stage = open_hit(duel(holding("longsword")))
    take(stage, "impale", [TORSO, 2, 6])
    assert stage["b"].wounds["torso"] == 6


def test_a_bash_that_is_stopped_short_may_floor_the_foe():
    stage = open_hit(duel(holding("heater"), walls=[[3, 0]]))
    take(stage, "bash", [TORSO, 4, 20])
    assert (stage["b"].at, stage["b"].prone) == ((2, 0), True)


@pytest.mark.parametrize(("roll", "fatigue"), [(20, 1), (21, 0), (40, 1)])
def test_bleeding_is_resisted_by_a_success_above_the_attack_roll(roll, fatigue):
    stage = open_hit(duel(holding("longsword")))
    take(stage, "bleed", [TORSO, 1, roll])
    stage.default()
    assert stage["b"].fatigue == fatigue


def test_sunder_strips_armour_before_it_wounds():
    stage = open_hit(duel(holding("great-axe"), {"armour": {"torso": 3}}))
    take(stage, "sunder", [TORSO, 3, 3])
    assert (stage["b"].armour["torso"], stage["b"].wounds["torso"]) == (0, 2)


def test_a_stunned_head_loses_a_turn_for_each_point():
    stage = open_hit(duel(holding("mace")))
    take(stage, "stun-location", [HEAD, 2, 90])
    assert (stage.asked, stage["b"].stunned) == (("a", "turn"), {"head": 1})


def test_a_weapon_breaks_and_the_body_is_spared():
    stage = open_hit(duel(holding("great-axe"), holding("mace")))
    take(stage, "damage-weapon", [5, 5])
    assert (stage["b"].held, sum(stage["b"].wounds.values())) == ([], 0)


def test_a_disarm_counts_sizes_and_the_item_can_be_picked_up():
    stage = open_miss(duel(holding("shortsword"), holding("longsword")))
    take(stage, "disarm", [40])
    stage.default()
    assert stage["a"].held == []
    stage.do("a", "ready", item="shortsword")
    assert stage["a"].holding("shortsword")


def test_a_grip_holds_until_a_struggle_succeeds():
    stage = open_hit(duel())
    take(stage, "grip", [TORSO, 1])
    assert stage.refused("b", "move", path=[[2, 0]]).code == "cannot-move"
    stage.do("b", "struggle", [39])
    assert stage.state.holds == []


def test_an_entanglement_costs_20_and_ends_with_the_engagement():
    stage = open_miss(duel({}, holding("halberd")))
    take(stage, "entangle")
    stage.default()
    assert stage.do("a", "attack", [40], target="b")[1].roll.target == 40
    assert "released" in stage.rule("place", fighter="b", at=[9, 9]).kinds


def test_a_trip_floors_and_arise_undoes_it():
    stage = open_miss(duel({"max_ap": 3}))
    take(stage, "trip", [90])
    assert stage["a"].prone
    stage.do("b", "attack", [90], target="a")
    stage.do("a", "parry", [19])
    take(stage, "arise")
    assert not stage["a"].prone


def test_a_withdrawal_goes_just_out_of_reach():
    stage = open_miss(duel(holding("halberd")), "evade")
    take(stage, "withdraw")
    assert stage["b"].at == (3, 0)


@pytest.mark.parametrize(("named", "struck"), [("torso", "torso"), ("head", "right_leg")])
def test_a_marksman_shifts_only_to_an_adjoining_location(named, struck):
    stage = open_hit(duel(holding("bow"), gap=5), "shoot")
    take(stage, "marksman", [RIGHT_LEG, 2], location=named)
    assert stage["b"].wounds[struck] == 2


def test_a_rapid_reload_loads_the_bow():
    stage = open_hit(duel(holding("bow"), gap=5), "shoot")
    take(stage, "rapid-reload", [TORSO, 1])
    assert stage["a"].held[0].load == 1


def test_a_counter_is_secret_and_cannot_be_resisted():
    stage = open_miss(duel())
    chosen, prepared, *_ = take(stage, "prepare-counter", counter="choose-location")
    assert prepared.secret
    assert "choose-location" not in chosen.data().values()
    stage.default()
    take(open_hit(stage), "choose-location", location="head")
    assert stage.asked == ("b", "counter")
    take(stage, "trip", [TORSO, 2])
    assert (stage["a"].prone, stage["b"].wounds["torso"], stage["b"].counters) == (True, 2, {})
