"""Before the first round: rests, approvals, the head count, wards and initiative."""

from collections import Counter
from typing import NoReturn

import attrs

from ...kernel import Action, Frame, Modifier, Play, Refused, Roll
from . import events
from .fighter import Fighter
from .state import Melee


@attrs.frozen
class Rest(Action):
    """Only between fights, so never as a command: give the next fight's sheet `rest = true`."""

    @classmethod
    def from_plain(cls, table: object) -> NoReturn:
        # Refused as it is read, so that the advice also comes once the fight is over.
        reason = "a rest comes between fights: give the fighter `rest = true` in the next scenario"
        raise Refused("between-fights", reason, "rest.when", "luck.regain")


def muster(play: Play[Melee], _: Frame) -> None:
    for fighter in play.state.fighters.values():
        _enter(play, fighter)
    _count_sides(play)


def set_up(play: Play[Melee], _: Frame) -> str | None:
    state = play.state
    for fighter in state.fighters.values():
        if fighter.sheet.ask_at_setup and not (fighter.set_up or fighter.out):
            return fighter.id
    for fighter in state.fighters.values():
        # The fallen roll too, since the referee may raise them.
        if fighter.initiative is None and fighter.out in (None, *state.felling):
            _roll_initiative(play, fighter)
    order = state.by_initiative()
    tied = len({state.fighters[who].initiative for who in order}) < len(order)
    rules = ("initiative.roll", *(("initiative.ties",) if tied else ()))
    play.emit(events.OrderSet(tuple(order), rules=rules))
    return None


def join(play: Play[Melee], who: str) -> None:
    fighter = play.state.fighters[who]
    _enter(play, fighter)
    _count_sides(play)
    _roll_initiative(play, fighter, "initiative.late")


def _enter(play: Play[Melee], fighter: Fighter) -> None:
    sheet = fighter.sheet
    if sheet.rest:
        luck = min(fighter.luck + 1, sheet.most_luck)
        play.emit(
            events.Rested(fighter.id, luck, rules=("luck.regain", "luck.limits", "rest.when"))
        )
    if sheet.kill_ticket:
        play.emit(events.DeathApproved(fighter.id, rules=("fate.cheat", "outnumbered.no-kill")))
    if sheet.consents_to_death:
        play.emit(events.ConsentGiven(fighter.id, rules=("outnumbered.no-kill",)))


def _count_sides(play: Play[Melee]) -> None:
    heads = Counter(fighter.side for fighter in play.state.fighters.values()).values()
    largest, smallest = max(heads), min(heads)
    rules = ("outnumbered.threshold", "outnumbered.count")
    play.emit(events.SidesCounted(largest, smallest, largest > 2 * smallest, rules=rules))


def _roll_initiative(play: Play[Melee], fighter: Fighter, *rules: str) -> None:
    sheet, die = fighter.sheet, play.die(10, f"initiative roll of {fighter.name}")
    parts = [Modifier("bonus", (sheet.dexterity + sheet.intelligence + 1) // 2, "initiative.roll")]
    if fighter.burden:
        parts.append(Modifier("burden", -fighter.burden, "encumbrance.penalty"))
        rules += ("encumbrance.rounding",)
    if fighter.surprised:
        parts.append(Modifier("surprise", -10, "surprise.effects"))
    roll = Roll((die,), die.face + sum(part.amount for part in parts), "high", tuple(parts))
    rules = (*(part.rule for part in parts), *rules)
    play.emit(events.InitiativeRolled(fighter.id, roll, rules=rules))
