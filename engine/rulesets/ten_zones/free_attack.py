"""Carrying out a move, a stow or a flight, square by square, past the foes that it provokes."""

import attrs

from ...kernel import Action, Play, Point
from ...kit.grid import distance
from . import events
from .budget import has_action, spend_action
from .sheet import UNARMED
from .state import Fighter, Melee, Passage

_PROVOKED_BY = {"stow": "weapon.stow-provokes", "flee": "move.flee"}
_TIMING = "free-attack.timing"


def threatens(state: Melee, fighter: Fighter, square: Point) -> bool:
    if fighter.out or fighter.surprised_seconds:
        return False
    return distance(fighter.at, square) <= state.weapon_of(fighter).reach


def _yet_to_provoke(state: Melee, passage: Passage, mover: Fighter) -> list[Fighter]:
    """The foes, in initiative order, who have not had their chance and might get it."""
    if not passage.provokes:
        return []
    near = len(passage.path)
    return [
        foe
        for foe in map(state.fighters.__getitem__, state.turns.order)
        if foe.side != mover.side
        and distance(foe.at, mover.at) <= near + state.weapon_of(foe).reach
        and foe.id not in passage.offered
    ]


def carry_on(play: Play[Melee], passage: Passage) -> None:
    state = play.state
    mover = state.fighters[passage.who]
    if mover.out:
        return _thwart(play, passage, "down")
    foes = _yet_to_provoke(state, passage, mover)
    for foe in foes:
        if threatens(state, foe, mover.at):
            crossing = "free-attack.entering" if passage.moved else "free-attack.leaving"
            rules = (_PROVOKED_BY.get(passage.purpose, crossing), "threat.area", _TIMING)
            return play.emit(events.Provoked(foe.id, mover.id, rules=rules))
    if passage.purpose == "stow":
        if not mover.held:
            return _thwart(play, passage, "disarmed")
        return play.emit(events.Stowed(mover.id, mover.held, rules=("weapon.stow",)))
    if mover.lame:
        return _thwart(play, passage, "lamed")
    if passage.purpose == "flee":
        return play.emit(events.Fled(mover.id, rules=("move.flee",)))
    if passage.path:
        return _advance(play, passage, mover, foes)
    if passage.target:
        return _strike(play, passage, mover, state.fighters[passage.target])
    return end_move(play, passage)


def end_move(play: Play[Melee], _: Passage) -> None:
    play.emit(events.MoveEnded(rules=(_TIMING,)))


def _advance(play: Play[Melee], passage: Passage, mover: Fighter, foes: list[Fighter]) -> None:
    """Goes as far as the next square that provokes someone new."""
    state, at, walked = play.state, mover.at, []
    for square in passage.path:
        # The referee may have put someone in the way, or the mover off its path.
        if state.squares.get(square, mover.id) != mover.id or distance(at, square) != 1:
            break
        walked.append(at := square)
        if any(threatens(state, foe, square) for foe in foes):
            break
    if walked:
        play.emit(events.Moved(mover.id, tuple(walked), rules=("map.squares",)))
    else:
        _thwart(play, passage, "blocked")


def _strike(play: Play[Melee], passage: Passage, mover: Fighter, target: Fighter) -> None:
    if mover.held != passage.weapon:
        _thwart(play, passage, "disarmed")
    elif target.out or not threatens(play.state, mover, target.at):
        _thwart(play, passage, "no-target")
    else:
        rules = ("combined.action", "combined.order")
        weapon = mover.held or UNARMED
        play.emit(events.Attacked(mover.id, target.id, weapon, "combined", rules=rules))


def _thwart(play: Play[Melee], passage: Passage, why: events.Stop) -> None:
    rule = "combined.order" if passage.target else _PROVOKED_BY.get(passage.purpose, "map.squares")
    play.emit(events.Thwarted(passage.who, why, rules=(_TIMING, rule)))


def offer_free_attack(play: Play[Melee], passage: Passage) -> str | None:
    state = play.state
    foe, mover = state.fighters[passage.offered[-1]], state.fighters[passage.who]
    why: events.Hindrance
    if mover.out or not threatens(state, foe, mover.at):
        why, rule = "too-late", "threat.area"
    elif foe.spent:
        why, rule = "second-spent", "free-attack.not-if-acted"
    elif not has_action(foe, state.weapon_of(foe).skill):
        why, rule = "no-action", "free-attack.costs-action"
    else:
        return foe.id
    play.emit(events.NoFreeAttack(foe.id, why, rules=(rule,)))
    return None


@attrs.frozen
class FreeAttack(Action):
    """Strike the foe who provoked it. There is no parry, and the foe has no bump."""

    cost = "an action and the second"

    def perform(self, play: Play[Melee]) -> None:
        state = play.state
        fighter, target = state.fighters[self.by], state.stack[-1].who
        rules = ("free-attack.resolution", "free-attack.costs-action")
        play.emit(events.Attacked(self.by, target, fighter.held or UNARMED, "free", rules=rules))
        spend_action(play, fighter, state.weapon_of(fighter).skill)
