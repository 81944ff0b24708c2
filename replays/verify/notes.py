"""The checks against a player's file and a witness's record. docs/protocol.md lists them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...engine import Fight
from ...engine.internal import events as e
from ...engine.kit.wording import counted
from ...events import BadInput, BadLog, Log
from ...events.event import HASH_BYTES
from ...events.proof import signing
from ...events.proof.keys import is_signed
from ...events.proof.notes import Note
from .account import Account
from .examination import Examined
from .refusals import wrongly_refused
from .report import Finding, failed

Data = Mapping[str, Any]


class Testimony(NamedTuple):
    """What the notes vouch for, and what they leave in doubt."""

    seats: Sequence[str] = ()  # those whose key in the log is one that a player kept
    witnesses: Sequence[str] = ()  # the keys of those that answered for every die
    reach: Sequence[int] = ()  # the last commit that each witness's record holds
    signed_twice: Sequence[tuple[int, str]] = ()  # the commit whose hash it was, and the seat
    orders_left_out: Sequence[tuple[int, str]] = ()  # where a bot or an order went on regardless
    refused: Sequence[tuple[int, str]] = ()  # where a seat signed another in place of a legal move
    claimed: Sequence[str] = ()  # the seats that a player's file speaks for, with a key or without
    strange_keys: Sequence[str] = ()  # those of them that the log shows under another key
    absent_witnesses: Sequence[str] = ()  # the keys in records that the log does not list


def examine_notes(
    log: Log, notes: Sequence[Note], found: Examined, receipts: Finding
) -> tuple[Finding, Testimony]:
    """Adds to what the host's receipts showed. The notes may span many fights."""
    if not notes or receipts.verdict == "failed":
        return receipts, Testimony()
    own: dict[str, list[Data]] = defaultdict(list)
    for note in notes:
        if note.fight == log.header.id:
            own[note.kept].append(note.data)
    if not own and receipts.verdict != "ok":
        why = f"they are for another fight, {notes[0].fight}, and this log is {log.header.id}"
        return Finding("failed", why, 0), Testimony()
    if not own:
        return receipts, Testimony()
    if found.broken and not log.torn:
        return Finding("unchecked", "the log's own chain is broken"), Testimony()
    account = found.account
    try:
        for note_data in sorted([*own["command"], *own["order"], *own["shown"]], key=_commit):
            _check_hash(log, note_data)
        logged = [(key["seat"], _check_key(log, account, key)) for key in own["key"]]
        commits = list(log.plain_commits()) if own["command"] or own["shown"] else []
        _check_chosen_once(commits, own["command"])
        _check_shown(log, commits, own["shown"], found)
        reach = [_check_witness(log, account, record) for record in own["witness"]]
    except BadLog as error:
        return failed(error), Testimony()
    signers = account.signatures.signers
    players = {note["seat"] for kept in own if kept != "witness" for note in own[kept]}
    seats = {seat for seat, is_logged in logged if is_logged}
    strange = {*(players - seats), *(seat for seat, is_logged in logged if not is_logged)}
    testimony = Testimony(
        sorted(seats),
        sorted({r["key"] for r in own["witness"] if _answered_throughout(account, r)}),
        [n for n in reach if n],
        _signed_twice(own["command"]),
        _orders_left_out(account, own["order"]),
        wrongly_refused(log, own["refused"]),
        sorted(players),
        sorted(strange & signers.keys.keys()),
        sorted({r["key"] for r in own["witness"]} - {w.key for w in signers.witnesses}),
    )
    parts = [receipts.why] if receipts.verdict == "ok" else []
    if players:
        parts.append(f"the log agrees with what was kept for {counted(len(players), 'seat')}")
    if records := len({record["key"] for record in own["witness"]}):
        parts.append(
            f"the log agrees with the record of {counted(records, 'witness', 'witnesses')}"
        )
    return Finding("ok", "; ".join(parts)), testimony


def _commit(note: Data) -> int:
    return int(note["n"])


def _hash_at(log: Log, n: int) -> str | None:
    return log.records[n][-HASH_BYTES:].hex() if n < len(log.records) else None


def _check_hash(log: Log, note: Data) -> None:
    if _hash_at(log, note["n"]) != note["hash"]:
        cause = f"the player's file says that {note['seat']:.100} was shown"
        raise BadLog(note["n"], f"{cause} a commit here that this log does not hold")


def _check_key(log: Log, account: Account, note: Data) -> bool:
    """Whether the log has registered the key. It must have, if it goes on."""
    seat, key, since = note["seat"], note["key"], note["n"]
    name, signatures = account.name(seat[:100]), account.signatures
    at = [new.commit for new in signatures.registered if (new.who, new.key) == (seat, key)]
    if since + 1 < len(log.records) and not (at and at[0] <= since + 1):
        raise BadLog(since + 1, f"it lacks the key that the player's file has for {name}")
    for given in signatures.unsigned:
        forged = not given.via or given.verb == "yield"  # no bot or default gives up
        if forged and given.commit > since and (given.who, given.key) == (seat, key):
            cause = f"the player's file says that {name} signs, and this `{given.verb}` is unsigned"
            raise BadLog(given.commit, cause)
    return bool(at)


def _check_chosen_once(commits: Sequence[Data], notes: Sequence[Data]) -> None:
    """A client signs again when told that it came too late, so a host could get two for one."""
    last: dict[str, int] = {}  # each seat's last command so far
    retracted, by_place = 0, defaultdict(list)
    for note in notes:
        by_place[note["n"] + 1].append(note)
    for commit in commits:
        n, command, extras = commit["n"], commit["command"], commit.get("extras", {})
        chosen = [note["asked"] for note in by_place[n] if note["command"] == command]
        if (
            chosen
            and "signature" in extras
            and max(chosen) < max(last.get(command["by"], 0), retracted)
        ):
            cause = f"the player's file says that this was chosen after commit {max(chosen)}"
            raise BadLog(n, f"{cause}, for a prompt that has since been answered or retracted")
        last[command["by"]] = n
        retracted = n if command["do"] == "retract" else retracted


def _check_shown(log: Log, commits: Sequence[Data], notes: Sequence[Data], found: Examined) -> None:
    if not notes:
        return
    from ...projections import View  # only a player's file needs it

    logged: list[Sequence[Data]] = [(), *(commit["events"] for commit in commits)]
    fight, views = None, dict[str, View | None]()
    # A fighter who joins again after a retraction may change sides, and so what a seat may see.
    joined = [
        str(v["data"].get("who")) for its in logged for v in its if v["kind"] == e.Joined.kind
    ]
    if found.legality.verdict == "ok" and len(joined) == len(set(joined)):
        fight = Fight.from_log(log)
    for note in sorted(notes, key=_commit):
        n, seat, shown = note["n"], note["seat"], note["events"]
        told = f"the player's file says that {found.account.name(seat[:100])} was shown"
        if len(shown) != len(logged[n]) or not all(map(_is_true, shown, logged[n])):
            raise BadLog(n, f"{told} other events than this log has")
        if fight and seat not in views:
            views[seat] = None
            with suppress(BadInput):  # a seat that the fight does not have
                views[seat] = View(fight, seat)
        if fight and n and (view := views[seat]):
            for given, due in zip(shown, view.commit(fight.commits[n - 1])["events"], strict=True):
                if _detail(given) < _detail(due):
                    raise BadLog(n, f"{told} less of event {due['seq']} than it had a right to see")


def _detail(event: Data) -> int:
    """0 for an event that is hidden, 1 for one that is veiled, and 2 for a whole one."""
    return 0 if "kind" not in event else 1 if event.get("veiled") else 2


def _is_true(shown: Data, logged: Data) -> bool:
    if not _detail(shown):
        return shown == {"seq": logged["seq"]}
    data = shown.get("data")
    if (shown.get("seq"), shown["kind"]) != (logged["seq"], logged["kind"]):
        return False
    if _detail(shown) == 1 and isinstance(data, dict):
        return all(_same(data[name], logged["data"][name]) for name in data.keys() & logged["data"])
    return _same(data, logged["data"]) and shown.get("rules") == logged["rules"]


def _same(shown: object, logged: object) -> bool:
    """A host also shows the fields that an event has gained since the log's tables were written."""
    if isinstance(shown, dict) and isinstance(logged, dict):
        return all(name in shown and _same(shown[name], logged[name]) for name in logged)
    if isinstance(shown, list) and isinstance(logged, list):
        return len(shown) == len(logged) and all(map(_same, shown, logged))
    return type(shown) is type(logged) and shown == logged


def _signed_twice(notes: Sequence[Data]) -> list[tuple[int, str]]:
    first: dict[tuple[int, str], Data] = {}
    places = (((note["n"], note["seat"]), note["command"]) for note in notes)
    return sorted({at for at, command in places if first.setdefault(at, command) != command})


def _orders_left_out(account: Account, notes: Sequence[Data]) -> list[tuple[int, str]]:
    """A host could keep an order in force by passing over the one that ends it."""
    signatures, found = account.signatures, set()
    last = {(note["n"] + 1, note["seat"]): note["order"] for note in notes}
    for (n, seat), wanted in last.items():
        own = {at: order for at, who, order in signatures.orders if who == seat and at >= n}
        if own.get(n) != wanted:
            until = min((at for at in own if at > n), default=float("inf"))
            if any(g.via and g.who == seat and n <= g.commit < until for g in signatures.unsigned):
                found.add((n, seat))
    return sorted(found)


def _check_witness(log: Log, account: Account, record: Data) -> int:
    """The last commit that the record holds, or 0."""
    key, answer, fight, reach = record["key"], record["answer"], log.header.id, 0
    signed = [(end, signing.ending_message(fight, end["hash"])) for end in record["endings"]]
    if answer:
        parts = (answer[name] for name in ("k", "hash", "value", "next"))
        signed.append((answer, signing.answer_message(fight, *parts)))
    if not all(is_signed(key, item["signature"], message) for item, message in signed):
        raise BadLog(0, "a witness's record has a false signature, so that record proves nothing")
    if signed and key not in (witness.key for witness in account.signatures.signers.witnesses):
        raise BadLog(1, f"the witness {key} answered in this fight, yet the log does not list it")
    last = len(log.records) - 1
    if answer:
        k, declarations = answer["k"], account.signatures.declarations
        reach, declared = declarations[k - 1] if 0 < k <= len(declarations) else (last, None)
        if declared != answer["hash"]:
            raise BadLog(reach, f"a witness answered for a throw {k} that this log does not hold")
    endings = {_hash_at(log, ending.commit): ending.commit for ending in account.endings}
    for ending in record["endings"]:
        if ending["hash"] not in endings:
            raise BadLog(last, "a witness signed an ending that this log does not hold")
        reach = max(reach, endings[ending["hash"]])
    return reach


def _answered_throughout(account: Account, record: Data) -> bool:
    signers = account.signatures.signers
    thrown = signers.declarations - (signers.declared is not None)
    serving = (witness.key for witness in signers.witnesses if not witness.excused)
    return record["key"] in serving and (record["answer"] or {"k": 0})["k"] >= thrown
