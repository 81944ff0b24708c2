"""The page's scene: one axeman against ten bandits."""

from project import examples
from tables.techniques import MORAG, ZIVRUM, fighter, preparing, stat

from affray.engine import Fight
from affray.engine.rulesets.techniques import events as e
from affray.projections import story
from affray.replays import read_scenario, verify
from affray.testing import Happened

SQUARES = [(4, -1), (4, 1), (5, 0), *((7, y) for y in range(-3, 4))]
BANDITS = [
    fighter(f"bandit-{n}", "bandits", *at, agility=5, hit_points=7, morale=4)
    for n, at in enumerate(SQUARES, 1)
]


def test_the_scene_goes_step_by_step_with_the_pages_numbers():
    stage = preparing(fighter("morag", "dwarves", 0, **MORAG), *BANDITS)
    morag = stage["morag"]

    opening = stage.do("morag", "initiate", [90] + [10] * 10, technique="Power Strikes", level=3)
    assert (stat(stage, "morag", "attack"), stat(stage, "morag", "damage")) == (-20, 6)
    assert (morag.stamina, morag.max_stamina, list(morag.sustained)) == (14, 14, ["Power Strikes"])
    assert [rolled.roll.total for rolled in opening.of(e.InitiativeRolled)] == [95] + [15] * 10
    assert {"power-strikes.example", "stance.prepared", "stance.clamp"} <= opening.cited

    stage.do("morag", "move", path=[[1, 0], [2, 0], [3, 0], [4, 0]])
    assert morag.ap == 2

    dice = [60, 5, 45, 8, 26, 1]
    cleave = stage.do("morag", "initiate", dice, technique="Cleave", level=5, non_lethal=True)
    assert cleave.one(e.Initiated).targets == ("bandit-1", "bandit-2", "bandit-3")
    assert [hit.roll.total for hit in cleave.of(e.Hit)] == [85, 70, 51]
    assert [hurt.damage for hurt in cleave.of(e.Hurt)] == [11, 14, 7]
    assert [down.fate for down in cleave.of(e.WentDown)] == ["unconscious"] * 3
    assert (morag.stamina, morag.ap) == (9, 0)
    assert {"cleave.example", "advance.by-amount"} <= cleave.cited

    assert stage.asked == ("bandit-4", "declare")
    rout = stage.rule("join", [1], fighter=fighter("zivrum", "dwarves", 0, **ZIVRUM))
    assert [(f.who, f.pressure) for f in rout.of(e.Fled)] == [
        (f"bandit-{n}", 4) for n in range(4, 11)
    ]
    assert (stage.fight.winner, stage.state.round) == ("dwarves", 1)


def test_the_example_plays_the_scene_from_its_script_and_typed_dice():
    fight = Fight.start(read_scenario(examples("techniques")["caravan"]), seed=1)
    happened = Happened(fight.events)

    assert [(m.stat, m.amount) for m in happened.of(e.Modified)] == [("attack", -20), ("damage", 6)]
    assert [hit.roll.total for hit in happened.of(e.Hit)] == [85, 70, 51]
    assert [hurt.damage for hurt in happened.of(e.Hurt)] == [11, 14, 7]
    fates = [f.out for f in fight.state.fighters.values() if f.side == "bandits"]
    assert fates == ["unconscious"] * 3 + ["fled"] * 7
    assert (fight.winner, fight.state.round) == ("dwarves", 1)
    assert verify(fight.log).ok
    told = [passage.text for passage in story(fight)]
    assert (
        "Morag rolls 26 + weapon 25 + might 20 - Power Strikes 20 = 51, which beats "
        "Bandit 3's guard 50: a hit"
    ) in told
    assert "Bandit 10 breaks and runs: pressure 4, morale 4" in told
