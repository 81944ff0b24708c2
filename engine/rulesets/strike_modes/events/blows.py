"""The events of a blow, and of what it does."""

from attrs import frozen

from ....kernel import Roll, Who
from ..body import Location, Part
from ..gear import Aspect
from ..sheet import Injury, Shock
from ..state import Combat, Mishap
from .shared import Check, Deed


@frozen
class WentWide(Deed):
    roll: Roll


@frozen
class Landed(Deed):
    """`who` strikes `target`. A roll is left out where nothing was left to chance."""

    target: Who
    zone_roll: Roll | None
    side_roll: Roll | None
    location_roll: Roll
    part: Part
    location: Location


@frozen
class ImpactRolled(Deed):
    roll: Roll
    aspect: Aspect


@frozen
class Absorbed(Deed):
    """A blow that does not injure. A glancing one still jars."""

    impact: int
    armour: int
    glancing: bool


@frozen
class Injured(Deed):
    part: Part
    location: Location
    impact: int
    armour: int
    level: int

    def evolve(self, state: Combat) -> None:
        fighter = state.fighters[self.who]
        fighter.injuries.append(Injury(self.part, self.location, self.level))
        fighter.refit()


@frozen
class ShockTested(Check):
    index: int
    final_index: int


@frozen
class ShockRetested(Check):
    pass


@frozen
class Shocked(Deed):
    shock: Shock

    def evolve(self, state: Combat) -> None:
        state.set_shock(state.fighters[self.who], self.shock)


@frozen
class Rallied(Shocked):
    pass


@frozen
class Succumbed(Deed):
    """To lasting shock."""

    def evolve(self, state: Combat) -> None:
        state.succumb(state.fighters[self.who])


@frozen
class Blundered(Deed):
    """The mishap of a critical failure comes due."""

    mishap: Mishap


@frozen
class GripTested(Check):
    item: str


@frozen
class FootingTested(Check):
    pass


@frozen
class FellProne(Deed):
    def evolve(self, state: Combat) -> None:
        state.fighters[self.who].prone = True
