"""Castings that take more than one phase."""

import pytest
from tables.techniques import ZIVRUM, adept, fighter, pass_to, staged, technique, why

from affray.engine.rulesets.techniques import events as e

B = fighter("b", "y", 1, weapon="axe")


def casting(*others, level=4, **fields):
    """Zivrum has paid 3 of Earthshaker's 5 AP, and it is b's phase."""
    stage = staged(fighter("z", "x", 0, **ZIVRUM | fields), B, *others)
    stage.do("z", "initiate", technique="Earthshaker", level=level)
    return stage


def test_earthshaker_survives_a_blow_and_is_paid_off_in_the_next_phase():
    stage = casting()
    assert (stage["z"].casting.owed, stage["z"].stamina, stage.asked[0]) == (2, 16, "b")
    roll = stage.do("b", "attack", [76, 8, 22], target="z").one(e.CastingHeld).roll
    assert (roll.total, roll.target) == (57, 56)
    stage.default()

    happened = stage.do("z", "continue", [16, 3, 5])
    assert (stage["z"].ap, stage["z"].stamina, stage["b"].lethal) == (1, 12, 3 + 5 + 4)
    assert happened.one(e.Afflicted).condition == "dazed"
    assert "advance.at-level" in happened.cited


def test_below_level_4_earthshaker_does_not_daze():
    stage = casting(level=3)
    stage.default()
    assert not stage.default([16, 3, 5]).of(e.Afflicted)
    assert stage["b"].lethal == 3 + 5 + 2


def test_a_check_that_only_equals_50_plus_the_damage_loses_the_casting():
    stage = casting()
    assert stage.do("b", "attack", [76, 8, 21], target="z").of(e.CastingLost)
    stage.default()
    assert (stage.asked, stage["z"].stamina, stage["z"].ap) == (("z", "declare"), 16, 3)


def test_a_caster_who_goes_down_loses_the_casting_with_no_check():
    stage = casting(fighter("friend", "x", 9), hit_points=1)
    assert stage.do("b", "attack", [76, 8], target="z").one(e.CastingLost).roll is None


def test_a_caster_can_only_continue_or_abandon_and_has_no_counter():
    stage = casting(techniques=["Earthshaker", "Deflect", "Close Ranks"])
    assert not stage.do("b", "attack", [1], target="z").of(e.Triggered)
    assert why(stage.refused("z", "counter", technique="Deflect"))[1] == "casting.spans-phases"
    stage.default()
    assert stage.verbs == {"continue", "abandon"}
    assert "casting.spans-phases" in stage.refused("z", "attack", target="b").rules
    stage.do("z", "abandon")
    assert (stage.asked, stage["z"].stamina, stage["z"].ap) == (("z", "declare"), 16, 3)


def test_it_is_aimed_only_by_the_payment_that_finishes_it():
    stage = staged(adept("a", "x", 0, "Trick"), B, technique=[technique(casting_time=7)])
    assert stage.refused("a", "initiate", technique="Trick", targets=["b"]).code == "too-early"
    stage.do("a", "initiate", technique="Trick", non_lethal=True)
    stage.default()
    assert stage.refused("a", "continue", targets=["b"]).code == "too-early"
    pass_to(stage, "a")
    stage.do("a", "continue", targets=["b"])
    assert (stage["a"].ap, stage["b"].non_lethal) == (2, 3)


def test_with_no_aim_given_it_falls_as_near_as_it_can_catch_someone():
    stage = casting()
    stage.rule("place", fighter="b", at=[3, 0])
    stage.default()
    assert stage.refused("z", "continue", origin=[0, 0]).code == "no-target"
    assert stage.default([1]).one(e.Initiated).origin == (2, 0)


@pytest.mark.parametrize(
    ("ruling", "lack", "stamina"),
    [
        ({"do": "place", "fighter": "b", "at": [4, 0]}, "no-target", 16),
        ({"do": "adjust", "fighter": "z", "value": "stamina", "to": 3}, "no-stamina", 3),
    ],
)
def test_a_casting_that_cannot_be_initiated_loses_only_its_ap(ruling, lack, stamina):
    stage = casting()
    stage.rule(ruling["do"], **{key: ruling[key] for key in ruling if key != "do"})
    stage.default()
    assert stage.default().one(e.Abandoned).why == lack
    assert (stage["z"].ap, stage["z"].stamina, stage["z"].casting) == (1, stamina, None)


def test_the_stamina_must_be_there_when_the_casting_begins():
    stage = staged(fighter("z", "x", 0, **ZIVRUM | {"max_stamina": 3}), B)
    assert stage.refused("z", "initiate", technique="Earthshaker", level=4).code == "no-stamina"
