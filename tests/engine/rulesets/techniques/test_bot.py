"""The tactical bot judges a technique from its data, so it can use one that a table wrote."""

from tables.techniques import adept, box, effect, fighter, staged, technique

B = fighter("b", "y", 1)


def suggested(stage):
    choice = stage.fight.suggest("tactical")
    return choice.do, getattr(choice, "technique", None)


def test_it_cleaves_a_crowd_but_saves_its_stamina_against_one():
    a = adept("a", "x", 0, "Cleave", weapon="axe")
    assert suggested(staged(a, B)) == ("attack", None)
    assert suggested(staged(a, B, fighter("c", "y", 1, 1))) == ("initiate", "Cleave")


def test_it_heals_only_when_hurt():
    stage = staged(adept("a", "x", 0, "Second Wind"), B)
    stage.do("a", "attack", [1], target="b")
    assert suggested(stage) == ("end-phase", None)
    stage.rule("adjust", fighter="a", value="lethal", to=10)
    assert suggested(stage) == ("initiate", "Second Wind")


def test_it_uses_a_new_strike_unless_that_would_hurt_its_own_side_more():
    blast = [technique(**box(3, 3), affects="all", effects=[effect("damage", 10)])]
    a, b = adept("a", "x", 0, "Trick"), fighter("b", "y", 4)
    assert suggested(staged(a, b, technique=blast)) == ("initiate", "Trick")
    friends = fighter("c", "x", 4, 1), fighter("d", "x", 4, -1)
    choice = staged(a, b, *friends, technique=blast).fight.suggest("tactical")
    assert choice.do == "move"


def test_it_deflects_a_blow_that_is_worth_the_stamina():
    for weapon, answer in (("unarmed", ("decline", None)), ("axe", ("counter", "Deflect"))):
        stage = staged(fighter("a", "x", 0, weapon=weapon), adept("b", "y", 1, "Deflect"))
        stage.do("a", "attack", target="b")
        assert suggested(stage) == answer
