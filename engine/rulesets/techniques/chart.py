"""The legal order of a techniques fight."""

from ...kernel import DONE, Chart, Edge, Phase
from . import attack, clock, concentration, counter, initiate, movement, resolution
from . import events as e

_PHASE_ENDED = Edge(e.PhaseEnded, "next-place")
_ROUND = (
    Phase(
        "prepare",
        "In joining order, those who can start a Stance are asked. Then initiative is rolled.",
        [
            Edge(e.Initiated, "prepare", opens="initiated"),
            Edge(e.Prepared, "prepare"),
            Edge(e.RoundStarted, "next-place"),
        ],
        clock.prepare,
        actions=(initiate.Initiate, clock.EndPhase),
        default=lambda state, who: clock.EndPhase(who),
        rules=("stance.prepared", "phase.moves-on"),
    ),
    Phase(
        "next-place",
        "The next place in the order comes up, or the round ends.",
        [Edge(e.PlaceReached, "phase-start"), Edge(e.RoundEnded, "round-end")],
        clock.next_place,
    ),
    Phase(
        "phase-start",
        "Durations expire, morale is tested, and AP and the Counter refill.",
        [
            Edge(e.Expired, "phase-start"),
            Edge(e.Fled, "phase-start"),
            Edge(e.Refreshed, "declare"),
            _PHASE_ENDED,
        ],
        clock.start_phase,
    ),
    Phase(
        "declare",
        "The fighter spends AP until none is left, or ends the phase.",
        [
            *(Edge(event, "declare") for event in (e.Moved, e.Fled, e.CastingPaid)),
            Edge(e.Attacked, "declare", opens="roll"),
            Edge(e.Initiated, "declare", opens="initiated"),
            Edge(e.CastingResumed, "casting"),
            _PHASE_ENDED,
        ],
        clock.next_declaration,
        actions=(
            attack.Attack,
            initiate.Initiate,
            movement.Move,
            concentration.Release,
            movement.Flee,
            clock.EndPhase,
        ),
        default=lambda state, who: clock.EndPhase(who),
        rules=("phase.action-points",),
    ),
    Phase(
        "casting",
        "A phase that starts with a casting unfinished must first continue or abandon it.",
        [
            *(Edge(event, "declare") for event in (e.CastingPaid, e.Abandoned, e.Fled)),
            Edge(e.Initiated, "declare", opens="initiated"),
            _PHASE_ENDED,
        ],
        clock.next_declaration,
        actions=(initiate.Continue, initiate.Abandon),
        default=lambda state, who: initiate.Continue(who).settled(state),
        rules=("casting.spans-phases",),
    ),
    Phase(
        "round-end",
        "The stalemate test has been made.",
        [Edge(e.RoundStarted, "next-place")],
        clock.start_round,
    ),
)

_EFFECTS = (
    e.Modified,
    e.Afflicted,
    e.Healed,
    e.Contested,
    e.DamageRolled,
    e.Hurt,
    e.WentDown,
)
_ACT = (
    Phase(
        "initiated",
        "The technique is paid for, and foes may answer it.",
        [
            Edge(e.Triggered, "initiated", opens="counter"),
            Edge(e.TookEffect, "roll"),
            Edge(e.Resolved, DONE),
        ],
        resolution.take_effect,
    ),
    Phase(
        "roll",
        "Effects on self come first. Then each target in turn may counter, and is rolled against.",
        [
            *(Edge(event, "roll") for event in (e.Sustained, *_EFFECTS, e.Skipped)),
            Edge(e.Triggered, "roll", opens="counter"),
            Edge(e.Hit, "effects"),
            Edge(e.Missed, "missed"),
            Edge(e.Resolved, DONE),
        ],
        resolution.next_roll,
    ),
    Phase(
        "effects",
        "The effects fall on a target that was hit.",
        [
            *(Edge(event, "effects") for event in (*_EFFECTS, e.CastingHeld)),
            Edge(e.Settled, "roll"),
        ],
        resolution.land,
    ),
    Phase(
        "missed",
        "A target that was missed may answer.",
        [Edge(e.Triggered, "missed", opens="counter"), Edge(e.Settled, "roll")],
        resolution.after_miss,
    ),
    Phase(
        "counter",
        "A fighter who could use a Counter is asked.",
        [Edge(e.Countered, DONE, opens="initiated"), Edge(e.Declined, DONE)],
        counter.await_answer,
        actions=(counter.Counter, counter.Decline),
        default=lambda state, who: counter.Decline(who),
        rules=("counter.triggers",),
    ),
)

CHART = Chart(
    *_ROUND,
    *_ACT,
    between_rounds="round-end",
    anywhere=[e.InitiativeRolled, e.OrderSet, e.Released, e.CastingLost],
)
