"""What a press, a trip, a hold and a take do, once the Strength Trial is won."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

import attrs

from ...kernel import Action, Play, Point, Refused, is_legal
from ...kit.grid import distance, heading, ray
from . import events
from .attack import likely_limb, need_grab
from .body import GRIPS, LIMBS, Arm, Limb, Part, in_order, spoken
from .fighter import Fighter
from .gear import BODY, Manoeuvre
from .harm import fall, shock, stumble
from .holds import loosen
from .state import Combat, Exchange, Strike, Throw
from .trial import strength_trial

_FOLLOW_UP = "trip.follow-up"


def attempt(
    play: Play[Combat],
    user: Fighter,
    target: Fighter,
    strike: Strike,
    advantages: int,
    charging: bool,
) -> None:
    use, manoeuvre = strike.use, strike.use.mode.manoeuvre
    assert manoeuvre
    margin = strength_trial(
        play, user, target, manoeuvre, use.limbs, advantages=advantages, charging=charging
    )
    if margin < 1:
        return
    if manoeuvre == "press":
        _press(play, user, target, margin)
    elif manoeuvre == "trip":
        _trip(play, user, target, margin)
    else:
        assert strike.limb
        _grab(play, user, target, manoeuvre, use.item, use.limbs, strike.limb)


def _displace(
    play: Play[Combat], user: Fighter, target: Fighter, feet: int, manoeuvre: Manoeuvre
) -> None:
    path = ray(target.at, heading(user.at, target.at), feet, play.state.occupied)
    to, rules = path[-1] if path else target.at, (f"{manoeuvre}.effect", "manoeuvre.details")
    play.emit(events.Displaced(target.id, to, len(path), manoeuvre, rules=rules))
    loosen(play)


def _press(play: Play[Combat], user: Fighter, target: Fighter, margin: int) -> None:
    _displace(play, user, target, 10 if margin >= 10 else 5, "press")
    if margin >= 10:
        fall(play, target, "press.effect")
        shock(play, target, 6 + (margin >= 30) + (margin >= 50))
    elif margin >= 5:
        stumble(play, target, "press.effect")


def _trip(play: Play[Combat], user: Fighter, target: Fighter, margin: int) -> None:
    direction = heading(user.at, target.at)
    fall(play, target, "trip.effect")
    if margin >= 5:
        _displace(play, user, target, 5, "trip")
    if margin >= 10:
        play.emit(events.FollowUpOffered(user.id, target.id, direction, rules=("trip.effect",)))


def _grab(
    play: Play[Combat],
    user: Fighter,
    target: Fighter,
    manoeuvre: str,
    using: str,
    limbs: tuple[Part, ...],
    limb: Limb,
) -> None:
    if manoeuvre == "hold":
        play.emit(events.Seized(user.id, target.id, limb, using, limbs, rules=("hold.effect",)))
    elif item := target.item_in(limb):
        arm = next((arm for arm in user.empty_arms() if arm in limbs), None)
        play.emit(events.Took(user.id, target.id, item.name, limb, arm, rules=("take.effect",)))


def offer_follow_up(play: Play[Combat], exchange: Exchange) -> str | None:
    state, throw = play.state, exchange.throw
    assert throw
    if loosen(play):
        return None
    tripper, target = state.fighters[throw.tripper], state.fighters[throw.target]
    in_place = target.is_target and (tripper.at, target.at) == throw.places
    grabs = FollowUp.grabs(tripper.id)
    if in_place and not tripper.disabled and any(is_legal(grab, state) for grab in grabs):
        return tripper.id
    play.emit(events.NoFollowUp(tripper.id, False, rules=(_FOLLOW_UP,)))
    return None


def _thrown(state: Combat) -> tuple[Throw, Fighter, Fighter]:
    throw = state.stack[-1].throw
    return throw, state.fighters[throw.tripper], state.fighters[throw.target]


@attrs.frozen
class FollowUp(Action):
    """Hold the thrown fighter's `limb`, or take what it holds, with empty `arms` and no roll."""

    mode: Literal["hold", "take", "decline"] = "decline"
    arms: tuple[Arm, ...] = ()
    limb: Limb | None = None

    def settled(self, state: Combat) -> Self:
        if self.mode == "decline":
            return self
        _, tripper, target = _thrown(state)
        arms = in_order(self.arms or tuple(tripper.empty_arms()))
        return attrs.evolve(self, arms=arms, limb=self.limb or likely_limb(target))

    def check(self, state: Combat) -> None:
        _, tripper, target = _thrown(state)
        if self.mode == "decline":
            if self.arms or self.limb:
                reason = "`arms` and `limb` need a `mode` of hold or take"
                raise Refused("no-mode", reason, _FOLLOW_UP)
            return
        for arm in self.arms:
            if arm not in tripper.empty_arms():
                reason = f"{tripper.name}'s {spoken(arm)} is not empty, usable and free"
                raise Refused("arm-full", reason, _FOLLOW_UP)
        need_grab(tripper, target, self.mode, self.limb)

    def perform(self, play: Play[Combat]) -> None:
        throw, tripper, target = _thrown(play.state)
        if self.limb is None:
            play.emit(events.NoFollowUp(self.by, True, rules=(_FOLLOW_UP,)))
            return
        to: Point = target.at[0] - throw.direction[0], target.at[1] - throw.direction[1]
        to = tripper.at if to in play.state.occupied else to
        play.emit(events.FollowedUp(self.by, to, distance(tripper.at, to), rules=(_FOLLOW_UP,)))
        loosen(play)
        _grab(play, tripper, target, self.mode, BODY, self.arms, self.limb)

    @classmethod
    def grabs(cls, who: str) -> Iterator[Self]:
        for arms in GRIPS:
            for limb in LIMBS:
                yield cls(who, "hold", arms, limb)
                yield cls(who, "take", arms, limb)

    @classmethod
    def candidates(cls, state: Combat, who: str) -> Iterable[Self]:
        return cls(who), *cls.grabs(who)
