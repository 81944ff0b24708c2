"""The kernel knows no game. These are the names that a ruleset is written with."""

from ...events import Die, Event, Modifier, Point, Roll, Text, Who
from .action import Action, Range
from .bots import Whim
from .chart import DONE, Chart, Edge, Phase
from .faults import Faults, Invalid, invalid, look_up, loosely, spelling, stocked, unknown
from .play import Play
from .prompt import Prompt, is_legal
from .reading import About, read
from .refusal import Refused
from .rule import Rule
from .ruleset import Ruleset
from .scene import Figure, Gauge, Line, Mark, Scene
from .sheet import Sheet, World
from .state import DOWN, LEFT, YIELDED, Dial, Fighter, Frame, State

__all__ = [
    "DONE",
    "DOWN",
    "LEFT",
    "YIELDED",
    "About",
    "Action",
    "Chart",
    "Dial",
    "Die",
    "Edge",
    "Event",
    "Faults",
    "Fighter",
    "Figure",
    "Frame",
    "Gauge",
    "Invalid",
    "Line",
    "Mark",
    "Modifier",
    "Phase",
    "Play",
    "Point",
    "Prompt",
    "Range",
    "Refused",
    "Roll",
    "Rule",
    "Ruleset",
    "Scene",
    "Sheet",
    "State",
    "Text",
    "Whim",
    "Who",
    "World",
    "invalid",
    "is_legal",
    "look_up",
    "loosely",
    "read",
    "spelling",
    "stocked",
    "unknown",
]
