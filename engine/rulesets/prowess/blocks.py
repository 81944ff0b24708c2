"""What a weapon or a shield does to a blow that lands."""

from ...kernel import Modifier, Play, Roll
from . import events
from .hit_chart import NUMBER_OF
from .state import Exchange, Fighter, Melee

_BOSS, _FACE, _RIM = 6, 24, 30  # the highest result in each band


def weapon_block(play: Play[Melee], exchange: Exchange) -> tuple[int, int]:
    """The damage Event, and how much damage the block absorbs."""
    attack, guard = exchange.attack, exchange.guard
    if guard > attack:
        event, absorbs = max(0, 2 * attack - guard), guard
        rules = ("block.overmatch", "block.overmatch-absorbs")
    elif 2 * guard >= attack:
        event, absorbs, rules = attack, guard, ("block.absorb", "block.full-event")
    else:
        event, absorbs, rules = attack, 0, ("block.missed", "block.full-event")
    play.emit(events.WeaponBlocked(exchange.defender, absorbs, rules=rules))
    return event, absorbs


def spread_of(attack: int, guard: int, accuracy: int) -> int:
    return max(0, attack * accuracy - 100 * guard) // max(1, attack)


def shield_block(play: Play[Melee], exchange: Exchange) -> int:
    """The percent of the damage that the shield stops."""
    shield = play.state.world.shields[play.state.fighters[exchange.defender].hands["shield"]]
    spread = spread_of(exchange.attack, exchange.guard, shield.accuracy)
    die = play.die(_RIM, "shield roll")
    modifiers = (Modifier("spread", spread, "shield.spread"),) if spread else ()
    roll = Roll((die,), die.face + spread, "low", modifiers)
    rules: tuple[str, ...] = ("shield.full-event", "shield.spread", "shield.d30")
    band: events.Band = "miss"
    reduction = 0
    if roll.total <= _RIM:
        band = "boss" if roll.total <= _BOSS else "face" if roll.total <= _FACE else "rim"
        fitting = {"boss": shield.boss, "rim": shield.rim}.get(band, 0)
        reduction = min(100, shield.reduction + fitting)
        rules += ("shield.reduction", "shield.fittings") if fitting else ("shield.reduction",)
    play.emit(events.ShieldBlocked(exchange.defender, roll, band, reduction, rules=rules))
    return reduction


def passive_cover(state: Melee, fighter: Fighter, place: str) -> int:
    """The percent that the shield stops at that place, just by being there."""
    if "shield" not in fighter.hands or state.hold_on(fighter.id, "shield"):
        return 0
    shield = state.world.shields[fighter.hands["shield"]]
    return shield.reduction if NUMBER_OF[place] in shield.covers else 0
