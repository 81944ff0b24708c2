"""Having just enough, and just too little."""

import pytest
from tables.prowess import adjust, duel, give_turn, held, total

from affray.engine.rulesets.prowess import sunder_events as se


@pytest.mark.parametrize(("vitality", "holds"), [(7, 1), (6, 0)])
def test_a_sunderer_keeps_a_hold_only_while_it_can_pay_the_owners_strength(vitality, holds):
    stage = held(1)
    give_turn(stage, "b")
    adjust(stage, "a", vitality=vitality)
    adjust(stage, "b", vitality=12)  # enough for the attack alone, so that no check is rolled
    used = stage.do("b", "attack", [total(100)], target="a")
    assert used.one(se.HoldTested)
    assert len(stage.state.holds) == holds


@pytest.mark.parametrize(("action_points", "feet"), [(199, 19), (200, 20)])
def test_the_range_of_a_move_is_a_foot_for_each_ten_ap(action_points, feet):
    stage = duel()
    adjust(stage, "a", action_points=action_points)
    (span,) = (span for span in stage.fight.prompts[0].ranges if span.do == "move")
    assert (span.low, span.high, span.origin) == (1, feet, (0, 0))
    stage.refused("a", "move", destination=[-feet - 1, 0])
    stage.do("a", "move", destination=[-feet, 0])
    assert stage["a"].at == (-feet, 0)
