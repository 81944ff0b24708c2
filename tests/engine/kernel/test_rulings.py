"""The referee's labels, the numbers on a sheet, and secrets that play brings out."""

import pytest
from project import ROOT
from tables.ten_zones import ADA, BO, MISS, Field

from affray.engine import Refused
from affray.projections import View, story
from affray.replays import load, verify


def conditions(field, seat, who):
    return View(field.fight, seat).state()["fighters"][who]["conditions"]


def test_a_condition_of_the_referees_own_naming_is_a_label_until_it_is_lifted():
    field = Field()
    field.rule("apply", fighter="ada", condition="Blinded")
    assert conditions(field, "bo", "ada") == ["Blinded"]
    assert (
        field.refused("referee", "apply", fighter="ada", condition="blinded", reason="x").code
        == "no-change"
    )
    field.rule("lift", fighter="ada", condition="blinded")
    assert conditions(field, "bo", "ada") == []
    told = [line.text for line in story(field.fight) if line.style == "referee"]
    assert [text.split(":")[0] for text in told] == [
        "The referee rules that Ada is Blinded",
        "The referee lifts Blinded from Ada",
    ]
    assert verify(field.fight.log).legality == "ok"


def test_a_slip_in_the_name_of_a_real_condition_makes_no_label():
    refusal = Field().refused("referee", "apply", fighter="ada", condition="dwon", reason="x")
    assert "did you mean 'down'" in refusal.reason


def test_a_secret_label_is_on_the_referees_card_alone_and_is_lifted_in_secret():
    field = Field()
    field.rule("apply", fighter="ada", condition="cursed", secret=True)
    assert (conditions(field, "referee", "ada"), conditions(field, "ada", "ada")) == (
        ["cursed (secret)"],
        [],
    )
    field.rule("lift", fighter="ada", condition="cursed")
    assert "cursed" not in str([*map(str, View(field.fight, "ada").story())])


@pytest.mark.parametrize(
    ("value", "to", "target"),
    [("dexterity", 70, 85), ("skills.blades", 5, 75), ("Blades", 1, 55)],
)
def test_any_number_on_the_sheet_is_set_and_the_next_roll_uses_it(value, to, target):
    field = Field()
    field.rule("adjust", fighter="ada", value=value, to=to)
    assert field.blow("ada", "bo", MISS)[2].roll.target == target
    assert verify(field.fight.log).legality == "ok"


def test_a_skill_that_the_sheet_lacks_can_be_given_if_the_game_has_it():
    field = Field()
    assert field.rule("adjust", fighter="ada", value="skills.axes", to=2)[0].was == 0
    assert field["ada"].sheet.skills == {"axes": 2, "blades": 3}
    for value, to, code in (
        ("skills.knitting", 2, "bad-sheet"),
        ("strength", 0, "out-of-range"),
        ("charm", 1, "unknown-value"),
    ):
        assert (
            field.refused("referee", "adjust", fighter="ada", value=value, to=to, reason="x").code
            == code
        )


def test_a_secret_change_to_a_sheet_is_not_on_the_sheet_that_a_seat_reads():
    field = Field()
    field.rule("adjust", fighter="bo", value="strength", to=90, secret=True)
    sheets = [View(field.fight, seat).sheets()["bo"] for seat in ("bo", "referee")]
    assert [sheet["strength"] for sheet in sheets] == [50, 90]


def test_a_secret_that_play_brings_out_takes_no_other_with_it(monkeypatch):
    field = Field(ADA, BO)
    field.rule("adjust", fighter="bo", value="wounds.head", to=3, secret=True)
    field.rule("adjust", fighter="ada", value="strength", to=90, secret=True)
    waited = type(field.do("ada", "wait")[0])
    evolve = waited.evolve

    def needs_strength(event, state):
        assert state.fighters["ada"].sheet.strength == 90
        evolve(event, state)

    monkeypatch.setattr(waited, "evolve", needs_strength)
    known = View(field.fight, "ada").known_state()
    assert (known.fighters["ada"].sheet.strength, known.fighters["bo"].wounds[0]) == (90, 0)


@pytest.mark.parametrize(
    "ruling",
    [
        {"do": "apply", "condition": "blinded"},
        {"do": "modify", "amount": 5},
        {"do": "give", "item": "spear"},
    ],
)
def test_a_fight_from_the_release_refuses_what_its_log_has_no_place_for(ruling):
    fight = load(ROOT / "tests/golden/ten-zones/revision-1/duel.affray").until(3)
    head = fight.head
    with pytest.raises(Refused, match=r"no-place-in-log|unknown-verb"):
        fight.submit({"by": "referee", "fighter": "aldric", "reason": "x", **ruling})
    assert fight.head == head


@pytest.mark.parametrize("game", ["strike-modes", "prowess", "ten-zones"])
def test_nobody_joins_a_fight_from_the_release_with_a_later_field(game):
    fight = load(ROOT / f"tests/golden/{game}/revision-1/duel.affray").until(3)
    sheet = fight.header.fighters[0]
    sheet = {**sheet, "id": "late", "at": [sheet["at"][0] + 3, sheet["at"][1] + 2]}
    with pytest.raises(Refused, match=r"a fighter's `surprised`.*no-place-in-log"):
        fight.submit({"by": "referee", "do": "join", "fighter": sheet | {"surprised": True}})
    fight.submit({"by": "referee", "do": "join", "fighter": sheet | {"surprised": False}})
    assert "late" in fight.state.fighters


def test_a_condition_that_the_release_lacked_is_refused_before_it_can_stop_the_fight():
    fight = load(ROOT / "tests/golden/strike-modes/revision-1/duel.affray").until(3)
    for who in fight.state.fighters:
        ruling = {"do": "apply", "fighter": who, "condition": "surprised", "reason": "x"}
        with pytest.raises(Refused, match=r"`turn.surprise`.*no-place-in-log"):
            fight.submit({"by": "referee", **ruling})
    assert len(fight.commits) == 3
