"""The legal order of a prowess fight."""

from ...kernel import DONE, Chart, Edge, Event, Phase
from . import balance, clock, defence, holds, movement, outcome, push, riposte, sunder, techniques
from . import events as e
from . import sunder_events as se


def _staying(phase: str, *events: type[Event]) -> list[Edge]:
    return [Edge(event, phase) for event in events]


def _paying_and_checking(phase: str) -> list[Edge]:
    """What may come before a roll with an item."""
    return [
        *_staying(phase, e.Paid, se.HoldTested, e.Strained, se.CheckRolled, se.HoldStood),
        Edge(se.ChoiceOpened, phase, opens="sunder-choice"),
        Edge(e.BrokenOff, DONE),
    ]


_SECOND = (
    Phase(
        "initiative",
        "Everyone rolls initiative, once for the whole fight.",
        [Edge(e.SecondStarted, "turn")],
        clock.open_fight,
    ),
    Phase(
        "turn",
        "AP have refilled. Whoever has most takes one action, until nobody is due.",
        [
            *_staying("turn", e.Moved, e.Recovered, e.PickedUp, e.Paid, e.Passed),
            Edge(e.Attacked, "turn", opens="attack-roll"),
            Edge(e.SecondEnded, "second-end"),
        ],
        clock.next_turn,
        actions=(
            techniques.Attack,
            techniques.Trip,
            sunder.Sunder,
            techniques.ShieldStrike,
            push.ShieldPush,
            push.ContinuePush,
            movement.Move,
            balance.Recover,
            movement.PickUp,
            clock.Pass,
        ),
        default=lambda state, who: clock.Pass(who),
        rules=(clock.ON_TURN,),
    ),
    Phase(
        "second-end",
        "The second is over, and the next follows unless time is up.",
        [Edge(e.SecondStarted, "turn")],
        clock.start_second,
    ),
)

_EXCHANGE = (
    Phase(
        "attack-roll",
        "The attacker pays, makes a check if the item is held, and rolls.",
        [
            *_paying_and_checking("attack-roll"),
            Edge(e.Followed, "attack-roll"),
            Edge(e.AttackRolled, "defence"),
            Edge(e.TechniqueLost, DONE),
        ],
        techniques.roll_attack,
    ),
    Phase(
        "defence",
        "The target, who knows the attack's total, chooses a defence if it can pay for any.",
        [Edge(e.Defended, "defence-roll"), Edge(e.Undefended, "outcome"), Edge(e.BrokenOff, DONE)],
        defence.offer_defence,
        actions=(
            defence.Dodge,
            defence.WeaponBlock,
            defence.Parry,
            defence.ShieldBlock,
            defence.NoDefence,
        ),
        default=defence.default_defence,
        rules=("defence.choice",),
    ),
    Phase(
        "defence-roll",
        "The defender pays, makes a check if the item is held, and rolls.",
        [
            *_paying_and_checking("defence-roll"),
            Edge(e.DefenceRolled, "outcome"),
            Edge(e.Undefended, "outcome"),
        ],
        defence.roll_defence,
    ),
    Phase(
        "outcome",
        "The totals are compared, and a shield block rolls its d30.",
        [
            Edge(e.Foiled, DONE),
            Edge(e.Drained, "riposte"),
            Edge(e.WeaponBlocked, "hit-chart"),
            Edge(e.ShieldBlocked, "hit-chart"),
            Edge(e.Landed, "damage"),
            Edge(se.Sundered, "sundered"),
            Edge(e.BrokenOff, DONE),
        ],
        outcome.resolve,
    ),
    Phase("hit-chart", "A blocked blow still finds its place.", [Edge(e.Landed, "damage")]),
    Phase(
        "damage",
        "The damage Event is rolled, and block, shield and armour take their share.",
        [Edge(e.DamageRolled, "damage"), Edge(e.Wounded, "balance")],
    ),
    Phase(
        "balance",
        "The target may go down, or roll Balance and be knocked back or over.",
        [
            *_staying("balance", e.WentDown, e.BalanceRolled, e.Unbalanced, e.KnockedBack, e.Fell),
            Edge(e.ExchangeEnded, DONE),
        ],
    ),
    Phase(
        "sundered",
        "A sunder takes hold of an item, or may break armour.",
        [
            *_staying("sundered", se.HoldTaken, se.ArmourBroken),
            Edge(se.ChoiceOpened, DONE, opens="sunder-choice"),
            Edge(e.ExchangeEnded, DONE),
        ],
    ),
    Phase(
        "sunder-choice",
        "A sunderer with a strong enough hold decides what becomes of the item.",
        [
            Edge(kind, DONE)
            for kind in (se.HoldKept, se.ItemRemoved, se.ItemDisabled, se.ChoiceLapsed)
        ],
        holds.offer_choice,
        actions=(holds.KeepHold, holds.RemoveItem, holds.DisableItem),
        default=lambda state, who: holds.KeepHold(who),
        rules=("sunder.remove",),
    ),
    Phase(
        "riposte",
        "Whoever won a parry may strike back.",
        [Edge(e.Attacked, DONE, opens="attack-roll"), Edge(e.NoRiposte, DONE)],
        riposte.offer_riposte,
        actions=(riposte.Riposte, riposte.Decline),
        default=lambda state, who: riposte.Decline(who),
        rules=("parry.riposte",),
    ),
)

CHART = Chart(
    *_SECOND, *_EXCHANGE, between_rounds="second-end", anywhere=[e.InitiativeRolled, se.HoldEnded]
)
