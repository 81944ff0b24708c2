from collections import Counter

import pytest
from disputes import facing, seq_of, struck

from affray.analysis.difference import difference, is_clear
from affray.analysis.odds import odds_over_time
from affray.engine import Fight, Refused
from affray.events import BadInput
from affray.replays import Results, starter_scenario, what_if


def last_chance():
    """Ada's next blow will fell Bran unless he parries it. After that she has only 1 left."""
    table = facing(
        ada={"strength": 300, "constitution": 1},
        bran={"constitution": 1, "skills": {"blades": 3}},
    )
    table.do("ada", "attack", target="bran", dice=[25])
    table.do("ada", "bump")
    table.do("bran", "parry", dice=[10])
    return table.fight


def test_the_change_shows_whether_the_choice_mattered():
    fight = last_chance()
    odds = what_if(
        fight, seq_of(fight, "parried"), {"by": "bran", "do": "decline"}, fights=200, seed=1
    )
    assert odds.changed.wins == {"red": 200, "blue": 0}
    # The parry passes 65 times in 100, so throwing it afresh keeps about that share of his wins.
    assert 0.45 < odds.as_played.wins["blue"] / odds.as_rolled.wins["blue"] < 0.85


def test_the_odds_owe_nothing_to_the_fights_own_secret():
    fights = [Fight.start(starter_scenario("ten-zones"), seed) for seed in (None, None, 5)]
    odds = [what_if(fight, 1, fights=30, seed=5).as_played for fight in fights]
    assert odds[0] == odds[1] == odds[2]
    assert len(odds[0].lengths) > 1


def test_it_changes_nothing_and_the_number_of_jobs_changes_no_result(rules):
    fight = Fight.start(starter_scenario(rules), 2).play_out()
    head, seq = fight.head, len(fight.events) // 2
    one, two = (what_if(fight, seq, fights=8, seed=9, jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert sum(one.changed.wins.values()) + one.changed.draws == 8
    assert fight.head == head


def test_with_no_change_it_tries_the_default():
    fight = struck().fight
    assert what_if(fight, seq_of(fight, "hit"), fights=1).change.do == "wait"


def test_an_illegal_change_is_refused_with_its_rule():
    fight = struck().fight
    with pytest.raises(Refused, match=r"bump\.attacker"):
        what_if(fight, seq_of(fight, "bumped"), {"by": "ada", "do": "bump", "shift": 4})


def test_a_retraction_cannot_be_forked():
    table = struck()
    table.rule("retract", to=2)
    with pytest.raises(BadInput, match="retraction"):
        what_if(table.fight, len(table.fight.events))


@pytest.mark.parametrize(
    ("wins", "fights", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0.0, 0.2775)), (81, 263, (0.2553, 0.3662))],
)
def test_the_interval_is_wilsons(wins, fights, interval):
    assert Results(fights=fights).interval(wins) == interval


def test_the_odds_over_time_end_at_certainty():
    fight = struck(damage=[8, 3]).fight
    *_, (seq, last) = odds_over_time(fight, points=3, fights=10)
    assert (seq, last.wins["red"]) == (len(fight.events), 10)


def sure_blow():
    """Ada hits, and nothing that Bran can do will save him."""
    table = facing(ada={"strength": 300}, bran={"constitution": 1, "held": None})
    table.do("ada", "attack", target="bran", dice=[25])
    return table.fight


def test_a_change_may_set_its_dice_on_a_log_that_takes_none():
    fight = Fight.start(starter_scenario("ten-zones"), seed=7).play_out()
    seq = next(n for n, e in enumerate(fight.events, 1) if e.kind == "attacked")
    played = what_if(fight, seq, fights=1).played.as_dict()
    odds = what_if(fight, seq, played | {"dice": [99]}, fights=5, seed=1)
    assert odds.changed.rules_cited["blunder.drop"] >= 5
    assert odds.as_dict()["changed"]["commands"] == [played | {"dice": [99]}]


def test_a_miss_in_place_of_a_killing_blow_mattered():
    fight = sure_blow()
    odds = what_if(
        fight, seq_of(fight, "hit"), ["attack Bran dice=90", "bran flee"], fights=60, seed=1
    )
    assert (odds.as_rolled.down["bran"], odds.changed.down["bran"] < 55) == (60, True)
    assert str(odds.difference).startswith("The change mattered, beyond the noise: Bran's chance")


def test_a_handful_of_fights_never_says_that_a_change_did_not_matter():
    fight = sure_blow()
    odds = what_if(fight, seq_of(fight, "hit"), "attack Bran dice=90", fights=2, seed=1)
    assert str(odds.difference).startswith("These are too few fights to tell")


@pytest.mark.parametrize("wrong", [{"fights": 0}, {"fights": 1.5}, {"fights": "x"}, {"jobs": 1.5}])
def test_fights_and_jobs_are_whole_numbers(wrong):
    fight = sure_blow()
    with pytest.raises(BadInput, match="must be whole numbers, 1 or more"):
        what_if(fight, seq_of(fight, "hit"), **wrong)


def test_the_referee_grants_an_action_and_it_is_then_used():
    table = facing()
    table.rule("adjust", fighter="bran", value="actions", to=0)
    table.do("ada", "wait")
    table.do("bran", "wait")
    seq = len(table.fight.events) - 2
    with pytest.raises(Refused, match="no action"):
        what_if(table.fight, seq, "attack Ada", fights=1)
    odds = what_if(table.fight, seq, ["adjust Bran actions 1", "attack Ada"], fights=4)
    assert [(it["by"], it["do"]) for it in odds.changes] == [
        ("referee", "adjust"),
        ("bran", "attack"),
    ]


def test_a_ruling_alone_is_followed_by_the_choice_that_was_made():
    table = facing()
    table.do("ada", "yield")
    odds = what_if(table.fight, seq_of(table.fight, "yielded"), "adjust Ada actions 1", fights=4)
    assert odds.changed.wins == {"red": 0, "blue": 4}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (["attack Bran dice=90,5"], "left over: 5"),
        (["attack Bran dice=90", "ada bump"], "change 2: Ada cannot `bump` now"),
        (["attack Bran dice=700"], "700 was typed"),
    ],
)
def test_a_change_that_no_dice_allow_is_refused(changes, complaint):
    with pytest.raises(Refused, match=complaint):
        what_if(sure_blow(), 9, changes, fights=1)


@pytest.mark.parametrize(
    ("before", "after", "mattered"),
    # Of 400 each. With two chances compared, z must pass 2.24: 200 against 228 gives 1.98.
    [(200, 200, False), (200, 228, False), (200, 235, True), (0, 6, True)],
)
def test_a_difference_must_stand_out_from_the_noise(before, after, mattered):
    first, second = (Results(fights=400, wins=Counter(a=n, b=400 - n)) for n in (before, after))
    assert difference(first, second).beyond_noise == mattered


def test_a_change_that_some_dice_leave_no_place_for_is_counted():
    changes = ["attack Bran", "ada bump 1"]  # only a hit can be bumped
    odds = what_if(sure_blow(), 9, changes, fights=30, seed=1)
    first, second = odds.as_dict()["changed"]["left_out"]
    assert (first, 0 < second < 30) == (0, True)
    assert odds.warnings == [
        f"change 2 had no place in {second} of the 30 changed fights, which went on without it"
    ]
    assert not what_if(sure_blow(), 9, ["attack Bran dice=25", "ada bump 1"], fights=5).warnings


def test_it_stops_at_the_same_clear_answer_on_any_number_of_cores():
    fight = last_chance()
    asked = fight, seq_of(fight, "parried"), {"by": "bran", "do": "decline"}
    one, three = (what_if(*asked, seed=1, jobs=jobs, until_clear=True) for jobs in (1, 3))
    assert one == three == what_if(*asked, seed=1, fights=100)
    assert one.difference.beyond_noise


@pytest.mark.parametrize(
    ("fights", "before", "after", "clear"),
    [
        (50, 0, 50, False),  # too soon to look
        (100, 30, 60, True),  # 4.3 standard errors
        (100, 40, 57, False),  # 2.4 would pass for a single look
        (100, 50, 55, False),  # 5 points, give or take 14
        (200, 100, 106, True),  # 3 points, give or take 10
        (100, 100, 100, True),
    ],
)
def test_an_answer_is_clear_if_a_chance_surely_moved_or_surely_none_did_much(
    fights, before, after, clear
):
    won = (Results(fights=fights, wins=Counter(a=n, b=fights - n)) for n in (before, after))
    assert is_clear(*won) is clear
