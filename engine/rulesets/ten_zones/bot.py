"""The tactical bot: it stays well armed, closes in, and bumps towards what ends fights."""

from functools import lru_cache

from ...kernel import Action, Prompt, Whim
from .attack import Attack, foes_in_reach
from .bot_footwork import close_in, is_short_of_time, keep_away, strike_and_go
from .bot_sums import (
    Danger,
    blow_worth,
    chance,
    danger,
    defenders_bump,
    has_actions,
    least_within,
)
from .bot_weapons import rearm
from .bump import Bump, bump_limit, shifts
from .free_attack import can_react
from .parry import Decline, Parry
from .state import Exchange, Fighter, Melee
from .zones import ZONES


def tactical(prompt: Prompt, whim: Whim) -> Action:
    state: Melee = prompt.state
    fighter = state.fighters[prompt.who]
    if prompt.phase == "turn":
        return rearm(state, fighter) or _fight(state, fighter)
    if prompt.phase == "parry":
        return _parry(state, fighter, state.stack[-1])
    if prompt.phase.endswith("bump"):
        return _bump(state, fighter, state.stack[-1])
    return prompt.default


def _fight(state: Melee, fighter: Fighter) -> Action:
    if not has_actions(state, fighter):
        return keep_away(state, fighter)
    if not (targets := foes_in_reach(state, fighter)):
        return close_in(state, fighter)

    def worth(foe: Fighter) -> int:
        parried = chance(state, foe) if foe.armed and can_react(state, foe) else 0
        return blow_worth(state, fighter, foe) * (100 - parried)

    target = max(targets, key=worth) if len(targets) > 1 else targets[0]
    return strike_and_go(state, fighter, target) or Attack(fighter.id, target.id)


def _danger_of(state: Melee, exchange: Exchange) -> Danger:
    attacker, victim = state.fighters[exchange.attacker], state.fighters[exchange.defender]
    return danger(state, attacker, exchange.weapon, victim, critical=exchange.critical)


def _parry(state: Melee, fighter: Fighter, exchange: Exchange) -> Action:
    """A hit that can be bumped somewhere harmless is not worth an action."""
    limit, wraps = bump_limit(state, fighter), state.options.bumps_wrap
    harm = least_within(_danger_of(state, exchange), exchange.zone, limit, wraps)
    # The attack that the action could pay for may be parried, or may come too late.
    attack = blow_worth(state, fighter, state.fighters[exchange.attacker]) * 2 // 3
    spared = harm * chance(state, fighter) // 100
    worth_it = spared > (0 if is_short_of_time(state, fighter) else attack)
    return Parry(fighter.id) if worth_it else Decline(fighter.id)


def _bump(state: Melee, fighter: Fighter, exchange: Exchange) -> Bump:
    harms, zone, wraps = _danger_of(state, exchange), exchange.zone, state.options.bumps_wrap
    limit, answer = bump_limit(state, fighter), None
    if fighter.id != exchange.defender:
        answer = defenders_bump(state, state.fighters[exchange.defender], exchange.manner)
    return Bump(fighter.id, _best_shift(harms, zone, limit, wraps, answer))


@lru_cache(maxsize=4096)
def _best_shift(harms: Danger, zone: int, limit: int, wraps: bool, answer: int | None) -> int:
    """For the attacker, if the defender's `answer` is still to come."""
    options = sorted(shifts(zone, limit, wraps), key=abs)
    if answer is None:
        return min(options, key=lambda shift: harms[(zone + shift) % len(ZONES)])

    def after_the_answer(shift: int) -> tuple[int, int]:
        aim = (zone + shift) % len(ZONES)
        return least_within(harms, aim, answer, wraps), harms[aim]

    return max(options, key=after_the_answer)
