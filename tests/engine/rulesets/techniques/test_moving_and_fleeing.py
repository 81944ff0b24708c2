"""Moving, fleeing and morale."""

import pytest
from tables.techniques import fighter, staged, why

from affray.engine.rulesets.techniques import events as e

A, B, C = fighter("a", "x", 0, speed=2), fighter("b", "y", 1), fighter("c", "y", 5)


def test_a_move_goes_up_to_speed_diagonals_included_and_provokes_nothing():
    stage = staged(A, B)
    assert stage.do("a", "move", path=[[-1, 1], [-2, 2]]).kinds == ["moved"]
    assert (stage["a"].at, stage["a"].ap) == ((-2, 2), 2)


@pytest.mark.parametrize(
    ("path", "code"),
    [([[0, 1], [0, 2], [0, 3]], "too-far"), ([[0, 2]], "bad-path"), ([[1, 0], [2, 0]], "blocked")],
)
def test_a_path_must_be_short_whole_and_free(path, code):
    assert why(staged(A, B).refused("a", "move", path=path)) == (code, "move.path")


def test_fleeing_takes_a_whole_phase():
    stage = staged(A, B, C)
    stage.do("a", "move", path=[[0, 1]])
    assert why(stage.refused("a", "flee")) == ("no-ap", "flee.action")
    stage.default()
    stage.do("b", "flee")
    assert (stage["b"].out, stage.asked) == ("fled", ("c", "declare"))


def one_friend_down(morale=1, **tables):
    stage = staged(A, B, C | {"morale": morale}, fighter("d", "y", 7), **tables)
    stage.rule("apply", fighter="b", condition="dead")
    return stage


@pytest.mark.parametrize(("morale", "out"), [(0, None), (1, "fled"), (2, None)])
def test_a_fighter_runs_when_the_pressure_reaches_its_morale(morale, out):
    stage = one_friend_down(morale)
    assert stage["c"].out is None
    stage.default()
    assert stage["c"].out == out


def test_nobody_runs_with_morale_checks_off():
    stage = one_friend_down(options={"morale_checks": False})
    stage.default()
    assert stage.asked == ("c", "declare")


def test_the_rooted_cannot_run():
    stage = one_friend_down()
    stage.rule("apply", fighter="c", condition="rooted")
    stage.default()
    assert why(stage.refused("c", "flee")) == ("rooted", "effect.condition")


def test_friends_who_fled_and_latecomers_who_fell_are_no_pressure():
    stage = staged(A, B, C | {"morale": 1})
    stage.rule("join", [1], fighter=fighter("late", "x", 9))
    stage.rule("apply", fighter="late", condition="dead")
    stage.default()
    stage.do("b", "flee")
    assert stage.asked == ("c", "declare")


def test_a_new_foe_routs_a_fighter_only_if_it_has_spent_no_ap():
    fresh, busy = (staged(A | {"morale": 1}, B) for _ in range(2))
    busy.do("a", "move", path=[[0, 1]])
    fled = fresh.rule("join", [1], fighter=C).one(e.Fled)
    assert fled.rules == ("flee.morale", "flee.fresh-pressure")
    assert not busy.rule("join", [1], fighter=C).of(e.Fled)
