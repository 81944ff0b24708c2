"""Initiative, the second, and who acts next."""

import attrs

from ...kernel import Action, Frame, Play
from . import events
from .pools import throw
from .ranks import ranked_pool
from .state import LEAST_AP, Melee

ON_TURN = "ap.next-actor"


def roll_initiative(play: Play[Melee], who: str) -> None:
    pool = ranked_pool(play.state, play.state.fighters[who], "initiative")
    thrown, rules = throw(play, pool, "initiative Event")
    play.emit(events.InitiativeRolled(who, thrown, rules=rules))


def open_fight(play: Play[Melee], frame: Frame) -> None:
    for fighter in play.state.fighters.values():
        if fighter.out is None:
            roll_initiative(play, fighter.id)
    start_second(play, frame)


def start_second(play: Play[Melee], _: Frame) -> None:
    play.emit(events.SecondStarted(play.state.round + 1, rules=("ap.refill", "vitality.regain")))


def next_turn(play: Play[Melee], _: Frame) -> str | None:
    state = play.state
    due, best = None, (LEAST_AP, -1)
    for fighter in state.fighters.values():
        # Only a better claim displaces one, so the earlier joiner wins what is still tied.
        claim = fighter.action_points, fighter.initiative
        if claim > best and not fighter.passed and fighter.out is None:
            due, best = fighter.id, claim
    if due is None:
        play.emit(events.SecondEnded(rules=(ON_TURN,)))
        if state.round >= state.options.max_seconds:
            play.end(None, "fight.end")
    return due


@attrs.frozen
class Pass(Action):
    """Take no more turns in this second. The AP that are left still pay for defences."""

    def perform(self, play: Play[Melee]) -> None:
        play.emit(events.Passed(self.by, rules=("ap.pass", ON_TURN)))
