"""What happens within a blow, a shot or a spell."""

from typing import ClassVar, Literal

from attrs import frozen

from ...kernel import DOWN, Event, Point, Roll, Who
from .body import Limb, Location
from .events import Resolution
from .fighter import DAZE, DEAD
from .state import Exchange, Hold, Melee
from .world import Effect

Reason = Literal["chose", "no-ap", "surprised", "stunned", "fallen"]
Threat = Literal["bleed", "disarm", "stun-location", "trip", "serious-wound", "major-wound"]


# The rolls


@frozen
class AttackRolled(Event):
    who: Who
    roll: Roll
    passed: bool

    def evolve(self, state: Melee) -> None:
        who, action, using, target, *_ = state.declared[0]
        shot = action == "shoot"
        state.stack.append(Exchange(who, target, using, shot, self.roll.total, self.passed))


@frozen
class CastRolled(AttackRolled):
    pass


@frozen
class ParryRolled(Event):
    who: Who
    item: str
    roll: Roll
    passed: bool

    def evolve(self, state: Melee) -> None:
        state.pay(self.who)
        state.stack[-1].parried_with = self.item
        state.stack[-1].settle_defence(self.roll.total, self.passed)


@frozen
class EvadeRolled(Event):
    who: Who
    roll: Roll
    passed: bool

    def evolve(self, state: Melee) -> None:
        state.pay(self.who)
        state.stack[-1].settle_defence(self.roll.total, self.passed)


@frozen
class Waited(Event):
    who: Who
    why: Reason

    def evolve(self, state: Melee) -> None:
        state.stack[-1].settle_defence(0, False)


@frozen
class SaveRolled(Event):
    """One of the free rolls against a spell."""

    who: Who
    roll: Roll
    passed: bool


@frozen
class ResistRolled(Event):
    who: Who
    against: Threat
    beat: int
    roll: Roll
    passed: bool


@frozen
class ExchangeEnded(Resolution):
    pass


@frozen
class BrokenOff(Resolution):
    pass


# Choosing an effect


@frozen
class EffectChosen(Event):
    who: Who
    effect: Effect
    location: Location | None
    item: str | None

    def evolve(self, state: Melee) -> None:
        exchange = state.stack[-1]
        exchange.effect, exchange.location, exchange.item = self.effect, self.location, self.item


@frozen
class EffectForgone(Event):
    who: Who


@frozen
class CounterPrepared(Event):
    secret: ClassVar[bool] = True
    who: Who
    foe: Who
    effect: Effect

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].counters[self.foe] = self.effect


@frozen
class Countered(Event):
    who: Who
    foe: Who
    effect: Effect

    def evolve(self, state: Melee) -> None:
        del state.fighters[self.who].counters[self.foe]
        exchange = state.stack[-1]
        exchange.chooser, exchange.countered = self.who, True
        exchange.effect = exchange.location = exchange.item = None


# Damage


@frozen
class Located(Event):
    """With no roll, the attacker named the location."""

    who: Who
    roll: Roll | None
    location: Location


@frozen
class DamageRolled(Event):
    """`throws` has two for an impale, and the higher counts."""

    who: Who
    throws: tuple[Roll, ...]
    modifier: Roll | None
    bonus: int
    damage: int


@frozen
class Guarded(Event):
    """A parry or ward, `gap` sizes too small. One that stops all needs no damage roll."""

    who: Who
    guard: Literal["parry", "ward"]
    gap: int
    through: int


@frozen
class Wounded(Event):
    """`protection` is armour, or resistance against a spell. `sundered` is armour lost."""

    who: Who
    location: Location
    damage: int
    protection: int
    sundered: int
    wound: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.wounds[self.location] += self.wound
        fighter.armour[self.location] -= self.sundered


@frozen
class Dazed(Event):
    who: Who
    roll: Roll

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.dazed = max(fighter.dazed, self.roll.total)
        state.note_countdown(fighter, DAZE, self.roll.total)


@frozen
class LimbDisabled(Event):
    who: Who
    limb: Limb
    dropped: str | None

    def evolve(self, state: Melee) -> None:
        state.disable(state.fighters[self.who], self.limb)


@frozen
class KillingBlow(Event):
    who: Who


@frozen
class Spared(Event):
    """The victim of a Killing Blow lives, and is down."""

    who: Who

    def evolve(self, state: Melee) -> None:
        if not state.fighters[self.who].out:
            state.put_out(state.fighters[self.who], DOWN)


@frozen
class FateCheated(Spared):
    def evolve(self, state: Melee) -> None:
        Spared.evolve(self, state)
        state.fighters[self.who].fate -= 1


@frozen
class Died(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.put_out(state.fighters[self.who], DEAD)


# What effects and spells do


@frozen
class Arose(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].prone = False


@frozen
class Pushed(Event):
    who: Who
    to: Point
    metres: int

    def evolve(self, state: Melee) -> None:
        state.place(state.fighters[self.who], self.to)


@frozen
class BalanceRolled(Event):
    who: Who
    roll: Roll
    passed: bool


@frozen
class FellProne(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].prone = True


@frozen
class BleedingBegun(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].bleeding = True


@frozen
class Stunned(Event):
    who: Who
    location: Location
    turns: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.stunned[self.location] = max(fighter.stunned.get(self.location, 0), self.turns)
        state.note_countdown(fighter, self.location, self.turns)


@frozen
class Seized(Event):
    who: Who
    holder: Who
    entangled: bool

    def evolve(self, state: Melee) -> None:
        state.holds.append(Hold(self.who, self.holder, self.entangled))


@frozen
class ItemDamaged(Event):
    who: Who
    item: str
    hardness: int
    wear: int
    broken: bool

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        gear = next(gear for gear in fighter.held if gear.name == self.item)
        gear.wear += self.wear
        if self.broken:
            fighter.held.remove(gear)


@frozen
class Reloaded(Event):
    who: Who
    item: str

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].unloaded(self.item)[0].load += 1


@frozen
class Scarred(Event):
    who: Who

    def evolve(self, state: Melee) -> None:
        state.fighters[self.who].scars += 1


@frozen
class Unmoved(Event):
    """A hidden foe turns out to be too big to bash or too strong to disarm."""

    who: Who


@frozen
class Buffed(Event):
    who: Who
    damage_bonus: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.damage_bonus = max(fighter.damage_bonus, self.damage_bonus)
