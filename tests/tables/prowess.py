"""Staging for prowess.

Unless a test says otherwise, every attribute is 7 and there are no ranks. So a melee Event is 21
(2d20), V is 9 + the weight, and an arming sword costs 70 of 160 AP and 12 of 150 Vitality.
"""

from affray.testing import Happened, Stage

SHIELDED = {"shield": "targe"}


def fighter(who, side, at, **sheet):
    return {"id": who, "side": side, "at": at, "weapon": "arming-sword", "health": 1000} | sheet


def total(number):
    return f"={number}"


def table(*fighters, **tables):
    """Initiative falls in the order given."""
    dice = [total(100 - number) for number in range(len(fighters))]
    return Stage("prowess", *fighters, dice=dice, **tables)


def duel(a=None, b=None, **tables):
    """`a` is 3 feet from `b`, and acts first."""
    pair = fighter("a", "red", [0, 0]) | (a or {}), fighter("b", "blue", [3, 0]) | (b or {})
    return table(*pair, **tables)


def three(a=None, b=None, c=None, **tables):
    """A duel, and `c` on a side of its own within reach of both."""
    return table(
        fighter("a", "red", [0, 0]) | (a or {}),
        fighter("b", "blue", [3, 0]) | (b or {}),
        fighter("c", "green", [1, 2]) | (c or {}),
        **tables,
    )


def adjust(stage, who, **dials):
    for name, value in dials.items():
        stage.rule("adjust", fighter=who, value=name, to=value)


def give_turn(stage, who):
    """Gives the fighter more AP than anyone else has."""
    for other in stage.state.fighters:
        if other != who and stage[other].action_points > 400:
            adjust(stage, other, action_points=400)
    adjust(stage, who, action_points=500)


def exchange(stage, attack, guard, *after, verb="attack", defence="dodge", by="a", **arguments):
    """A technique and its defence, by their totals. `after` are the outcome's dice."""
    target = arguments.pop("target", "b" if by == "a" else "a")
    declared = stage.do(by, verb, [total(attack)], target=target, **arguments)
    rolled = [] if defence == "no-defence" else [total(guard)]
    return Happened([*declared, *stage.do(target, defence, [*rolled, *after])])


def next_second(stage):
    happened, second = Happened(), stage.state.round
    while stage.state.round == second and stage.asked:
        happened += stage.default()
    return happened


def held(severity, item="weapon", a=None, b=None, start=duel):
    """`a` has sundered `b`'s item against a dodge of 10."""
    stage = start(a, SHIELDED | (b or {}))
    exchange(stage, 10 + 10 * severity, 10, verb="sunder", item=item)
    return stage
