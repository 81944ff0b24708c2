"""What can happen in a sunder and its hold, and what each thing does to the state."""

from typing import Literal

from attrs import frozen

from ...kernel import Event, Who
from .items import Skill, Slot
from .pools import Throw
from .state import Choice, Defence, Hold, Melee

Release = Literal["freed", "spent", "gone", "out-of-reach", "dropped", "replaced"]


@frozen
class Sundered(Event):
    who: Who
    target: Who
    item: str
    severity: int


@frozen
class ArmourBroken(Event):
    who: Who
    zone: str

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].armour[self.zone] = 0


@frozen
class HoldTaken(Event):
    who: Who
    owner: Who
    item: Slot
    severity: int
    defence: Defence
    mastered: bool

    def evolve(self, state: Melee) -> None:
        grip = self.item, self.severity, self.defence, self.mastered
        state.holds[self.who] = Hold(self.who, self.owner, *grip)


@frozen
class HoldTested(Event):
    """The owner is about to use the item, so a check is due."""

    who: Who
    owner: Who
    item: Slot


@frozen
class CheckRolled(Event):
    who: Who
    skill: Skill
    throw: Throw
    penalty: int
    total: int


@frozen
class HoldStood(Event):
    """`severity` is the check's: 0 for a tie, and none if the owner could not pay for a roll."""

    who: Who
    owner: Who
    severity: int | None
    mastered: bool

    def evolve(self, state: Melee) -> None:
        hold = state.holds[self.who]
        hold.mastered, hold.disabled = self.mastered, hold.disabled and self.mastered
        state.stack[-1].checked = True


@frozen
class HoldEnded(Event):
    who: Who
    owner: Who
    item: Slot
    why: Release

    def evolve(self, state: Melee) -> None:
        del state.holds[self.who]


@frozen
class ChoiceOpened(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.stack.append(Choice(self.who))


@frozen
class ChoiceLapsed(Event):
    pass


@frozen
class HoldKept(Event):
    who: Who
    owner: Who
    item: Slot


@frozen
class ItemRemoved(Event):
    who: Who
    owner: Who
    item: Slot

    def evolve(self, state: Melee) -> None:
        state.fighters[self.owner].drop(self.item)


@frozen
class ItemDisabled(Event):
    who: Who
    owner: Who
    item: Slot

    def evolve(self, state: Melee) -> None:
        state.holds[self.who].disabled = True
