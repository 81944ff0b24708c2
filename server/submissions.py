"""A seat's command: whose it is, whether it was seen before, and whether it is still in time."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from ..engine import Refused
from ..engine.internal import HOST, REFEREE, AnyCommand, Dice, Start
from ..engine.kernel import Action, spelling
from ..events import Command, Commit
from ..events.proof.receipts import Receipt
from ..projections import SPECTATOR
from .errors import Forbidden, Stale
from .hosted import REQUEST_ID_BYTES, Hosted
from .seating import Player, Seat, Token
from .signatures import Checked, Signed, need_latest
from .types import AnswerData, EventData

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


class Submission(NamedTuple):
    fight: str
    seat: Seat | Token
    command: AnyCommand | Signed
    command_id: str | None = None
    expected_commits: int | None = None


class Answer(NamedTuple):
    """`commits` is the number of the command's own commit. `events` are as its seat sees them."""

    commits: int
    events: list[EventData]
    receipt: Receipt

    def to_plain(self) -> AnswerData:
        return {"commits": self.commits, "events": self.events, "receipt": self.receipt.to_plain()}


def play_submission(hosted: Hosted, seat: Seat, submission: Submission, now: int) -> Commit:
    """Drafts the command's commit and the bots' replies, or finds the one that it made before."""
    command, signature = submission.command, None
    if isinstance(command, Signed):
        command, signature = command
    table = _as_table(hosted, seat, command)
    try:
        by = _author(hosted, seat, table)
        request = _request(seat, submission.command_id, table)
        if request and (earlier := hosted.earlier_commit(request)):
            if earlier[1] != request:
                reason = "this seat has used that `command_id` for another command"
                raise Refused("command-id-reused", reason)
            return earlier[0]
        action, dice = _read(hosted, seat, by, table, submission.expected_commits)
        if signature is not None:
            need_latest(hosted, submission.expected_commits)
        commit = hosted.play(action, now, dice, request, signature=signature)
    except Refused as refusal:
        refusal.choices = _own_choices(hosted, seat)
        raise
    hosted.play_bots(now)
    return commit


def check_command(
    hosted: Hosted, seat: Seat, command: AnyCommand, expected_commits: int | None
) -> Checked:
    """What the seat must sign for that command. It refuses as `play_submission` would."""
    fight, table = hosted.fight, _as_table(hosted, seat, command)
    try:
        by = _author(hosted, seat, table)
        action = fight.check(_read(hosted, seat, by, table, expected_commits)[0])
    except Refused as refusal:
        refusal.choices = _own_choices(hosted, seat)
        raise
    return Checked(fight.as_logged(action), len(fight.commits), fight.head)


def _as_table(hosted: Hosted, seat: Seat, command: AnyCommand) -> Mapping[str, Any]:
    if isinstance(command, str):
        return {"by": _speaker(hosted, seat), "words": command}
    return command.as_dict() if isinstance(command, Command) else command


def _own_choices(hosted: Hosted, seat: Seat) -> tuple[Action, ...]:
    plays = hosted.seating.played_by(seat)
    own = (p for p in hosted.prompts if seat in (REFEREE, HOST) or p.who in plays)
    return tuple(choice for prompt in own for choice in prompt.choices)


def _speaker(hosted: Hosted, seat: Seat) -> str | None:
    """Whose a line of words is, if it names nobody."""
    if not isinstance(seat, Player):
        return REFEREE if seat == HOST else seat
    own = hosted.seating.played_by(seat)
    return next((who for who in hosted.seating.asked if who in own), own[0] if own else "")


def _author(hosted: Hosted, seat: Seat, table: object) -> str:
    if seat is SPECTATOR:
        raise Forbidden("not-your-fighter", "a spectator gives no commands")
    by = None
    if isinstance(table, Mapping):
        by = table["by"] if "by" in table else table.get(spelling("by", map(str, table)))
    if type(by) not in (str, int):
        raise Refused("malformed", "a command is a table with `by` and `do`", "engine.prompt")
    plays, fighters = hosted.seating.played_by(seat), hosted.fight.state.fighters
    if type(by) is str and by in plays:
        return by
    roles = {HOST: [HOST, REFEREE], REFEREE: [REFEREE]}.get(seat, []) if type(seat) is str else []
    own = [*roles, *plays]
    if author := spelling(str(by), own):
        return author
    names = {fighters[who].name: who for who in plays if who in fighters}
    if name := spelling(str(by), names):
        return names[name]
    reason = f"this seat acts only as {', '.join(map(repr, own[:20]))}"
    raise Forbidden("not-your-fighter", reason if own else "this seat plays no fighter")


def _request(seat: Seat, command_id: str | None, table: object) -> bytes | None:
    if command_id is None:
        return None
    sender: object = seat
    if isinstance(seat, Player):
        sender = [seat.label]
        if isinstance(table, Mapping) and "words" in table:  # a retry finds another fighter asked
            table = {**table, "by": None}
    try:
        parts = _canonical([sender, command_id]), _canonical(table)
    except (TypeError, ValueError, RecursionError):
        raise Refused("malformed", "a command must be plain data", "engine.prompt") from None
    return b"".join([sha256(part.encode()).digest()[:REQUEST_ID_BYTES] for part in parts])


def _check_in_time(hosted: Hosted, by: str, expected: int | None) -> None:
    commits = len(hosted.fight.commits)
    if expected is None or expected == commits:
        return
    asked = hosted.seating.asked.get(by)
    if expected > commits:
        reason = "this page is ahead of the fight; load it again"
    elif by in (HOST, REFEREE):
        reason = "the fight has moved on since you looked, so nothing was done"
    elif not asked or asked[0] > expected:
        reason = "that question has closed or changed since you saw it, so nothing was done"
    else:
        return
    raise Stale("stale", reason, commits)


def _read(
    hosted: Hosted, seat: Seat, by: str, table: Mapping[str, Any], expected: int | None
) -> tuple[Action, Dice | None]:
    _check_in_time(hosted, by, expected)
    action, dice = hosted.fight.read(table)
    if action.by != by:  # a line of words has named its own fighter
        _check_in_time(hosted, _author(hosted, seat, {"by": action.by}), expected)
    if isinstance(action, Start):  # it could drop a seat's pledge, or make one up
        raise Refused("not-allowed", "a hosted fight has a `start` of its own", "engine.entropy")
    if dice and seat not in (HOST, REFEREE) and not hosted.seating.seat_dice:
        raise Refused("dice-not-allowed", "this fight's seats cannot type dice in", "engine.dice")
    if seat not in (HOST, REFEREE) and hosted.fight.without_secrets.now():
        hosted.fight.check(action, blind=True)
    return action, [die.to_plain() for die in dice or ()] or None
