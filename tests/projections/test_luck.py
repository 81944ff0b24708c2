from disputes import facing

from affray.projections import luck
from affray.projections.luck_report import luck_table


def misses(faces):
    """Ada, whose skill is 1, rolls 90 for initiative and then these faces to hit."""
    table = facing(
        ada={"dexterity": 1, "extra_load": 200, "basic_melee": 9, "skills": {"blades": 3}}
    )
    table.rule("adjust", fighter="ada", value="actions.blades", to=9)
    for face in faces:
        table.do("ada", "attack", target="bran", dice=[face])
        if table.asked[0] == "bran":
            table.do("bran", "wait", rest_of_round=True)
    return table.fight


def test_high_rolls_are_bad_luck_when_rolling_under():
    # The five dice lean 0.405 - 4 x 0.405 = -1.215; one deviation is (5 / 12) ** 0.5 = 0.645.
    # So z = -1.88, which a normal table puts at 3%.
    fight = misses([90] * 4)
    assert luck(fight)["ada"] == (5, 5, 0.03, "very unlucky")
    assert luck_table(fight).rows[0][-1] == "very unlucky: fair dice do better in 97 fights of 100"


def test_low_rolls_are_good_luck_when_rolling_under():
    # 5 x 0.405 / 0.645 = 3.14, which is 99.9%.
    assert luck(misses([9] * 4))["ada"] == (5, 5, 0.999, "remarkably lucky")


def test_dice_that_cancel_out_are_average():
    assert luck(misses([90, 30, 69, 10, 89]))["ada"][2:] == (0.5, "about average")


def test_a_few_dice_get_no_verdict():
    assert luck(misses([90]))["bran"] == (1, 1, None, "too few dice to say")
