"""Parrying a hit."""

import attrs

from ...kernel import Action, Play, Point
from . import events
from .attack import broken_off
from .budget import has_action, spend_action
from .checks import check, cite, skill_value
from .state import Exchange, Melee


def offer_parry(play: Play[Melee], exchange: Exchange) -> str | None:
    if broken_off(play, exchange):
        return None
    defender = play.state.fighters[exchange.defender]
    why: events.Hindrance
    if exchange.manner == "free":
        why, rule = "second-spent", "free-attack.resolution"
    elif defender.surprised_seconds:
        why, rule = "surprised", "surprise.duration"
    elif defender.spent:
        why = "second-spent"
        rule = "parry.once-per-second" if defender.spent == "parry" else "second.one-act"
    elif not defender.held:
        why, rule = "unarmed", "unarmed.limits"
    elif not has_action(defender, play.state.weapon_of(defender).skill):
        why, rule = "no-action", "actions.exhausted"
    else:
        return defender.id
    play.emit(events.NoParry(defender.id, why, rules=(rule,)))
    return None


def attempt_parry(play: Play[Melee], who: str, path: tuple[Point, ...] = ()) -> None:
    state = play.state
    defender = state.fighters[who]
    assert defender.held
    skill = state.weapon_of(defender).skill
    cited = cite("parry.check", "second.one-act", *(("combined.action",) if path else ()))
    play.emit(events.ParryDeclared(who, defender.held, path, rules=cited))
    spend_action(play, defender, skill)
    value = skill_value(state, defender, skill, combined=bool(path))
    roll, passed, rules = check(play, defender, value, "parry roll")
    outcome = events.Parried if passed else events.ParryFailed
    play.emit(outcome(who, roll, rules=cite("parry.check", *rules)))


@attrs.frozen
class Parry(Action):
    """Try to turn the hit aside with the weapon held."""

    cost = "an action and the second"

    def perform(self, play: Play[Melee]) -> None:
        attempt_parry(play, self.by)


@attrs.frozen
class Decline(Action):
    """Let the chance of a parry or a free attack go."""

    def perform(self, play: Play[Melee]) -> None:
        if isinstance(play.state.stack[-1], Exchange):
            play.emit(events.NoParry(self.by, "declined", rules=("parry.check",)))
        else:
            play.emit(events.NoFreeAttack(self.by, "declined", rules=("free-attack.timing",)))
