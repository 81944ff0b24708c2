"""The legal order of a ten-zones fight."""

from ...kernel import DONE, Chart, Edge, Phase
from . import attack, bump, clock, combined, damage, free_attack, movement, parry, weapons
from . import events as e

_ROUND = (
    Phase(
        "setup",
        "The fighters are placed.",
        [Edge(e.RoundStarted, "round-start")],
        clock.start_round,
    ),
    Phase(
        "round-start",
        "Actions have refilled, and initiative is rolled.",
        [Edge(e.InitiativeRolled, "round-start"), Edge(e.OrderSet, "second-end")],
        clock.roll_initiative,
    ),
    Phase(
        "turn",
        "Each fighter whose second is unspent declares, in initiative order.",
        [
            *(
                Edge(event, "turn")
                for event in (e.Waited, e.Stepped, e.Drew, e.Dropped, e.PickedUp)
            ),
            Edge(e.ActionSpent, "turn"),
            Edge(e.Attacked, "turn", opens="attack-roll"),
            Edge(e.MoveDeclared, "turn", opens="moving"),
            Edge(e.StowBegun, "turn", opens="moving"),
            Edge(e.FlightBegun, "turn", opens="moving"),
            Edge(e.SecondEnded, "second-end"),
        ],
        clock.next_turn,
        actions=(
            attack.Attack,
            combined.MoveAttack,
            movement.Move,
            movement.Sprint,
            movement.Step,
            weapons.Draw,
            weapons.PickUp,
            weapons.Stow,
            weapons.Drop,
            weapons.ChangeWeapon,
            movement.Flee,
            clock.Wait,
        ),
        default=lambda state, who: clock.Wait(who),
        rules=("round.ten-seconds",),
    ),
    Phase(
        "second-end",
        "Between seconds: surprise counts down, and the next second or the round's end follows.",
        [
            Edge(e.SurpriseFaded, "second-end"),
            Edge(e.SecondStarted, "turn"),
            Edge(e.RoundEnded, "round-end"),
        ],
        clock.next_second,
    ),
    Phase(
        "round-end",
        "The stalemate test has been made.",
        [Edge(e.RoundStarted, "round-start")],
        clock.start_round,
    ),
)

_BROKEN_OFF = Edge(e.BrokenOff, "settled")
_BLOW = (
    Phase(
        "attack-roll",
        "One roll gives the hit and the zone.",
        [
            Edge(e.ActionSpent, "attack-roll"),
            Edge(e.Hit, "attacker-bump"),
            Edge(e.Missed, "settled"),
        ],
        attack.roll_attack,
    ),
    Phase(
        "attacker-bump",
        "The attacker may shift the zone.",
        [Edge(e.Bumped, "parry"), Edge(e.NoBump, "parry"), _BROKEN_OFF],
        bump.offer_attackers_bump,
        actions=(bump.Bump,),
        default=lambda state, who: bump.Bump(who),
        rules=("attack.sequence",),
    ),
    Phase(
        "parry",
        "The defender, who knows the roll and the zone, may parry.",
        [Edge(e.ParryDeclared, "parry-roll"), Edge(e.NoParry, "defender-bump"), _BROKEN_OFF],
        parry.offer_parry,
        actions=(parry.Parry, combined.MoveParry, parry.Decline),
        default=lambda state, who: parry.Parry(who),
        rules=("attack.sequence",),
    ),
    Phase(
        "parry-roll",
        "The parry is paid for and rolled.",
        [
            Edge(e.ActionSpent, "parry-roll"),
            Edge(e.Parried, "settled"),
            Edge(e.ParryFailed, "defender-bump"),
        ],
    ),
    Phase(
        "defender-bump",
        "The defender may shift the zone.",
        [Edge(e.Bumped, "damage"), Edge(e.NoBump, "damage"), _BROKEN_OFF],
        bump.offer_defenders_bump,
        actions=(bump.Bump,),
        default=lambda state, who: bump.Bump(who),
        rules=("attack.sequence",),
    ),
    Phase(
        "damage",
        "The weapon's dice and the Strength bonus are rolled.",
        [Edge(e.DamageRolled, "armour"), Edge(e.CriticalDealt, "armour")],
        damage.deal_damage,
    ),
    Phase("armour", "Armour and shield take their share.", [Edge(e.Wounded, "harm-checks")]),
    Phase(
        "harm-checks",
        "A zone may be ruined, and the defender may go down.",
        [
            *(Edge(event, "harm-checks") for event in (e.ZoneRuined, e.HarmChecked, e.Dropped)),
            Edge(e.WentDown, "settled"),
            Edge(e.MoveDeclared, "settled", opens="moving"),
            Edge(e.BlowEnded, DONE),
        ],
        combined.settle_blow,
    ),
    Phase(
        "settled",
        "The blow is over, but for a falling weapon or the move of a `move-parry`.",
        [
            Edge(e.Dropped, "settled"),
            Edge(e.MoveDeclared, "settled", opens="moving"),
            Edge(e.BlowEnded, DONE),
        ],
        combined.settle_blow,
    ),
)

_MOVE = (
    Phase(
        "moving",
        "A move, a stow or a flight goes on until it provokes someone.",
        [
            *(Edge(event, "moving") for event in (e.ActionSpent, e.Tumbled, e.Moved)),
            Edge(e.Provoked, "free-attack"),
            Edge(e.Attacked, "arrived", opens="attack-roll"),
            *(Edge(event, DONE) for event in (e.MoveEnded, e.Thwarted, e.Stowed, e.Fled)),
        ],
        free_attack.carry_on,
    ),
    Phase(
        "free-attack",
        "A provoked foe may strike.",
        [Edge(e.Attacked, "moving", opens="attack-roll"), Edge(e.NoFreeAttack, "moving")],
        free_attack.offer_free_attack,
        actions=(free_attack.FreeAttack, parry.Decline),
        default=lambda state, who: free_attack.FreeAttack(who),
        rules=("free-attack.timing",),
    ),
    Phase(
        "arrived",
        "The blow of a `move-attack` is over.",
        [Edge(e.MoveEnded, DONE)],
        free_attack.end_move,
    ),
)

CHART = Chart(*_ROUND, *_BLOW, *_MOVE, between_rounds="round-end", anywhere=[e.SentLast])
