"""The state of a strike-modes fight."""

from collections.abc import Iterator, Mapping, Set
from typing import Any, ClassVar, Literal, NamedTuple

import attrs

from ...kernel import Dial, Frame, Point, Refused
from ...kit.closing import Closing
from ...kit.ground import Lying
from ...kit.on_map import OnMap
from ...kit.turn_order import TurnOrder
from . import issuing
from .body import ARMS, PARTS, UNUSABLE, WORST, ZONE_OF, Arm, Limb, Part, Zone, locations
from .fighter import FALLEN, LASTING_SHOCK, Fighter
from .gear import Manoeuvre, Use, World
from .options import Options
from .sheet import MOST_FATIGUE, SHOCKS, Carried, Injury, Sheet, Shock
from .stand_ins import seen_sheet, seen_use

Defence = Literal["block", "limb-block", "counterstrike", "dodge", "ignore"]
Mishap = Literal["fumble", "stumble"]
FLAGS = ("prone", "restrained", "surprised")


class Strike(NamedTuple):
    """An attack or a counterstrike as it was declared. No wound can take it back."""

    use: Use
    aim: Zone | None
    limb: Limb | None  # the target's, for a hold or a take


class Hold(NamedTuple):
    target: str
    limb: Limb
    item: str  # what it is made with
    arms: tuple[Part, ...]
    places: tuple[Point, Point]  # the holder's and the target's


class Throw(NamedTuple):
    """A trip so good that a hold or take may follow."""

    tripper: str
    target: str
    direction: Point
    places: tuple[Point, Point]


class Trial(NamedTuple):
    """The Strength Trial of an exchange, once it is rolled."""

    user: str
    target: str
    manoeuvre: Manoeuvre
    margin: int


@attrs.define
class Turn:
    """What the fighter whose turn it is has done in it."""

    renewal: Literal["due", "lost"] | None = None  # of its hold, until that is settled
    stood_for: int = 0  # feet of Move
    charge: tuple[str, Point] | None = None  # at whom, and from where
    flight_level: int | None = None
    retested: bool = False  # its shock re-test is made, and has had no effect yet


@attrs.define
class Exchange(Frame):
    """An attack and its answer."""

    attacker: str
    defender: str
    strike: Strike
    places: tuple[Point, Point]  # where the two stood when it was declared
    charged_from: Point | None
    zone: int  # the defender's, at that moment
    defence: Defence = "ignore"
    answer: Strike | None = None  # of a block or a counterstrike
    blocking_limb: Limb | None = None  # of a limb block
    levels: dict[str, int] = attrs.Factory(dict)  # of the tests made so far
    winner: str | None = None
    struck: tuple[str, ...] = ()  # those whose blows have landed or gone wide
    mishaps: dict[str, Mishap] = attrs.Factory(dict)  # yet to be tested, the attacker's first
    trial: Trial | None = None
    displaced: bool = False
    throw: Throw | None = None
    grab_open: bool = False  # a hold or take has been earned, and not yet made


@attrs.define(kw_only=True)
class Combat(OnMap[Fighter]):
    sheet_type = Sheet
    conditions = (*FLAGS, "stunned", "incapacitated", *FALLEN)
    felling = FALLEN
    later_conditions: ClassVar[Mapping[str, str]] = {"surprised": "turn.surprise"}
    rolls = ("attack", "defence", "block", "dodge", "counterstrike")
    opening_only = ("fatigue", "injuries", "items")

    options: Options = attrs.field(eq=False, repr=False)
    world: World = attrs.field(eq=False, repr=False)
    turns: TurnOrder = attrs.Factory(TurnOrder)
    acting: str = ""  # whose turn it is
    turn: Turn = attrs.Factory(Turn)
    retest_due: bool = False  # it began the turn in the shock state that it is in now
    yet_to_tire: list[str] = attrs.Factory(list)  # at the end of the tiring round
    closing: Closing = attrs.Factory(Closing)
    eventful_round: int = 0  # the last in which someone attacked or closed in
    rounds_closing: int = 0  # those that do not count towards the limit
    holds: dict[str, Hold] = attrs.Factory(dict)  # by holder
    ground: list[Lying[Carried]] = attrs.Factory(list)
    occupied: dict[Point, str] = attrs.field(factory=dict, eq=False, repr=False)

    def enlist(self, sheet: Sheet) -> Fighter:
        fighter = Fighter(
            sheet=sheet,
            items=[item for item in sheet.items if not item.natural],
            natural_weapons=tuple([item for item in sheet.items if item.natural]),
            injuries=list(sheet.injuries),
            fatigue=sheet.fatigue,
            shock=sheet.shock_state,
            prone=sheet.prone,
            restrained=sheet.restrained,
            surprised=sheet.surprised,
            options=self.options,
            worn=tuple([self.world.armours[name] for name in sheet.armour]),
            out=sheet.shock_state if sheet.shock_state in FALLEN else None,
        )
        fighter.refit()
        self.occupied[fighter.at] = fighter.id
        return fighter

    def names(self) -> Iterator[str]:
        yield from self.world.names()
        for fighter in self.fighters.values():
            for item in fighter.sheet.items:
                yield item.name
                yield from item.modes
        yield from self.world.armours

    def may_end(self) -> bool:
        return len(self.stack) == 1

    def fall_in(self, fighter: Fighter) -> None:
        """Gives a latecomer its place in the order, after its equals."""
        order, initiative = self.turns.order, fighter.sheet.initiative
        if fighter.id not in order:
            ahead = sum(self.fighters[who].sheet.initiative >= initiative for who in order)
            order.insert(ahead, fighter.id)

    def note_attack(self) -> None:
        self.eventful_round = self.round
        self.closing.forget()

    def note_closing(self) -> None:
        self.eventful_round = self.round
        self.rounds_closing += 1

    # The map

    def put_out(self, fighter: Fighter, why: str) -> None:
        OnMap.put_out(self, fighter, why)
        self.closing.forget()
        if not fighter.on_the_map:
            del self.occupied[fighter.at]

    def readmit(self, fighter: Fighter, at: Point) -> None:
        OnMap.readmit(self, fighter, at)
        self.occupied[at] = fighter.id
        if not fighter.out:
            self.fall_in(fighter)  # it may have yielded before the order was set

    def place(self, fighter: Fighter, at: Point) -> None:
        self.occupied[at] = self.occupied.pop(fighter.at)
        fighter.at = at

    def is_free(self, at: Point, who: str) -> bool:
        return self.occupied.get(at, who) == who

    def check_place(self, at: Point, who: str) -> None:
        OnMap.check_place(self, at, who)
        if not self.is_free(at, who):
            reason = f"{self.fighters[self.occupied[at]].name} is already at {list(at)}"
            raise Refused("occupied", reason, "move.path", "move.occupied")

    # Bodies and what they hold

    def drop(self, fighter: Fighter, arm: Part) -> None:
        self.ground.append(Lying(fighter.lose(arm), fighter.at))

    def let_go(self, fighter: Fighter, arm: Arm) -> None:
        if item := fighter.item_in(arm):
            if others := tuple(other for other in item.arms if other != arm):
                fighter.regrip(item, others)
            else:
                self.drop(fighter, arm)

    def set_shock(self, fighter: Fighter, shock: Shock) -> None:
        fighter.shock = shock
        fighter.prone = fighter.prone or shock not in ("none", "stunned")
        if fighter.id == self.acting:
            self.retest_due = False
        if shock in FALLEN:
            self.put_out(fighter, shock)
        elif fighter.out:
            self.bring_back(fighter)
            self.fall_in(fighter)

    def succumb(self, fighter: Fighter) -> None:
        fighter.lasting = True
        self.put_out(fighter, LASTING_SHOCK)

    def set_hold(self, holder: Fighter, target: Fighter, hold: Hold | None) -> None:
        if hold:
            self.holds[holder.id] = hold
        else:
            del self.holds[holder.id]
        holder.holding = hold.arms if hold else ()
        target.held = tuple(h.limb for h in self.holds.values() if h.target == target.id)
        holder.refit()
        target.refit()

    def check_idle(self, fighter: Fighter, action: Any) -> None:
        if fighter.out or action.do in ("yield", "follow-up"):
            return
        name, bound = fighter.name, "restrained" if fighter.restrained else fighter.shock
        if action.do in ("block", "limb-block", "counterstrike", "dodge"):
            if self.must_ignore(fighter):
                reason = f"{name} is {bound}, and can only ignore an attack"
                raise Refused("cannot-defend", reason, "defence.ignore-only")
        elif action.do != "ignore" and fighter.disabled:
            rule = "turn.lost" if fighter.restrained else "shock.worsens"
            raise Refused("cannot-act", f"{name} is {bound}, and takes no action", rule)
        elif action.do != "ignore" and fighter.surprised:
            raise Refused("cannot-act", f"{name} is surprised, and loses a turn", "turn.surprise")

    def must_ignore(self, fighter: Fighter) -> bool:
        return fighter.disabled or (fighter.shock == "stunned" and not self.options.stunned_defends)

    def veil(self, hidden: Set[str]) -> None:
        occupied = dict(self.occupied)  # `enlist` would put back one who has left
        for who in hidden:
            real = self.fighters[who]
            fighter = self.stand_in(who, seen_sheet(self.world, real))
            fighter.held, fighter.holding = real.held, real.holding
            fighter.refit()
        self.occupied = occupied
        if self.acting in hidden:
            self.turn.stood_for, self.turn.flight_level = 0, None
        for exchange in self.stack[1:]:
            if not hidden.isdisjoint((exchange.attacker, exchange.defender)):
                self._veil_exchange(exchange, hidden)

    def _veil_exchange(self, exchange: Exchange, hidden: Set[str]) -> None:
        def seen(who: str, strike: Strike) -> Strike:
            if who not in hidden:
                return strike
            return Strike(seen_use(self.world, self.fighters[who], strike.use), None, None)

        exchange.strike = seen(exchange.attacker, exchange.strike)
        exchange.answer = exchange.answer and seen(exchange.defender, exchange.answer)
        if exchange.defender in hidden:
            exchange.zone = self.fighters[exchange.defender].zone
        exchange.levels = {who: it for who, it in exchange.levels.items() if who not in hidden}
        exchange.mishaps = {who: it for who, it in exchange.mishaps.items() if who not in hidden}
        exchange.trial = exchange.trial and exchange.trial._replace(margin=0)

    # The referee

    def dials(self, fighter: Fighter) -> Mapping[str, Dial]:
        hurt = {f"injury.{part}": Dial(fighter.level((part,)), 0, WORST) for part in PARTS}
        items = {number.name: dial for number, dial in issuing.item_numbers(fighter).items()}
        fatigue = Dial(fighter.fatigue, 0, max(MOST_FATIGUE, fighter.fatigue))
        return {"fatigue": fatigue, **hurt, **items}

    def set_dial(self, fighter: Fighter, name: str, value: int) -> None:
        if name == "fatigue":
            fighter.fatigue = value
        elif number := next((n for n in issuing.item_numbers(fighter) if n.name == name), None):
            issuing.set_item_number(fighter, number, value)
            if exchange := self._attack_by(fighter):  # it is tested with the new number
                old = exchange.strike.use
                use = fighter.use(old.item, old.name, old.limbs) or old
                exchange.strike = exchange.strike._replace(use=use)
        else:
            self._set_injury(fighter, next(p for p in PARTS if name == f"injury.{p}"), value)

    def _attack_by(self, fighter: Fighter) -> Exchange | None:
        """The one that it has declared, if that is still waiting for its answer."""
        frame = self.stack[-1]
        return frame if frame.phase == "defence" and frame.attacker == fighter.id else None

    def _set_injury(self, fighter: Fighter, part: Part, value: int) -> None:
        """The dial is the part's worst injury, which stays where it was."""
        worst = fighter.level((part,))
        old = [
            hurt.location for hurt in fighter.injuries if (hurt.part, hurt.level) == (part, worst)
        ]
        lighter = min(worst, value)
        fighter.injuries = [h for h in fighter.injuries if h.part != part or h.level < lighter]
        if value:
            fighter.injuries.append(Injury(part, (*old, *locations(ZONE_OF[part]))[0], value))
        fighter.refit()
        for arm in ARMS:
            if arm == part and value >= UNUSABLE:
                self.let_go(fighter, arm)

    def change_sheet(self, fighter: Fighter, sheet: Sheet) -> None:
        was, fighter.sheet = fighter.sheet, sheet
        fighter.worn = tuple([self.world.armours[name] for name in sheet.armour])
        fighter.refit()
        if sheet.initiative != was.initiative and fighter.id in self.turns.order:
            self.turns.order.remove(fighter.id)
            self.fall_in(fighter)

    def _is_armour(self, name: str) -> bool:
        return issuing.is_armour(self.world, self.fighters.values(), name)

    def _new_item(self, name: str) -> Carried:
        return issuing.new_item(self.world, self.fighters.values(), name)

    def check_give(self, fighter: Fighter, item: str) -> None:
        if not self._is_armour(item):
            self._new_item(item)
            fighter.need_hands()
            issuing.need_room(fighter)
        elif item in fighter.sheet.armour:
            raise Refused("no-change", f"{fighter.name} already wears the {item}", "engine.referee")

    def give_item(self, fighter: Fighter, item: str) -> None:
        if self._is_armour(item):
            armour = (*fighter.sheet.armour, item)
            self.change_sheet(fighter, attrs.evolve(fighter.sheet, armour=armour))
        else:
            exchange = self._attack_by(fighter)
            busy = exchange.strike.use.limbs if exchange else ()
            issuing.hand_over(fighter, self._new_item(item), busy)

    def check_take(self, fighter: Fighter, item: str) -> None:
        issuing.owned(fighter, item)

    def take_item(self, fighter: Fighter, item: str) -> None:
        if carried := issuing.owned(fighter, item):
            fighter.items.remove(carried)
            fighter.refit()
        else:
            armour = list(fighter.sheet.armour)
            armour.remove(item)
            self.change_sheet(fighter, attrs.evolve(fighter.sheet, armour=tuple(armour)))

    def check_put(self, item: str, at: Point) -> None:
        if self._is_armour(item):
            reason = f"nobody can put on the {item} during a fight; `give` it to a fighter"
            raise Refused("not-wielded", reason, "engine.referee")
        self._new_item(item)
        OnMap.check_place(self, at, "")

    def put_item(self, item: str, at: Point) -> None:
        self.ground.append(Lying(self._new_item(item), at))

    def has_condition(self, fighter: Fighter, name: str) -> bool:
        return getattr(fighter, name) if name in FLAGS else name == (fighter.out or fighter.shock)

    def set_condition(self, fighter: Fighter, name: str, on: bool) -> None:
        if name in FLAGS:
            setattr(fighter, name, on)
            return
        fighter.lasting = False
        if not on:
            self.set_shock(fighter, "none")
        elif name == LASTING_SHOCK:
            self.set_shock(fighter, "incapacitated")
            self.succumb(fighter)
        else:
            self.set_shock(fighter, SHOCKS[SHOCKS.index(name)])

    def carried_over(self, fighter: Fighter) -> Sheet | None:
        """Injuries, fatigue and items stay. Of the shock states, only lasting shock does."""
        if fighter.shock == "dead":
            return None
        return attrs.evolve(
            fighter.sheet,
            fatigue=min(fighter.fatigue, MOST_FATIGUE),
            items=(*fighter.items, *fighter.natural_weapons),
            hands=fighter.sheet.has_hands if fighter.natural_weapons else fighter.sheet.hands,
            injuries=tuple(fighter.injuries),
            shock_state="incapacitated" if fighter.lasting else "none",
            prone=fighter.lasting,
            restrained=False,
            surprised=False,
        )
