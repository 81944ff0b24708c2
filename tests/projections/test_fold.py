"""The state at any event, and projections of one's own."""

import pytest
from tables.ten_zones import Field, fought

from affray.engine import Fight
from affray.events import BadInput
from affray.projections import Projection, moments, state_at

WOUNDS = Projection(int, lambda total, moment: total + getattr(moment.event, "wounds", 0))


def seq_of(fight, kind):
    return [event.kind for event in fight.events].index(kind) + 1


def test_the_fold_at_each_commits_last_event_is_what_the_live_state_was():
    whole = fought()
    live = Fight.create(whole.scenario, seed=1)
    assert state_at(whole, 0) == live.state
    for commit in whole.commits:
        live.submit(commit.command)
        assert state_at(whole, len(live.events)) == live.state
    assert state_at(whole) == whole.state


def test_the_middle_of_a_commit_can_be_rebuilt():
    field = Field()
    field.blow("ada", "bo", 21, 8, 2)
    at = seq_of(field.fight, "wounded")
    before, after, down = (state_at(field.fight, at + step).fighters["bo"] for step in (-1, 0, 2))
    assert (before.wounds[1], after.wounds[1]) == (0, 10)
    assert (after.out, down.out, down.held) == (None, "down", "long-sword")


def test_a_folded_state_is_a_copy():
    field = Field()
    state_at(field.fight).fighters["bo"].wounds[0] = 9
    assert field["bo"].wounds[0] == 0


@pytest.mark.parametrize("seq", [-1, 7])
def test_an_event_that_is_not_there(seq):
    with pytest.raises(BadInput, match="from 1 to 6"):
        state_at(Field().fight, seq)


def test_moments_number_every_event():
    fight = fought()
    assert [(m.seq, m.event) for m in moments(fight)] == list(enumerate(fight.events, 1))


def test_a_projection_follows_a_live_fight_through_a_retraction_until_stopped():
    field = Field()
    field.blow("ada", "bo", 21, 1, 1)
    following, kept = WOUNDS.follow(field.fight), len(field.fight.commits)
    assert following.value == 2
    field.blow("bo", "ada", 22, 2, 2)
    assert following.value == WOUNDS.of(field.fight) == 6
    before_retracting = len(field.fight.events)
    field.rule("retract", to=kept)
    assert following.value == WOUNDS.of(field.fight) == 2
    assert WOUNDS.of(field.fight, at=before_retracting) == 6
    following.stop()
    field.blow("bo", "ada", 22, 3, 3)
    assert (following.value, WOUNDS.of(field.fight)) == (2, 8)
