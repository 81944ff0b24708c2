"""Commands as people type them: in a file, at the terminal and to a server."""

import json

import pytest
from project import examples
from tables.ten_zones import ADA, BO, CY, Field, scenario, table

from affray.engine import Fight, Refused
from affray.replays import read_scenario
from affray.scenarios import read_command
from affray.scenarios.words import in_words
from affray.server import Campaign, Forbidden
from affray.testing.machine import stubborn

NAMED = (
    ADA | {"name": "Sir Ada", "stowed": ["hand-axe"]},
    BO | {"name": "O'Dell"},
    CY | {"name": "Gob"},
    CY | {"id": "gob-1", "name": "Gob 1", "at": [9, 9]},
    CY | {"id": "jo", "name": "Jo D\u2019Arc\u2013Lee", "at": [9, 8]},
)


def read(line, by=None):
    return read_command(Field(*NAMED).fight, line, by)


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("Attack BO", "bo"),
        ("attack O'Dell", "bo"),
        ("Attack O\u2019Dell.", "bo"),
        ("attack \u201cO\u2019Dell\u201d", "bo"),
        ("attack target = o'dell", "bo"),
        ("attack Gob", "cy"),
        ("attack Gob\u00a01", "gob-1"),
        ("attack gob\u20131", "gob-1"),
        ("attack target=Gob 1", "gob-1"),
        ("attack Jo D'Arc-Lee", "jo"),
        ("Sir Ada attack 'Gob 1'", "gob-1"),
        ("Sir Ada: attack bo", "bo"),
        (
            "{\u201cdo\u201d: \u201cattack\u201d, \u201ctarget\u201d: \u201cGob 1\u201d}",
            "gob-1",
        ),
    ],
)
def test_a_fighter_is_named_by_its_id_or_as_the_screen_shows_it(line, target):
    assert read(line, "ada") == {"by": "ada", "do": "attack", "target": target}


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("bo parry dice=70,=12", {"by": "bo", "do": "parry", "dice": [70, "=12"]}),
        ("parry dice=70, 00", {"dice": [70, "00"]}),
        ("bump \u22122", {"shift": -2}),
        ("change weapon hand axe", {"do": "change-weapon", "weapon": "hand-axe"}),
        ("move -1,0;-2,0 yes", {"path": [[-1, 0], [-2, 0]], "tumble": True}),
        ("step (-1, 0)", {"to": [-1, 0]}),
        ("step -1 0", {"to": [-1, 0]}),
        ("referee end reason='a b=c'", {"by": "referee", "do": "end", "reason": "a b=c"}),
        ("end none reason=it\u2019s late", {"by": "referee", "reason": "it\u2019s late"}),
        ("adjust Gob 1 actions 2", {"fighter": "gob-1", "value": "actions", "to": 2}),
    ],
)
def test_values_are_read_as_they_are_typed(line, command):
    assert read(line).items() >= command.items()


def test_json_needs_no_quotes_round_it():
    sheet = {"id": "di", "name": "Di \u201cthe Red\u201d", "side": "red", "at": [5, 5]}
    typed = json.dumps(sheet, ensure_ascii=False)
    assert read(f"referee join {typed} reason=late")["fighter"] == sheet


def test_a_move_finds_its_own_way_round_walls_and_fighters():
    wall = {"walls": [[x, -1] for x in range(-3, 4)]}
    field = Field(ADA | {"movement": 300}, BO | {"at": [2, 0]}, world=wall)
    path = read_command(field.fight, "move 4,0")["path"]
    assert (len(path), path[-1], [2, 1] in path) == (4, [4, 0], True)
    assert field.fight.check("move 4,0").path[-1] == (4, 0)
    with pytest.raises(Refused, match="no way leads to"):
        field.fight.check("move 3,-1")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("atack bo", "did you mean 'attack'"),
        ("bo atack ada", "did you mean 'attack'"),
        ("attack targt=bo", "did you mean 'target'"),
        ("attack bo cid", "no place for 'cid'"),
        ("attack bo target=cy", "given twice"),
        ("parry dice=1 dice=2", "given twice"),
        ("{do", "not JSON"),
        ("join " + "[" * 5000, "nested too deep"),
        ("move 99999,0", "no way leads"),
        ("x" * 20_001, "limit of 20,000 characters"),
        ("", "empty"),
    ],
    ids=lambda value: value[:30],
)
def test_a_line_that_is_no_command_says_why(line, complaint):
    with pytest.raises(Refused, match=complaint):
        read(line)


def test_a_name_that_two_share_is_not_guessed_at():
    fight = Field(ADA, BO | {"name": "Rat"}, CY | {"name": "Rat"}).fight
    with pytest.raises(Refused, match="'rat' could be any of bo, cy"):
        read_command(fight, "attack rat")


def test_a_script_takes_words_and_names_too():
    steps = ["attack O'Dell dice=90", {"by": "O'Dell", "do": "attack", "target": "Sir Ada"}]
    written = scenario(*NAMED[:2], dice=[9, 1], script=steps)
    fight = Fight.start(type(written).from_mapping(written.to_mapping()), seed=1)
    assert [(e.who, e.target) for e in fight.events if e.kind == "attacked"] == [
        ("ada", "bo"),
        ("bo", "ada"),
    ]
    assert next(e.roll.total for e in fight.events if e.kind == "missed") == 90


def test_a_hosted_seat_types_words_for_itself_alone():
    with Campaign(":memory:") as campaign:
        made = campaign.create(table(*NAMED[:2], dice=[9, 1]))
        campaign.start(made.id)
        with pytest.raises(Forbidden):
            campaign.submit(made.id, "bo", "Sir Ada attack O'Dell")
        answer = campaign.submit(made.id, "ada", "attack O'Dell")
    assert answer.events[0]["data"]["target"] == "bo"


def test_every_choice_in_a_menu_can_be_typed_back(rules):
    fight = Fight.start(read_scenario(examples(rules)["skirmish"]), 1)
    while not fight.over and len(fight.commits) < 40:
        for choice in fight.prompts[0].choices[::3]:
            assert fight.check(read_command(fight, in_words(choice), choice.by)) == choice
        fight.submit(fight.suggest("tactical" if len(fight.commits) % 3 else stubborn))


@pytest.mark.parametrize("space", " \t\r\n\xa0")
def test_a_value_with_any_kind_of_space_can_be_typed_back(space):
    fight = Fight.start(read_scenario(examples("techniques")["skirmish"]), 1)
    by = fight.prompts[0].who
    action, _ = fight.read({"by": by, "do": "initiate", "technique": f"a{space}b", "level": 1})
    assert fight.read(read_command(fight, in_words(action), by))[0] == action


def test_a_misspelt_name_of_two_words_is_refused_as_a_name():
    with pytest.raises(Refused, match="unknown fighter 'Gobb 1'"):
        Field(*NAMED).fight.submit(read("attack Gobb 1"))


def test_attack_and_a_name_are_enough_in_every_game(rules):
    fight = Fight.start(read_scenario(examples(rules)["duel"]), 1)
    while not (attacks := [c for c in fight.prompts[0].choices if c.do == "attack"]):
        fight.submit(fight.suggest())
    name = fight.state.fighters[attacks[0].target].name
    assert fight.check(read_command(fight, f"attack {name}")) in attacks
