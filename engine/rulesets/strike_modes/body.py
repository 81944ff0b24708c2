"""The human body: its parts, the zones that a blow finds, and the locations within them."""

from typing import Literal, NamedTuple, get_args

Arm = Literal["right-arm", "left-arm"]
Limb = Literal[Arm, "right-leg", "left-leg"]
Part = Literal["head", "torso", Limb]
Zone = Literal["head", "arms", "torso", "legs"]
Location = Literal[
    "skull",
    "eyes-nose",
    "face",
    "neck",
    "shoulder",
    "upper-arm",
    "elbow",
    "forearm",
    "hand",
    "thorax",
    "abdomen",
    "pelvis",
    "thigh",
    "knee",
    "calf",
    "foot",
]

ARMS: tuple[Arm, ...] = get_args(Arm)
LIMBS: tuple[Limb, ...] = get_args(Limb)
LEGS = LIMBS[2:]
PARTS: tuple[Part, ...] = get_args(Part)
ZONES: tuple[Zone, ...] = get_args(Zone)
GRIPS: tuple[tuple[Arm, ...], ...] = (ARMS[:1], ARMS[1:], ARMS)

IMPAIRED, UNUSABLE, WORST = 2, 4, 5  # injury levels

PARTS_IN: dict[Zone, tuple[Part, ...]] = {
    "head": ("head",),
    "arms": ARMS,
    "torso": ("torso",),
    "legs": LEGS,
}
ZONE_OF = {part: zone for zone, parts in PARTS_IN.items() for part in parts}
FIRST_NUMBER: dict[Zone, int] = {"head": 1, "arms": 2, "torso": 6, "legs": 10}
LAST_NUMBER = 15


class Spot(NamedTuple):
    """A row of a location table. The last row's `up_to` is the die that the table takes."""

    up_to: int
    location: Location
    shock: int


SPOTS: dict[Zone, tuple[Spot, ...]] = {
    "head": (
        Spot(50, "skull", 5),
        Spot(56, "eyes-nose", 5),
        Spot(80, "face", 4),
        Spot(100, "neck", 5),
    ),
    "arms": (
        Spot(3, "shoulder", 3),
        Spot(6, "upper-arm", 1),
        Spot(7, "elbow", 2),
        Spot(9, "forearm", 1),
        Spot(10, "hand", 2),
    ),
    "torso": (Spot(4, "thorax", 4), Spot(8, "abdomen", 4), Spot(10, "pelvis", 4)),
    "legs": (Spot(4, "thigh", 3), Spot(5, "knee", 2), Spot(8, "calf", 1), Spot(10, "foot", 2)),
}
SHOCK_VALUE = {spot.location: spot.shock for spots in SPOTS.values() for spot in spots}


def zone_numbered(number: int) -> Zone | None:
    """None is past the feet."""
    if number > LAST_NUMBER:
        return None
    return next(zone for zone in reversed(ZONES) if number >= FIRST_NUMBER[zone])


def locations(zone: Zone) -> tuple[Location, ...]:
    return tuple(spot.location for spot in SPOTS[zone])


def in_order(arms: tuple[Arm, ...]) -> tuple[Arm, ...]:
    """Each once, and the right before the left."""
    return tuple(arm for arm in ARMS if arm in arms)


def spoken(*names: str) -> str:
    """Such as `right arm`, or `both arms`."""
    return "both arms" if names == ARMS else " and ".join(names).replace("-", " ")
