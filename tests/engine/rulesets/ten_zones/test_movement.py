"""Running, sprinting, stepping, tumbling and fleeing."""

import pytest
from tables.ten_zones import ADA, BO, CY, DI, FAR, MISS, Field, east

from affray.engine.rulesets.ten_zones import events as e


@pytest.mark.parametrize(
    ("movement", "load", "squares"),
    [(150, 4, 3), (149, 4, 2), (200, 4, 4), (1, 4, 1), (200, 51, 3), (199, 51, 2), (200, 101, 2)],
)
def test_a_run_is_a_tenth_of_movement_in_five_foot_squares(movement, load, squares):
    field = Field(ADA | {"movement": movement, "extra_load": load - 4}, BO | FAR)
    assert field.refused("ada", "move", path=east(squares + 1)).code == "too-far"
    field.do("ada", "move", path=east(squares))
    assert (field["ada"].at, field.left("ada")) == ((squares, 0), (4, 3))
    assert field.asked == ("bo", "turn")


def test_a_diagonal_is_one_square():
    field = Field(ADA, BO | FAR)
    field.do("ada", "move", path=[[1, 1], [2, 2], [3, 3]])
    assert field["ada"].at == (3, 3)


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ([], "bad-path"),
        ([[0, 0]], "bad-path"),
        ([[0, -2]], "bad-path"),
        ([[1, 0], [2, 0]], "blocked"),
        ([[0, 1], [0, 2]], "blocked"),
    ],
)
def test_a_path_is_neighbouring_squares_free_of_foes_and_allies(path, code):
    refusal = Field(ADA, BO, DI | {"at": [0, 1]}).refused("ada", "move", path=path)
    assert refusal.code == code
    assert "map.squares" in refusal.rules


def test_a_sprint_is_a_fifth_of_movement_after_a_full_run():
    field = Field(ADA, BO | FAR)
    assert field.refused("ada", "sprint", path=east(1)).rules == ("move.sprint",)
    field.do("ada", "move", path=east(3))
    field.until(2)
    assert field.refused("ada", "sprint", path=east(7, 3)).code == "too-far"
    field.do("ada", "sprint", path=east(6, 3))
    field.until(3)
    field.do("ada", "sprint", path=east(6, 9))
    assert field["ada"].at == (15, 0)


@pytest.mark.parametrize(("squares", "second"), [(2, 2), (3, 3)])
def test_a_short_or_stale_run_up_allows_no_sprint(squares, second):
    field = Field(ADA, BO | FAR)
    field.do("ada", "move", path=east(squares))
    field.until(second)
    assert field.refused("ada", "sprint", path=east(1, squares)).code == "no-run-up"


def test_a_run_up_carries_over_into_the_next_round():
    field = Field(ADA, BO | FAR)
    field.until(10)
    field.do("ada", "move", path=east(3))
    field.until(1, round=2)
    assert field.do("ada", "sprint", path=east(6, 3)).of(e.Moved)


def test_nobody_sprints_under_more_than_twice_their_strength():
    field = Field(ADA | {"extra_load": 97}, BO | FAR)
    field.do("ada", "move", path=east(1))
    field.until(2)
    assert field.refused("ada", "sprint", path=east(1, 1)).rules == ("encumbrance.tiers",)


def test_a_step_is_one_square_and_never_provokes():
    field = Field()
    assert field.refused("ada", "step", to=[-2, 0]).code == "bad-path"
    assert field.refused("ada", "step", to=[1, 0]).code == "blocked"
    assert field.do("ada", "step", to=[-1, 0]).kinds == ["stepped"]
    assert field.asked == ("bo", "turn")


@pytest.mark.parametrize(
    ("roll", "phase"), [(59, "turn"), (60, "free-attack"), (99, "free-attack")]
)
def test_a_passed_tumble_provokes_nothing_and_a_failed_one_is_a_plain_move(roll, phase):
    field = Field(ADA | {"skills": {"acrobatics": 2}}, BO)
    field.do("ada", "move", path=[[1, 1], [2, 1]], tumble=True, dice=[roll])
    assert field.asked == ("bo", phase)
    assert field["ada"].held == "long-sword"


def test_fleeing_provokes_every_foe_who_threatens():
    field = Field(ADA, BO, CY)
    assert "move.flee" in field.do("ada", "flee").one(e.Provoked).rules
    field.free_blow("bo", MISS)
    assert field.free_blow("cy", 21, 1, 9).of(e.Fled)
    assert (field["ada"].out, field.state.winner) == ("fled", "blue")


def test_a_ruined_leg_ends_a_flight():
    field = Field()
    field.do("ada", "flee")
    assert field.free_blow("bo", 26, 8, 2, 10).one(e.Thwarted).why == "lamed"
    assert field["ada"].out is None


def test_one_who_is_cut_down_has_not_fled():
    field = Field(ADA, BO, DI)
    field.do("ada", "flee")
    field.free_blow("bo", 21, 8, 2)
    assert field["ada"].out == "down"
