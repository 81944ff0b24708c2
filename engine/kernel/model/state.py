"""The present, as far as every game shares it. A ruleset extends each of these classes."""

from collections.abc import Iterable, Mapping, Set
from copy import deepcopy
from typing import Any, ClassVar, Generic, Self, TypeVar

import attrs

from ....events import Modifier, Point
from ..reading.faults import Invalid, loosely, spelling, unknown
from .bonus import Bonus
from .refusal import Refused
from .seam import Overrides
from .sheet import Arrival, Sheet
from .sheet_numbers import Dial, Path, new_entry, numbers_on, with_number

YIELDED, LEFT, DOWN = "yielded", "left", "down"


@attrs.define
class Frame:
    """One open piece of business, such as the round or an exchange, and its place in the chart."""

    phase: str = attrs.field(default="", kw_only=True)


@attrs.define(kw_only=True)
class Fighter:
    """`out` is None while the fighter is in the fight, and then says why not, such as `down`."""

    sheet: Any
    id: str = attrs.field(init=False)
    name: str = attrs.field(init=False)
    side: str = attrs.field(init=False)
    at: Point = attrs.field(init=False)
    out: str | None = None
    left_as: str | None = attrs.field(default=None, init=False, eq=False, repr=False)  # its `out`
    bonuses: tuple[Bonus, ...] = attrs.field(default=(), init=False)  # the referee's

    def __attrs_post_init__(self) -> None:
        sheet = self.sheet
        self.id, self.name, self.side, self.at = sheet.id, sheet.name, sheet.side, sheet.at

    def modifiers_on(self, *kinds: str) -> tuple[Modifier, ...]:
        """The referee's, for a roll of these kinds. To make the roll, use `Play.use_modifiers`."""
        return tuple(bonus.as_part() for bonus in self.bonuses if bonus.bears_on(kinds))


F = TypeVar("F", bound=Fighter)


@attrs.define(kw_only=True)
class State(Generic[F]):
    """Methods that change it are for an event's `evolve` alone. Others only read it."""

    sheet_type: ClassVar[type[Sheet]]
    # What the referee may apply or lift, and those among them that put a fighter out.
    conditions: ClassVar[tuple[str, ...]] = (DOWN,)
    felling: ClassVar[tuple[str, ...]] = (DOWN,)
    condition_words: ClassVar[Mapping[str, str]] = {}  # for a name that cannot follow "Ada is"
    # The rule that a condition will cite, for one that the game's first logs did not have.
    later_conditions: ClassVar[Mapping[str, str]] = {}
    # The kinds of roll that take the referee's modifiers, starting with `attack` and `defence`.
    rolls: ClassVar[tuple[str, ...]] = ()
    opening_only: ClassVar[tuple[str, ...]] = ()  # sheet fields that no rule reads after `enlist`

    options: Any = attrs.field(eq=False, repr=False)
    world: Any = attrs.field(eq=False, repr=False)
    rule_overrides: Overrides = attrs.field(factory=dict, init=False, eq=False, repr=False)
    # No view shows these two, since `plain` leaves out what equality ignores.
    yet_to_arrive: dict[str, Arrival] = attrs.field(factory=dict, init=False, eq=False, repr=False)
    first_of_name: dict[str, str] = attrs.field(factory=dict, init=False, eq=False, repr=False)
    over: bool = False
    winner: str | None = None
    round: int = 0
    second: int = 0
    fighters: dict[str, F] = attrs.Factory(dict)  # in joining order; nobody is ever removed
    sides: dict[str, int] = attrs.Factory(dict)  # how many are not out, for each side with any
    stack: list[Any] = attrs.Factory(list)  # frames, the innermost last
    opened: bool = False
    pledges: dict[str, str] = attrs.Factory(dict)  # those not yet revealed or withheld
    entropy: dict[str, str | None] = attrs.Factory(dict)

    def copy(self) -> Self:
        """A state that can go its own way. What never changes is shared."""
        sheets = (fighter.sheet for fighter in self.fighters.values())
        shared = (self.options, self.world, self.rule_overrides, *sheets)
        shared += tuple(self.yet_to_arrive.values())
        return deepcopy(self, {id(part): part for part in shared})

    def enlist(self, sheet: Any) -> F:
        """A new fighter for this sheet."""
        raise NotImplementedError

    def admit(self, sheet: Any) -> F:
        fighter = self.fighters[sheet.id] = self.enlist(sheet)
        self._tell_apart(fighter)
        if fighter.out is None:
            self._count(fighter, 1)
        return fighter

    def _tell_apart(self, fighter: F) -> None:
        """Namesakes are shown with their ids. Once the fight is open, nobody's name changes."""
        first = self.fighters[self.first_of_name.setdefault(loosely(fighter.name), fighter.id)]
        if first is fighter:
            return
        renames_first = not self.opened and first.name == first.sheet.name
        for namesake in (first, fighter) if renames_first else (fighter,):
            while loosely(namesake.name) in self.first_of_name:
                namesake.name += f" ({namesake.id})"
            self.first_of_name[loosely(namesake.name)] = namesake.id

    def put_out(self, fighter: F, why: str) -> None:
        if fighter.out is None:
            self._count(fighter, -1)
        fighter.out = why

    def bring_back(self, fighter: F) -> None:
        if fighter.out is not None:
            self._count(fighter, 1)
        fighter.out = None

    def readmit(self, fighter: F, at: Point) -> None:
        """A fighter who had gone is back. One who was carried off felled is felled still."""
        fighter.at = at
        if fighter.left_as:
            fighter.out, fighter.left_as = fighter.left_as, None
        else:
            self.bring_back(fighter)

    def is_gone(self, fighter: F) -> bool:
        """Whether it has left, fled or yielded, and is not merely lying there."""
        return fighter.out is not None and fighter.out not in self.felling

    def _count(self, fighter: F, change: int) -> None:
        self.sides[fighter.side] = self.sides.get(fighter.side, 0) + change
        if not self.sides[fighter.side]:
            del self.sides[fighter.side]

    def place(self, fighter: F, at: Point) -> None:
        fighter.at = at

    def may_end(self) -> bool:
        """Whether a fight with one side left ends now, or must first settle what is open."""
        return True

    def fighter(self, who: str) -> F:
        """The fighter that a command names."""
        if who not in self.fighters:
            raise Refused(
                "unknown-fighter", unknown("fighter", who, self.fighters), "engine.prompt"
            )
        return self.fighters[who]

    def names(self) -> Iterable[str]:
        """Item names that a typed command may spell loosely."""
        names: Iterable[str] = self.world.names()
        return names

    def check_place(self, at: Point, who: str) -> None:
        """Raises `Refused` if this fighter, who may not have joined yet, cannot be put there."""

    def path_between(self, start: Point, goal: Point) -> tuple[Point, ...]:
        """The squares of a short way there, for a player who names only where a move ends."""
        return (goal,)

    def check_idle(self, fighter: F, action: Any) -> None:
        """Raises `Refused` if the game has a better reason than "nobody asked you"."""

    def dials(self, fighter: F) -> Mapping[str, Dial]:
        """The numbers of the present that the referee may set, by name. The sheet's are added."""
        return {}

    def set_dial(self, fighter: F, name: str, value: int) -> None:
        setattr(fighter, name, value)

    def change_sheet(self, fighter: F, sheet: Any) -> None:
        """The referee has set one of its numbers. Work out again whatever `enlist` took from it."""
        fighter.sheet = sheet

    def numbers(self, fighter: F) -> dict[str, Dial]:
        """All that the referee may set: the dials, and then the sheet's numbers."""
        dials = dict(self.dials(fighter))
        return dials | {
            n: dial for n, (_, dial) in self._on_sheet(fighter).items() if n not in dials
        }

    def _on_sheet(self, fighter: F) -> dict[str, tuple[Path, Dial]]:
        found = numbers_on(fighter.sheet).items()
        return {name: it for name, it in found if it[0][0] not in self.opening_only}

    def number_meant(self, fighter: F, typed: str) -> str:
        """The last part of a name on the sheet will do, if no other there has it."""
        if name := spelling(typed, self.dials(fighter)) or spelling(typed, self.numbers(fighter)):
            return name
        ending = [n for n in self._on_sheet(fighter) if spelling(typed, [n.rpartition(".")[2]])]
        return ending[0] if len(ending) == 1 else typed

    def number(self, fighter: F, name: str) -> tuple[Path | None, Dial]:
        """Its place on the sheet, if it is no dial, and its value and range."""
        if dial := self.dials(fighter).get(name):
            return None, dial
        found = self._on_sheet(fighter).get(name) or new_entry(fighter.sheet, name)
        if not found or found[0][0] in self.opening_only:
            reason = unknown("value", name, self.numbers(fighter))
            raise Refused("unknown-value", reason, "engine.referee")
        return found

    def _sheet_with(self, fighter: F, path: Path, value: int) -> Any:
        return with_number(fighter.sheet, path, value, self.world, self.options, self.opening_only)

    def check_dial(self, fighter: F, name: str, value: int) -> None:
        path, (_, low, high) = self.number(fighter, name)
        if not low <= value <= high:
            raise Refused("out-of-range", f"{name} runs from {low} to {high}", "engine.referee")
        try:
            if path:
                self._sheet_with(fighter, path, value)
        except Invalid as error:
            raise Refused("bad-sheet", str(error.faults[0]), "engine.referee") from None

    def set_number(self, fighter: F, name: str, value: int) -> None:
        if path := self.number(fighter, name)[0]:
            self.change_sheet(fighter, self._sheet_with(fighter, path, value))
        else:
            self.set_dial(fighter, name, value)

    def check_give(self, fighter: F, item: str) -> None:
        """Raises `Refused` unless the referee may give this. So do `check_take` and `check_put`."""
        raise _no_items("given")

    def check_take(self, fighter: F, item: str) -> None:
        raise _no_items("taken")

    def check_put(self, item: str, at: Point) -> None:
        raise _no_items("put on the ground")

    def give_item(self, fighter: F, item: str) -> None:
        raise NotImplementedError

    def take_item(self, fighter: F, item: str) -> None:
        raise NotImplementedError

    def put_item(self, item: str, at: Point) -> None:
        raise NotImplementedError

    def veil(self, hidden: Set[str]) -> None:
        """Puts stand-ins for these fighters in a copy of the state, for offers and bots to read.

        Build each from what anyone can see, with `stand_in`, and blank their rolls in the frames.
        """

    def stand_in(self, who: str, sheet: Any) -> F:
        """Swaps a fighter for one with this sheet, whose `hidden` should be set."""
        real, fighter = self.fighters[who], self.enlist(sheet)
        fighter.name, fighter.at, fighter.out = real.name, real.at, real.out
        self.fighters[who] = fighter
        return fighter

    def known_to(self, who: str | None) -> Self:
        """The state with other sides' hidden fighters veiled. It is this one, if there are none."""
        side = self.fighters[who].side if who else None
        hidden = {f.id for f in self.fighters.values() if f.sheet.hidden and f.side != side}
        if not hidden:
            return self
        veiled = self.copy()
        veiled.veil(hidden)
        return veiled

    def has_condition(self, fighter: F, name: str) -> bool:
        return fighter.out == name

    def set_condition(self, fighter: F, name: str, on: bool) -> None:
        if on:
            self.put_out(fighter, name)
        else:
            self.bring_back(fighter)

    def carried_over(self, fighter: F) -> Sheet | None:
        """The sheet that the fighter takes to the next fight, or None for the dead."""
        sheet: Sheet = fighter.sheet
        return sheet


def _no_items(done: str) -> Refused:
    return Refused("no-items", f"this game has no items that can be {done}", "engine.referee")
