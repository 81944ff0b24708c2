"""The tactical bot: stay armed, close in without provoking, and bump towards what ends fights."""

from ...kernel import Action, Prompt, Whim, is_legal
from ...kit.foes import nearest_foes
from ...kit.grid import distance, route
from .attack import Attack, foes_in_reach
from .budget import has_action
from .bump import Bump, bump_limit, shifts
from .clock import Wait
from .damage import protection
from .movement import RUN, Move, Step, allowance
from .sheet import HEAD, UNARMED, VITAL, WEAPON_SIDE, ZONES
from .state import Exchange, Fighter, Melee
from .weapons import Draw, PickUp, lying_near


def tactical(prompt: Prompt, whim: Whim) -> Action:
    state: Melee = prompt.state
    fighter = state.fighters[prompt.who]
    if prompt.phase == "turn":
        return _rearm(state, fighter) or _fight(state, fighter)
    if prompt.phase.endswith("bump"):
        return _bump(state, fighter, state.stack[-1])
    return prompt.default


def _rearm(state: Melee, fighter: Fighter) -> Action | None:
    if fighter.held:
        return None
    ways: list[Draw | PickUp] = [Draw(fighter.id, weapon) for weapon in fighter.stowed]
    ways += [PickUp(fighter.id, weapon) for weapon in lying_near(state, fighter)]

    def worth(name: str) -> int:
        weapon, level = state.world.weapons[name], fighter.level(state.world.weapons[name].skill)
        bonus = fighter.sheet.strength // 20 if name != UNARMED else 0
        return (weapon.damage.maximum + bonus) * (1 + level)

    better = [way for way in ways if worth(way.weapon) > worth(UNARMED) and is_legal(way, state)]
    return max(better, key=lambda way: worth(way.weapon), default=None)


def _fight(state: Melee, fighter: Fighter) -> Action:
    weapon = state.weapon_of(fighter)
    if not has_action(fighter, weapon.skill):
        return Wait(fighter.id, rest_of_round=True)
    if targets := foes_in_reach(state, fighter):
        weakest = min(targets, key=lambda foe: foe.sheet.constitution - sum(foe.wounds))
        return Attack(fighter.id, weakest.id)
    (foe,) = nearest_foes(state, fighter, 1)
    # Run only up to the edge of the foe's area. A step from there provokes nothing.
    edge = max(weapon.reach, state.weapon_of(foe).reach + 1)
    if distance(fighter.at, foe.at) > edge + 1 and not fighter.lame:
        most = allowance(state, fighter, RUN)
        if path := route(fighter.at, foe.at, edge, most, state.squares):
            return Move(fighter.id, path)
    if path := route(fighter.at, foe.at, weapon.reach, 1, state.squares):
        return Step(fighter.id, path[0])
    return Wait(fighter.id)


def _danger(state: Melee, exchange: Exchange) -> list[int]:
    """For each zone, how much nearer to defeat an average blow there brings the defender."""
    attacker, victim = state.fighters[exchange.attacker], state.fighters[exchange.defender]
    blow = state.world.weapons[exchange.weapon].damage.maximum * 2 // 3
    blow += attacker.sheet.strength // 30 if attacker.held else 0
    danger = []
    for zone, taken in enumerate(victim.wounds):
        through = blow - sum(protection(state, victim, zone))
        left = victim.zone_points - taken
        stake = 8 if zone == HEAD else 4 if zone in VITAL else 2 if zone in WEAPON_SIDE else 1
        ruin = stake * 100 * min(through, left) // left if left > 0 < through else 0
        danger.append(ruin + 10 * through)
    return danger


def _bump(state: Melee, fighter: Fighter, exchange: Exchange) -> Bump:
    danger, zone = _danger(state, exchange), exchange.zone
    options = sorted(shifts(state, zone, bump_limit(state, fighter)), key=abs)
    if fighter.id == exchange.defender:
        return Bump(fighter.id, min(options, key=lambda shift: danger[(zone + shift) % len(ZONES)]))
    victim = state.fighters[exchange.defender]
    helpless = exchange.manner == "free" or victim.surprised_seconds
    answer = 0 if helpless else bump_limit(state, victim)

    def after_the_answer(shift: int) -> tuple[int, int]:
        aim = (zone + shift) % len(ZONES)
        least = min(danger[(aim + back) % len(ZONES)] for back in shifts(state, aim, answer))
        return least, danger[aim]

    return Bump(fighter.id, max(options, key=after_the_answer))
