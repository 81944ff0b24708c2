"""Subscribers, prompts and bots."""

import pytest
from tables.ten_zones import Field, scenario

from affray.engine import Fight, Refused, Whim


def test_a_subscriber_hears_each_later_commit_until_it_stops():
    field, heard = Field(), []
    stop = field.fight.subscribe(heard.append)
    field.do("ada", "wait")
    field.refused("ada", "wait")
    stop()
    stop()
    field.do("bo", "wait")
    assert heard == [field.fight.commits[1]]


def test_a_subscriber_that_fails_harms_neither_the_commit_nor_the_others(caplog):
    field, heard = Field(), []
    field.fight.subscribe(lambda commit: 1 / 0)
    field.fight.subscribe(heard.append)
    field.do("ada", "wait")
    assert (len(heard), field.asked) == (1, ("bo", "turn"))
    assert "ZeroDivisionError" in caplog.text


def test_when_a_subscriber_submits_everyone_still_hears_in_order():
    field, heard = Field(), []
    field.fight.subscribe(lambda commit: commit.n < 4 and field.default())
    field.fight.subscribe(lambda commit: heard.append(commit.n))
    field.default()
    assert heard == [2, 3, 4]


def test_an_old_prompt_keeps_its_own_choices_and_they_are_refused():
    field = Field()
    field.do("ada", "attack", target="bo", dice=[21])
    old = field.fight.prompts[0]
    field.do("ada", "bump", shift=3)
    assert (old.who, old.phase, old.state.stack[-1].zone) == ("ada", "attacker-bump", 1)
    assert sorted(choice.shift for choice in old.choices) == [-1, 0, 1, 2, 3]
    with pytest.raises(Refused, match="waits on Bo"):
        field.fight.submit(old.default)


def test_a_path_is_described_by_its_range():
    prompt = Field().fight.prompts[0]
    (span,) = (span for span in prompt.ranges if span.do == "move")
    assert (span.argument, span.low, span.high) == ("path", 1, 3)
    assert prompt.default in prompt.choices


def test_the_random_bot_goes_on_the_same_after_loading():
    fight = Fight.start(scenario(), seed=3)
    fight.submit(fight.suggest("random"))
    assert Fight.from_log(fight.log).play_out("random").head == fight.play_out("random").head


def test_a_whim_is_even_and_differs_from_commit_to_commit():
    picks = [Whim(b"fight", commit).below(4) for commit in range(2000)]
    assert all(430 < picks.count(number) < 570 for number in range(4))
