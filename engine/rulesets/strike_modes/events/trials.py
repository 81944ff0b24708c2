"""The events of manoeuvres."""

from attrs import frozen

from ....kernel import Point, Roll, Who
from ..body import Arm, Limb, Part
from ..gear import Manoeuvre
from ..state import Combat, Hold, Throw
from .shared import Deed, Motion, Slip


@frozen
class TrialRolled(Deed):
    target: Who
    manoeuvre: Manoeuvre
    roll: Roll
    against: Roll
    margin: int


@frozen
class HoldTested(TrialRolled):
    pass


@frozen
class Displaced(Motion):
    manoeuvre: Manoeuvre


@frozen
class FollowUpOffered(Deed):
    target: Who
    direction: Point

    def evolve(self, state: Combat) -> None:
        places = state.fighters[self.who].at, state.fighters[self.target].at
        state.stack[-1].throw = Throw(self.who, self.target, self.direction, places)


@frozen
class FollowedUp(Motion):
    pass


@frozen
class NoFollowUp(Deed):
    declined: bool


@frozen
class Seized(Deed):
    target: Who
    limb: Limb
    item: str
    arms: tuple[Part, ...]

    def evolve(self, state: Combat) -> None:
        holder, target = state.fighters[self.who], state.fighters[self.target]
        hold = Hold(target.id, self.limb, self.item, self.arms, (holder.at, target.at))
        state.set_hold(holder, target, hold)


@frozen
class HoldEnded(Deed):
    target: Who
    why: Slip

    def evolve(self, state: Combat) -> None:
        state.set_hold(state.fighters[self.who], state.fighters[self.target], None)


@frozen
class Took(Deed):
    """The item leaves the target's `limb`. With no `arm` to go to, it drops where it was."""

    target: Who
    item: str
    limb: Limb
    arm: Arm | None

    def evolve(self, state: Combat) -> None:
        target = state.fighters[self.target]
        if self.arm:
            state.fighters[self.who].gain(target.lose(self.limb), (self.arm,))
        else:
            state.drop(target, self.limb)
