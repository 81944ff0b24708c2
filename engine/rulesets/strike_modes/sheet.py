"""The character sheet and the options."""

from typing import Annotated, Literal, Self, get_args

import attrs

from ... import kernel
from ...kernel import About, Faults, invalid, look_up, spelling
from .body import UNUSABLE, WORST, ZONE_OF, Arm, Location, Part, in_order, locations, spoken
from .gear import Durability, Mode, World, check_item_name
from .spellings import Arms

Shock = Literal["none", "stunned", "incapacitated", "unconscious", "dead"]
SHOCKS: tuple[Shock, ...] = get_args(Shock)  # from best to worst
MOST_FATIGUE = 100


@attrs.frozen(kw_only=True)
class Options:
    stunned_defends: Annotated[bool, About("the stunned may defend, one level lower")] = False
    outnumbered_step: Annotated[
        Literal[0, 5, 10], About("the penalty for each threatening enemy past the first")
    ] = 10
    breakage: Annotated[
        Literal["cf", "any-failure", "never"],
        About("which breakage tests destroy the item; cf is a critical failure"),
    ] = "cf"
    charge_held_off: Annotated[bool, About("longer reach can drive a charger back")] = True
    round_limit: Annotated[int, About("the round after which the fight is a draw", 1, 120)] = 120


@attrs.frozen(kw_only=True)
class Carried:
    """An item on a sheet. What it leaves out comes from the entry of that name in `items`."""

    name: Annotated[str, About("a name from `items`, or a new one")]
    durability: Annotated[Durability | None, About("its own, if it has no entry")] = None
    modes: Annotated[dict[str, Mode], About("its own, if it has no entry")] = attrs.Factory(dict)
    arms: Annotated[
        Arms, About("what holds it: right, left, both, or a list of arms; none if stowed")
    ] = ()

    def __deepcopy__(self, _: object) -> Self:
        return self

    def held_in(self, arms: tuple[Arm, ...]) -> Self:
        return attrs.evolve(self, arms=arms)

    def whole(self, world: World) -> Self:
        """With all of its data, so that it can change hands and go on to another fight."""
        check_item_name(self.name)
        if self.durability is not None and not spelling(self.name, world.items):
            return self.held_in(in_order(self.arms))
        name = look_up("item", self.name, world.items, "wield.parts")
        entry = world.items[name]
        return type(self)(
            name=name,
            durability=self.durability or entry.durability,
            modes=self.modes or entry.modes,
            arms=in_order(self.arms),
        )


@attrs.frozen
class Injury:
    part: Annotated[Part, About("the part that is hurt")]
    location: Annotated[Location, About("where on that part")]
    level: Annotated[int, About("how badly", 1, WORST)]

    def __attrs_post_init__(self) -> None:
        if self.location not in locations(ZONE_OF[self.part]):
            raise invalid(f"the {spoken(self.part)} has no {self.location}", "hit.location")


@attrs.frozen(kw_only=True)
class Sheet(kernel.Sheet):
    strength: Annotated[int, About("impact and Strength Trials", 1, 100)] = 10
    melee: Annotated[int, About("mastery of attacks, blocks and counterstrikes", 0, 150)] = 50
    dodge: Annotated[int, About("mastery of dodging and fleeing", 0, 150)] = 50
    shock: Annotated[int, About("mastery against shock", 0, 150)] = 50
    initiative: Annotated[int, About("the highest goes first", 0, 150)] = 50
    grip: Annotated[int, About("mastery against fumbles", 0, 150)] = 50
    footing: Annotated[int, About("mastery against stumbles", 0, 150)] = 50
    move: Annotated[int, About("feet in a turn", 0, 200)] = 50
    body_reach: Annotated[int, About("feet added to every mode's length", 0, 200)] = 0
    favoured_side: Annotated[Literal["right", "left", "none"], About("dominance")] = "right"
    fatigue: Annotated[int, About("taken off tests and Move", 0, MOST_FATIGUE)] = 0
    items: Annotated[tuple[Carried, ...], About("what is held or stowed")] = ()
    armour: Annotated[tuple[str, ...], About("the pieces worn, from `armours`")] = ()
    injuries: Annotated[tuple[Injury, ...], About("from before the fight")] = ()
    shock_state: Annotated[Shock, About("at the start")] = "none"
    prone: Annotated[bool, About("starts on the ground")] = False
    restrained: Annotated[bool, About("bound, until the referee lifts it")] = False

    def checked(self, world: World, options: Options) -> Self:
        faults, items, armour = Faults(), [], []
        for item in self.items:
            with faults.at("items"):
                items.append(item.whole(world))
        for name in self.armour:
            with faults.at("armour"):
                armour.append(look_up("armour", name, world.armours, "armour.by-aspect"))
        full = [arm for item in items for arm in item.arms]
        for arm in dict.fromkeys(full):
            if full.count(arm) > 1:
                faults.add("items", f"the {spoken(arm)} can hold only one item", "wield.parts")
            if any(hurt.part == arm and hurt.level >= UNUSABLE for hurt in self.injuries):
                cause = f"the {spoken(arm)} is unusable, and holds nothing"
                faults.add("items", cause, "impair.levels")
        faults.raise_any()
        prone = self.prone or self.shock_state not in ("none", "stunned")
        return attrs.evolve(self, items=tuple(items), armour=tuple(armour), prone=prone)
