"""Events that mean the same in several games. Each game's chart says where they may happen."""

from typing import Any

from attrs import frozen

from ..kernel import DOWN, Event, State, Who

FLED = "fled"


@frozen
class WentDown(Event):
    who: Who

    def evolve(self, state: State[Any]) -> None:
        state.put_out(state.fighters[self.who], DOWN)


@frozen
class Fled(Event):
    who: Who

    def evolve(self, state: State[Any]) -> None:
        state.put_out(state.fighters[self.who], FLED)


@frozen
class BrokenOff(Event):
    """An exchange has lost a fighter, or something else that it needs."""
