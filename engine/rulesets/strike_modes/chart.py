"""The legal order of a strike-modes fight."""

from ...kernel import DONE, Chart, Edge, Event, Phase
from . import attack, clock, defence, exchange, holds, manoeuvres, movement, wielding
from . import events as e


def _to(phase: str, *events: type[Event]) -> list[Edge]:
    return [Edge(event, phase) for event in events]


_CLOSING = [
    *_to("turn-end", e.ShockRetested, e.Rallied, e.Succumbed),
    Edge(e.TurnEnded, "turn-start"),
]
_ROUND = (
    Phase(
        "setup",
        "The order of turns is fixed for the whole fight.",
        [Edge(e.TieRolled, "setup"), Edge(e.OrderSet, "round-end")],
        clock.set_order,
    ),
    Phase(
        "turn-start",
        "The next fighter's turn begins, and it renews its hold. After the last, the round ends.",
        [Edge(e.TurnStarted, "action"), Edge(e.RoundEnded, "round-end")],
        clock.start_turn,
    ),
    Phase(
        "action",
        "The fighter takes one action, unless it is held, restrained or incapacitated.",
        [
            *_to("action", e.HoldTested, e.Dropped, e.Stowed, e.Charged),
            *_to("turn-end", e.TurnLost, e.Passed, e.Moved, e.Readied, e.Fled),
            *_to("under-way", e.StoodUp, e.FlightTested),
            Edge(e.Attacked, "turn-end", opens="defence"),
        ],
        clock.offer_action,
        actions=(
            attack.Attack,
            attack.Charge,
            movement.Move,
            movement.Stand,
            wielding.Ready,
            wielding.Drop,
            holds.Release,
            movement.Flee,
            clock.Pass,
        ),
        default=lambda state, who: clock.Pass(who),
        rules=("turn.order",),
    ),
    Phase(
        "under-way",
        "One who has stood up may move on, and one who has dodged clear gets away.",
        [*_to("turn-end", e.Moved, e.Fled), *_CLOSING],
        clock.end_turn,
    ),
    Phase("turn-end", "One who began the turn in shock tests again.", _CLOSING, clock.end_turn),
    Phase(
        "round-end",
        "Between rounds: fatigue, and the round limit.",
        [Edge(e.Tired, "round-end"), Edge(e.RoundStarted, "turn-start")],
        clock.start_round,
    ),
)

_SHOCK = (e.ShockTested, e.Shocked)
_FUMBLE, _STUMBLE = (e.GripTested, e.Dropped), (e.FootingTested, e.FellProne)
_WIND_UP = [Edge(e.Blundered, "mishaps"), Edge(e.HeldOff, "held-off"), Edge(e.ExchangeEnded, DONE)]
_EXCHANGE = (
    Phase(
        "defence",
        "The target names its defence before any die is rolled.",
        [
            *_to("tests", e.BlockDeclared, e.LimbBlockDeclared, e.CounterstrikeDeclared),
            *_to("tests", e.DodgeDeclared, e.Ignored),
            Edge(e.BrokenOff, DONE),
        ],
        defence.offer_defence,
        actions=(
            defence.Block,
            defence.LimbBlock,
            defence.Counterstrike,
            defence.Dodge,
            defence.Ignore,
        ),
        default=defence.default_defence,
        rules=("defence.choice",),
    ),
    Phase(
        "tests",
        "The attacker tests, then the defender, and a tied dodge goes to the tiebreak.",
        [
            *_to("tests", e.AttackTested, e.DefenceTested, e.TiebreakRolled),
            Edge(e.Decided, "blows"),
        ],
        exchange.resolve,
    ),
    Phase(
        "blows",
        "The attacker's first. Each has its zone, side, location, impact, shock and mishap.",
        [
            Edge(e.BreakageTested, "breakage"),
            *_to("blows", e.WentWide, e.Landed, e.ImpactRolled, e.Absorbed, e.Injured),
            *_to("blows", *_SHOCK, *_FUMBLE, e.LetGo, *_STUMBLE),
            Edge(e.TrialRolled, "trial"),
            *_WIND_UP,
        ],
        exchange.wind_up,
    ),
    Phase(
        "breakage",
        "In place of a blow, a tied block has tested the item.",
        [Edge(e.Broke, "breakage"), Edge(e.ExchangeEnded, DONE)],
        exchange.wind_up,
    ),
    Phase(
        "trial",
        "A Strength Trial has settled the winner's manoeuvre.",
        [
            *_to("trial", e.Displaced, *_STUMBLE, *_SHOCK, e.Seized, e.Took),
            Edge(e.FollowUpOffered, "follow-up"),
            *_WIND_UP,
        ],
        exchange.wind_up,
    ),
    Phase(
        "follow-up",
        "After a trip by a margin of 10 or more, the tripper may hold or take.",
        [Edge(e.FollowedUp, "trial"), Edge(e.NoFollowUp, "mishaps")],
        manoeuvres.offer_follow_up,
        actions=(manoeuvres.FollowUp,),
        default=lambda state, who: manoeuvres.FollowUp(who),
        rules=("trip.follow-up",),
    ),
    Phase(
        "mishaps",
        "Critical failures bring fumbles and stumbles, the attacker's first.",
        [*_to("mishaps", *_FUMBLE, *_STUMBLE), *_WIND_UP],
        exchange.wind_up,
    ),
    Phase("held-off", "Longer reach has driven a charger back.", [Edge(e.ExchangeEnded, DONE)]),
)

CHART = Chart(*_ROUND, *_EXCHANGE, between_rounds="round-end", anywhere=[e.FellIn, e.HoldEnded])
