"""Saying no, at each prompt that is an offer."""

import attrs

from ...kernel import Action, Play
from . import events
from .exchange_events import EffectForgone, Waited
from .fatigue import recover
from .reaction import WAIT
from .state import Melee
from .wounds import accept_death


@attrs.frozen
class Decline(Action):
    """Keep the ward as it is, skip the pre-buff, keep the Luck, take no effect, or accept death."""

    def perform(self, play: Play[Melee]) -> None:
        frame, who = play.state.stack[-1], self.by
        match frame.phase:
            case "setup":
                play.emit(events.SetUp(who, rules=("ward.setup",)))
            case "pre-buff":
                play.emit(events.BuffSkipped(who, rules=("prebuff.once",)))
            case "luck-offer":
                play.emit(events.LuckKept(who, rules=("luck.desperate-action",)))
                if frame.before == "reaction":
                    play.emit(Waited(who, "no-ap", rules=(WAIT,)))
                else:
                    recover(play, play.state.fighters[who])
            case "fate":
                accept_death(play, who)
            case _:
                play.emit(EffectForgone(who, rules=("effect.earned",)))
