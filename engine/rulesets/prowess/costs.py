"""What things cost in Action Points and Vitality."""

from typing import NamedTuple

from ...kernel import Play, Refused
from . import events
from .items import Slot
from .state import Defence, Fighter, Melee, Technique

DODGE_AP = 30
_WITH_WEAPON = ("attack", "riposte", "trip", "sunder", "parry")


class Cost(NamedTuple):
    action_points: int
    vitality: int = 0


def _half(amount: int) -> int:
    return (amount + 1) // 2


def cost_of(state: Melee, fighter: Fighter, verb: Technique | Defence) -> Cost:
    """The fighter must hold the item for it."""
    if verb == "dodge":
        return Cost(DODGE_AP, fighter.effort)
    weapon = state.weapon_of(fighter)
    vitality = fighter.effort + weapon.weight
    if verb in _WITH_WEAPON:
        return Cost(weapon.attack_ap, vitality)
    if verb == "weapon-block":
        assert weapon.block_ap
        return Cost(weapon.block_ap, _half(vitality))
    shield = state.item_of(fighter, "shield")
    if verb == "shield-block":
        return Cost(shield.attack_ap, vitality)
    if verb == "continue-push":
        assert fighter.push
        return Cost(_half(shield.attack_ap), bulk(state.fighters[fighter.push.target]))
    action_points = shield.attack_ap if verb == "shield-strike" else _half(shield.attack_ap)
    return Cost(action_points, fighter.effort + shield.weight)


def bulk(fighter: Fighter) -> int:
    """The Vitality that it costs the other side of a continued push."""
    return fighter.sheet.strength + fighter.sheet.physique


def can_pay(fighter: Fighter, cost: Cost) -> bool:
    return cost.action_points <= fighter.action_points and cost.vitality <= fighter.vitality


def need_to_pay(fighter: Fighter, cost: Cost, verb: str, rule: str) -> None:
    if cost.action_points > fighter.action_points:
        has = f"{fighter.name} has {fighter.action_points}"
        reason = f"`{verb}` costs {cost.action_points} AP, and {has}"
        raise Refused("no-ap", reason, "cost.pay-first", rule)
    if cost.vitality > fighter.vitality:
        # A continued push's cost comes from the target's sheet, which may be hidden.
        amount = "more" if verb == "continue-push" else cost.vitality
        reason = f"`{verb}` costs {amount} Vitality, and {fighter.name} has {fighter.vitality}"
        raise Refused("no-vitality", reason, "cost.pay-first", rule)


def need_item(fighter: Fighter, slot: Slot, verb: str) -> None:
    if slot not in fighter.hands:
        reason = f"`{verb}` needs a {slot}, and {fighter.name} holds none"
        raise Refused(f"no-{slot}", reason, "cost.pay-first", "disarmed")


def pay(play: Play[Melee], who: str, cost: Cost, *rules: str) -> None:
    play.emit(events.Paid(who, *cost, rules=("cost.pay-first", *rules)))
