"""How much of an event a seat may see. It is built from what is allowed, never by removing."""

from collections.abc import Mapping, Set
from functools import cache
from string import Formatter
from typing import NamedTuple

from ....events import Event
from ....events.codec.shapes import Shape, values_in
from ..model import events as e

_FIGHTER = Shape("fighter")
_KERNEL_GLIMPSES: dict[type[Event], str] = {
    e.Joined: "The referee brings in {who}.",
    e.Adjusted: "The referee changes one of {who}'s numbers.",
    e.ConditionSet: "The referee rules on {who}'s condition.",
    e.ModifierSet: "The referee rules on {who}.",
    e.ModifierLifted: "The referee lifts a ruling on {who}.",
    e.ModifiersUsed: "",
    e.ItemGiven: "The referee gives {who} an item.",
    e.ItemTaken: "The referee takes an item from {who}.",
}


class Visibility(NamedTuple):
    """An event is shown whole, or veiled by a glimpse, or hidden: shown as its number alone."""

    whole: bool = False
    glimpse: str | None = None  # a sentence whose placeholders are the fields that may be seen

    @property
    def hidden(self) -> bool:
        return not self.whole and not self.glimpse


WHOLE = Visibility(whole=True)


def fighters_in(event: Event) -> list[str]:
    """The ids that an event names, the one that it is about first."""
    return values_in(event, _FIGHTER)


@cache
def glimpsed_fields(glimpse: str) -> tuple[str, ...]:
    return tuple(field for _, field, _, _ in Formatter().parse(glimpse) if field)


def visibility_of(
    glimpses: Mapping[type[Event], str],
    event: Event,
    own_side: Set[str],
    hidden: Set[str],
    victim_glimpses: Mapping[type[Event], str],
) -> Visibility:
    """`own_side` are the seat's allies, itself included; `hidden` are those kept from it."""
    if e.is_secret(event):
        ours = not isinstance(event, e.RefereeEvent) and fighters_in(event)[0] in own_side
        if not ours:
            return Visibility()
    if not hidden or hidden.isdisjoint(fighters_in(event)):
        return WHOLE
    if type(event) in victim_glimpses and fighters_in(event)[0] not in hidden:
        return Visibility(glimpse=victim_glimpses[type(event)])
    return visibility_if_hidden(glimpses, type(event))


def visibility_if_hidden(glimpses: Mapping[type[Event], str], kind: type[Event]) -> Visibility:
    """How much is seen of an event that names a hidden fighter."""
    if kind in e.KERNEL_EVENTS:
        glimpse = _KERNEL_GLIMPSES.get(kind)
        return Visibility(glimpse is None, glimpse or None)
    return Visibility(glimpse=glimpses.get(kind))
