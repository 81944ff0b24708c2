"""The order of turns, and how each turn and round begins and ends."""

from collections.abc import Mapping

import attrs

from ...kernel import Action, Frame, Play, Roll
from . import events
from .fighter import Fighter
from .harm import retest
from .holds import loosen, renew
from .state import Combat

_TIRING_ROUND, _TIRING = 60, 5
_ORDER, _TIE = "turn.order", "turn.order-tie"


def set_order(play: Play[Combat], _: Frame) -> None:
    initiative = {f.id: f.sheet.initiative for f in play.state.fighters.values() if not f.out}
    tied = len(set(initiative.values())) < len(initiative)
    order = tuple(_ranked(play, initiative))
    play.emit(events.OrderSet(order, rules=(_ORDER, _TIE) if tied else (_ORDER,)))


def _ranked(play: Play[Combat], scores: Mapping[str, int]) -> list[str]:
    """Highest first. Each tied group, from the top, is wholly sorted out before the next rolls."""
    order: list[str] = []
    groups = _grouped(scores)
    while groups:
        group = groups.pop()
        if len(group) == 1:
            order += group
        else:
            groups += _grouped({who: _roll_off(play, who) for who in group})
    return order


def _grouped(scores: Mapping[str, int]) -> list[list[str]]:
    """Those with equal scores, the lowest first."""
    groups: dict[int, list[str]] = {}
    for who, score in scores.items():
        groups.setdefault(score, []).append(who)
    return [groups[score] for score in sorted(groups)]


def _roll_off(play: Play[Combat], who: str) -> int:
    die = play.die(10, f"initiative tie of {play.state.fighters[who].name}")
    play.emit(events.TieRolled(who, Roll((die,), die.face, "high"), rules=(_TIE,)))
    return die.face


def fall_in(play: Play[Combat], who: str) -> None:
    play.emit(events.FellIn(who, rules=(_TIE,)))


def start_round(play: Play[Combat], _: Frame) -> None:
    play.emit(events.RoundStarted(play.state.round + 1, rules=(_ORDER,)))


def start_turn(play: Play[Combat], _: Frame) -> None:
    state = play.state
    if who := state.turns.next(lambda who: not state.fighters[who].out):
        play.emit(events.TurnStarted(who, rules=(_ORDER,)))
        if who in state.holds:
            renew(play, state.fighters[who])
        return
    play.emit(events.RoundEnded(rules=(_ORDER,)))
    if state.round == _TIRING_ROUND:
        for fighter in state.fighters.values():
            if fighter.is_target:
                play.emit(events.Tired(fighter.id, _TIRING, rules=("fatigue.other",)))
    if state.round >= state.options.round_limit:
        play.end(None, "fight.end")


def _barred(fighter: Fighter) -> tuple[events.Bar, tuple[str, ...]] | None:
    if fighter.out:
        return "out", ("fight.end",)
    if fighter.shock == "incapacitated":
        return "incapacitated", ("shock.worsens",)
    if fighter.restrained:
        return "restrained", ()
    return ("held", ("hold.effect", "hold.upkeep")) if fighter.held else None


def offer_action(play: Play[Combat], _: Frame) -> str | None:
    if loosen(play):
        return None
    fighter = play.state.fighters[play.state.acting]
    if not (bar := _barred(fighter)):
        return fighter.id
    play.emit(events.TurnLost(fighter.id, bar[0], rules=("turn.lost", *bar[1])))
    return None


def end_turn(play: Play[Combat], _: Frame) -> None:
    state = play.state
    loosen(play)
    if state.retest_due and not (fighter := state.fighters[state.acting]).out:
        retest(play, fighter)
    play.emit(events.TurnEnded(rules=(_ORDER,)))


@attrs.frozen
class Pass(Action):
    """Do nothing."""

    cost = "the turn"

    def perform(self, play: Play[Combat]) -> None:
        play.emit(events.Passed(self.by, rules=(_ORDER,)))
