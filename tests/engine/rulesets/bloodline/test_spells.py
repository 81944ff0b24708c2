import pytest
from tables.bloodline import HEAD, HIT, TORSO, duel, open_hit

from affray.engine import Invalid

MAGE = {"spells": ["flame-burst", "force-bolt"]}


def test_every_listed_skill_is_rolled_free_and_any_success_cancels():
    stage = duel(MAGE, gap=9)
    stage.do("a", "cast", [HIT, 10, 90], target="b", spell="flame-burst")
    assert (sum(stage["b"].wounds.values()), stage["b"].ap) == (0, 2)


def test_a_spell_strikes_different_locations_and_meets_resistance_not_armour():
    stage = duel(MAGE, {"resistances": {"fire": 1}, "armour": {"head": 5}})
    stage.do("a", "cast", [HIT, 90, 90, HEAD, HEAD, TORSO, 4], target="b", spell="flame-burst")
    assert (stage["b"].wounds["head"], stage["b"].wounds["torso"]) == (3, 3)


def test_a_spells_effect_is_not_resisted_again():
    stage = duel(MAGE)
    stage.do("a", "cast", [HIT, 90, TORSO, 1], target="b", spell="force-bolt")
    assert stage["b"].prone


def test_a_pre_buff_is_free_and_only_for_allies():
    stage = duel({"spells": ["keen-edge"]})
    assert stage.refused("a", "pre-buff", target="b", spell="keen-edge").code == "not-an-ally"
    stage.do("a", "pre-buff", [HIT], target="a", spell="keen-edge")
    assert stage["a"].ap == 2
    open_hit(stage).default([TORSO, 2])
    assert stage["b"].wounds["torso"] == 3


def test_a_spell_must_do_something():
    with pytest.raises(Invalid, match=r"spell\.data"):
        duel(spells={"fizzle": {}})
