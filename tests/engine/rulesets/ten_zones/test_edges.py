"""Where a ruling only sometimes applies, and where the referee steps in."""

import pytest
from tables.ten_zones import ADA, BO, CY, DI, MISS, Field


@pytest.mark.parametrize(
    ("strength", "dice", "cited"),
    [(50, [5], False), (59, [5], True), (9, [], True), (100, [5], True)],
)
def test_the_ruling_on_strength_is_cited_when_it_rounds_or_saves_a_die(strength, dice, cited):
    field = Field(ADA | {"strength": strength}, BO | {"constitution": 300})
    assert ("strength.rounding" in field.blow("ada", "bo", 21, 3, *dice).cited) == cited


def test_a_fighter_whom_the_referee_puts_down_drops_its_weapon():
    field = Field(ADA, BO, CY)
    field.rule("apply", fighter="bo", condition="down")
    assert field["bo"].held is None
    assert [tuple(lying) for lying in field.ground] == [("long-sword", (1, 0))]


def test_a_fighter_raised_after_its_place_has_passed_waits_for_the_next_second():
    field = Field(ADA, BO, CY, DI)
    field.rule("apply", fighter="bo", condition="down")
    field.wait()
    field.blow("cy", "ada", MISS)
    field.rule("lift", fighter="bo", condition="down")
    assert field.next_second() == ["di"]
    assert field.next_second() == ["ada", "bo", "cy", "di"]
