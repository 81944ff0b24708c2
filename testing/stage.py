"""A tiny fight for a test, in which every die is scripted and must be used."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..engine import Fight, Refused, Scenario
from ..events import Event, plain

E = TypeVar("E", bound=Event)


class Happened(list[Event]):
    """Events, with ways to pick among them."""

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self if isinstance(event, kind)]

    def one(self, kind: type[E]) -> E:
        found = self.of(kind)
        assert len(found) == 1, f"expected one {kind.kind}, in {self.kinds}"
        return found[0]

    @property
    def kinds(self) -> list[str]:
        return [event.kind for event in self]

    @property
    def cited(self) -> set[str]:
        return {rule for event in self for rule in event.rules}


class Stage:
    """It runs in `table` mode, so a command fails if it has a die too few or too many.

    `dice` are for the opening rolls, and `tables` are the scenario's other fields.
    """

    def __init__(
        self, rules: str, *fighters: dict[str, Any], dice: Sequence[Any] = (), **tables: Any
    ) -> None:
        table = {"rules": rules, "fighters": fighters, "dice": dice, "dice_mode": "table"}
        self.fight = Fight.start(Scenario.from_mapping(table | tables), seed=0)

    def __getitem__(self, who: str) -> Any:
        return self.fight.state.fighters[who]

    @property
    def state(self) -> Any:
        return self.fight.state

    @property
    def history(self) -> Happened:
        return Happened(self.fight.events)

    @property
    def asked(self) -> tuple[str, str] | None:
        """Who must choose, and in which phase."""
        return next(((prompt.who, prompt.phase) for prompt in self.fight.prompts), None)

    @property
    def verbs(self) -> set[str]:
        return {choice.do for prompt in self.fight.prompts for choice in prompt.choices}

    def do(self, by: str, do: str, /, dice: Sequence[Any] = (), **arguments: Any) -> Happened:
        return Happened(self.fight.submit({"by": by, "do": do, **arguments}, dice=list(dice)))

    def default(self, dice: Sequence[Any] = ()) -> Happened:
        return Happened(self.fight.submit(self.fight.prompts[0].default, dice=list(dice)))

    def rule(self, do: str, /, dice: Sequence[Any] = (), **arguments: Any) -> Happened:
        """An act of the referee, such as `adjust`, to set a scene."""
        return self.do("referee", do, dice, reason="to set the scene", **arguments)

    def refused(self, by: str, do: str, /, **arguments: Any) -> Refused:
        """The refusal of a command, which must be illegal in itself and change nothing."""
        before = plain(self.state), self.fight.head
        try:
            self.do(by, do, **arguments)
        except Refused as refusal:
            assert refusal.code != "dice-needed", f"`{do}` was legal, and only lacked dice"
            assert (plain(self.state), self.fight.head) == before
            return refusal
        raise AssertionError(f"`{do}` by {by} was accepted")
