"""Initiator levels, their checks, stamina and advancing."""

import pytest
from tables.techniques import adept, box, effect, fighter, pass_to, staged, stat, technique, why

from affray.engine.rulesets.techniques import events as e

B = fighter("b", "y", 1, hit_points=200)


def skilled(**skill):
    sheet = adept("a", "x", 0, "Trick", mind=10, skills={"lore": {"attribute": "mind"} | skill})
    return staged(sheet, B, technique=[technique(skill="Lore", defence="will")])


@pytest.mark.parametrize(
    ("kind", "ranks", "highest"), [("complex", 7, 7), ("simple", 7, 3), ("simple", 8, 4)]
)
def test_the_initiator_level_is_the_ranks_or_half_in_a_simple_skill(kind, ranks, highest):
    stage = skilled(kind=kind, ranks=ranks)
    refusal = stage.refused("a", "initiate", technique="Trick", level=highest + 1)
    assert refusal.rules == ("initiator.level-limit", f"initiator.{kind}")
    assert stage.do("a", "initiate", [1], technique="Trick", level=highest).of(e.Initiated)


@pytest.mark.parametrize(
    ("kind", "bonus", "added"), [("complex", 5, 50), ("simple", 5, 27), ("simple", -5, 20)]
)
def test_an_initiator_level_check_halves_ranks_and_bonuses_in_a_simple_skill(kind, bonus, added):
    stage = skilled(kind=kind, ranks=7, bonus=bonus)
    assert stage.do("a", "initiate", [60], technique="Trick").one(e.Hit).roll.total == 60 + added


def test_a_skill_check_in_a_simple_skill_halves_nothing():
    skills = {"weapon": {"kind": "simple", "ranks": 7, "bonus": 5}}
    stage = staged(fighter("a", "x", 0, might=10, skills=skills), B)
    assert stage.do("a", "attack", [1, 1], target="b").one(e.Hit).roll.total == 1 + 50


def test_a_skill_that_the_sheet_lacks_has_initiator_level_0():
    stage = staged(adept("a", "x", 0, "Trick"), B, technique=[technique(skill="lore")])
    refusal = stage.refused("a", "initiate", technique="Trick")
    assert "initiator level in lore is 0" in refusal.reason


def test_a_technique_cannot_go_below_its_base_level():
    refusal = staged(adept("a", "x", 0, "Cleave"), B).refused(
        "a", "initiate", technique="Cleave", level=2
    )
    assert why(refusal) == ("level-too-low", "initiator.level-limit")


def test_only_known_techniques_can_be_used_and_a_counter_only_as_an_answer():
    stage = staged(adept("a", "x", 0, "Deflect"), B)
    for name, expected in (
        ("Cleave", ("not-known", "technique.known")),
        ("Moonfall", ("unknown-technique", "technique.known")),
        ("Deflect", ("wrong-type", "technique.types")),
    ):
        assert why(stage.refused("a", "initiate", technique=name)) == expected


def test_stamina_equal_to_the_level_is_spent_even_on_a_miss_and_does_not_come_back():
    stage = staged(adept("a", "x", 0, "Cleave", max_stamina=7), B)
    stage.do("a", "initiate", [1], technique="cleave", level=4)
    pass_to(stage, "a")
    refusal = stage.refused("a", "initiate", technique="Cleave", level=4)
    assert refusal.rules == ("stamina.cost", "stamina.no-recovery")
    stage.do("a", "initiate", [1], technique="Cleave")
    assert stage["a"].stamina == 0


def test_an_option_gives_stamina_back_up_to_the_maximum():
    stage = staged(adept("a", "x", 0, "Brace"), B, options={"stamina_per_phase": 2})
    stage.do("a", "initiate", technique="Brace", level=3)
    for stamina in (19, 20):
        pass_to(stage, "a")
        assert stage["a"].stamina == stamina


@pytest.mark.parametrize(("level", "attacks"), [(3, 2), (4, 2), (5, 3), (6, 3), (7, 4)])
def test_cleave_gains_an_attack_for_every_two_levels(level, attacks):
    squares = [(1, -1), (1, 0), (1, 1), (0, 1), (0, -1)]
    ring = [fighter(f"b{n}", "y", *at) for n, at in enumerate(squares)]
    stage = staged(adept("a", "x", 0, "Cleave", skills={"weapon": {"ranks": 7}}), *ring)
    happened = stage.do("a", "initiate", [1] * attacks, technique="Cleave", level=level)
    assert len(happened.of(e.Missed)) == attacks


@pytest.mark.parametrize(
    ("level", "bonus", "rounds"), [(1, 5, 2), (2, 5, 2), (3, 10, 2), (4, 10, 3), (6, 15, 3)]
)
def test_rally_advances_by_an_amount_and_once_at_a_level(level, bonus, rounds):
    stage = staged(adept("a", "x", 0, "Rally"), B)
    stage.do("a", "initiate", technique="Rally", level=level)
    for _ in range(rounds):
        assert stat(stage, "a", "attack") == bonus
        pass_to(stage, "a")
    assert stat(stage, "a", "attack") == 0


def test_an_advance_can_widen_a_box_and_lengthen_the_range():
    blast = technique(**box(1, 1), range=1, advance=[{"at": 2, "add": {"length": 2, "range": 1}}])
    stage = staged(adept("a", "x", 0, "Trick"), B | {"at": [3, 0]}, technique=[blast])
    assert stage.refused("a", "initiate", technique="Trick", origin=[2, 0]).code == "out-of-range"
    assert stage.do("a", "initiate", technique="Trick", level=2, origin=[2, 0]).of(e.Hurt)


def test_an_advance_that_subtracts_leaves_one_attack():
    fading = technique(
        defence="guard", effects=[effect("attack", 1)], advance=[{"by": 1, "add": {"attack": -1}}]
    )
    stage = staged(adept("a", "x", 0, "Trick"), B, technique=[fading])
    happened = stage.do("a", "initiate", [50, 4], technique="Trick", level=3)
    assert (stage["b"].lethal, "advance.floor" in happened.cited) == (4, True)


def test_the_menu_lists_the_lowest_and_highest_level_and_a_range_covers_the_rest():
    (prompt,) = staged(adept("a", "x", 0, "Brace"), B).fight.prompts
    assert [choice.level for choice in prompt.choices if choice.do == "initiate"] == [1, 6]
    assert [(r.low, r.high) for r in prompt.ranges if r.argument == "level"] == [(1, 6)]
