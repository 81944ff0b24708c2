"""first-blood: a whole ruleset for affray, small enough to read in one go."""

from collections.abc import Iterable
from typing import Annotated, Self

from attrs import Factory, define, frozen

from affray.engine import kernel as k
from affray.engine.kit.foes import foes_of, standing_foe

RULES = (
    k.Rule("turn.order", "ruling", "Each round, everyone has a turn, in joining order."),
    k.Rule("lunge.roll", "ruling", "A lunge draws blood if d20 + skill reaches 15."),
    k.Rule("retreat.once", "ruling", "Once in a fight, a target may retreat, for -10 to a lunge."),
    k.Rule("end.first-blood", "ruling", "Whoever bleeds is out. The last side left wins."),
)


@frozen(kw_only=True)
class Sheet(k.Sheet):
    skill: Annotated[int, k.About("added to a lunge", 0, 10)] = 0


@define(kw_only=True)
class Duellist(k.Fighter):
    retreats: int = 1


@define
class Exchange(k.Frame):
    attacker: str
    target: str


@define(kw_only=True)
class Duel(k.State[Duellist]):
    sheet_type = Sheet
    acted: list[str] = Factory(list)

    def enlist(self, sheet: Sheet) -> Duellist:
        return Duellist(sheet=sheet)


@frozen
class RoundStarted(k.Event):
    def evolve(self, state: Duel) -> None:
        state.round, state.acted = state.round + 1, []


@frozen
class RoundEnded(k.Event):
    pass


@frozen
class Lunged(k.Event):
    who: k.Who
    target: k.Who

    def evolve(self, state: Duel) -> None:
        state.acted.append(self.who)
        state.stack.append(Exchange(self.who, self.target))


@frozen
class Retreated(k.Event):
    who: k.Who

    def evolve(self, state: Duel) -> None:
        state.fighters[self.who].retreats -= 1


@frozen
class Settled(k.Event):
    who: k.Who
    target: k.Who
    roll: k.Roll | None
    blood: bool

    def evolve(self, state: Duel) -> None:
        if self.blood:
            state.put_out(state.fighters[self.target], k.DOWN)


def settle(play: k.Play[Duel], *more: k.Modifier) -> None:
    who, target = play.state.stack[-1].attacker, play.state.stack[-1].target
    parts = (k.Modifier("skill", play.state.fighters[who].sheet.skill, "lunge.roll"), *more)
    die = play.die(20, "lunge")
    roll = k.Roll((die,), die.face + sum(part.amount for part in parts), "high", parts, 15)
    play.emit(Settled(who, target, roll, roll.total >= 15, rules=("lunge.roll",)))


@frozen
class Lunge(k.Action):
    """Try to draw a foe's blood."""

    target: k.Who

    def check(self, state: Duel) -> None:
        standing_foe(state, state.fighters[self.by], self.target, "lunge.roll")

    def perform(self, play: k.Play[Duel]) -> None:
        play.emit(Lunged(self.by, self.target, rules=("turn.order",)))

    @classmethod
    def candidates(cls, state: Duel, who: str) -> Iterable[Self]:
        return (cls(who, foe.id) for foe in foes_of(state, state.fighters[who]))


@frozen
class Stand(k.Action):
    """Hold one's ground."""

    def perform(self, play: k.Play[Duel]) -> None:
        settle(play)


@frozen
class Retreat(k.Action):
    """Give ground."""

    def check(self, state: Duel) -> None:
        if not state.fighters[self.by].retreats:
            raise k.Refused("cornered", "there is no ground left to give", "retreat.once")

    def perform(self, play: k.Play[Duel]) -> None:
        play.emit(Retreated(self.by, rules=("retreat.once",)))
        settle(play, k.Modifier("retreat", -10, "retreat.once"))


def next_turn(play: k.Play[Duel], _: k.Frame) -> str | None:
    for fighter in play.state.fighters.values():
        if not fighter.out and fighter.id not in play.state.acted:
            return fighter.id
    return play.emit(RoundEnded(rules=("turn.order",)))


def ask_target(play: k.Play[Duel], frame: Exchange) -> str | None:
    if not any(play.state.fighters[who].out for who in (frame.attacker, frame.target)):
        return frame.target
    return play.emit(Settled(frame.attacker, frame.target, None, False, rules=("lunge.roll",)))


def start_round(play: k.Play[Duel], _: k.Frame) -> None:
    play.emit(RoundStarted(rules=("turn.order",)))


def first_lunge(state: Duel, who: str) -> Lunge:
    return next(iter(Lunge.candidates(state, who)))


TURN = [k.Edge(Lunged, "turn", opens="answer"), k.Edge(RoundEnded, "pause")]
ANSWER = [k.Edge(Retreated, "answer"), k.Edge(Settled, k.DONE)]
CHART = k.Chart(
    k.Phase("pause", "Between rounds.", [k.Edge(RoundStarted, "turn")], start_round),
    k.Phase("turn", "Someone lunges.", TURN, next_turn, (Lunge,), first_lunge),
    k.Phase("answer", "The reply.", ANSWER, ask_target, (Stand, Retreat), lambda _, w: Stand(w)),
    between_rounds="pause",
)


def tell(event: k.Event, state: Duel) -> k.Line | None:
    names = {who: fighter.name for who, fighter in state.fighters.items()}
    match event:
        case RoundStarted():
            return k.Line("round", f"Round {state.round}")
        case Lunged(who, target):
            return k.Line("act", f"{names[who]} lunges at {names[target]}")
        case Retreated(who):
            return k.Line("detail", f"{names[who]} gives ground")
        case Settled(roll=k.Roll(total=total), blood=blood):
            return k.Line("detail", f"{total} against 15: {'blood' if blood else 'a miss'}")
    return None


def scene(state: Duel) -> k.Scene:
    figures = (
        k.Figure(f.id, gauges=(k.Gauge("retreats", f.retreats, 1),))
        for f in state.fighters.values()
    )
    return k.Scene(f"round {state.round}", "1 pace", tuple(figures))


RULESET = k.Ruleset(
    id="first-blood",
    revision=1,
    based_on="no other game",
    credit="The affray authors.",
    summary="Lunge by turns until someone bleeds.",
    starter="""rules = "first-blood"
fighters = [{ id = "ada", side = "red", at = [0, 0] }, { id = "bo", side = "blue", at = [1, 0] }]
""",
    rules={"The duel": RULES},
    end_rule="end.first-blood",
    chart=CHART,
    state=Duel,
    tell=tell,
    scene=scene,
)
