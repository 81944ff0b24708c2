"""One fight as a process holds it: a copy of what the store has, and changes on their way there."""

import os
import pickle
import threading
from collections.abc import Callable, Hashable
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypeVar, cast

import msgpack

from ..engine import Fight, Prompt, Refused
from ..engine.internal import HOST, REFEREE, AnyCommand, Dice, Join, Retract, TakeDefault, Timeout
from ..engine.kernel import Action
from ..events import AffrayError, BadLog, Commit
from ..events.codec.log import log_from_records
from ..events.codec.tables import Tables
from ..events.event import HASH_BYTES, extras_in
from ..events.proof.signers import BOT, ORDER
from ..events.stores import Change, Entry, FightRow, Store
from ..events.stores.base import SummedChange
from ..events.stores.index import Summary, Summed
from ..projections import SPECTATOR, View
from ..projections.joiners import changed_sides
from .bots import KnownBots
from .characters import appearances_in
from .errors import UnknownFight
from .orders import DEFAULT, order_for, reaction_phases
from .outlook import Outlook
from .seating import NEVER_ISSUED, Seat, Seating

REQUEST_ID_BYTES = 16  # an entry's `request` is the digest of its id, then that of its command
_MOST_BOT_COMMITS = 32  # in one write, so that a fight of bots alone holds up nobody
T = TypeVar("T")


class _Present(NamedTuple):
    commits: int
    prompts: tuple[Prompt, ...]
    made: dict[Hashable, bytes]


class Hosted:
    """Hold `lock` to use it. What `play` does is a draft until `saved`; `forget` drops it."""

    def __init__(self, store: Store, fight_id: str, bots: KnownBots) -> None:
        self.id = fight_id
        self.lock = threading.Lock()
        self.has_other_writers = False  # as far as this copy has seen
        self._store = store
        self._bots = bots
        self.forget()

    def forget(self) -> None:
        self.row: FightRow | None = None
        self.seating = Seating()
        self.changed = False
        self._needs_summary = False
        self._drafts: list[Entry] = []
        # From a random start, so that no other copy gives the same stamp.
        self._stamps = count(int.from_bytes(os.urandom(7)))
        self._unload()

    def _unload(self) -> None:
        self._fight: Fight | None = None
        self._requests: dict[bytes, tuple[int, bytes]] = {}
        self._views: dict[tuple[str, ...], View] = {}
        self._outlooks: dict[Hashable, Outlook] = {}
        self._present: _Present | None = None

    def begin(self, fight: Fight, seating: Seating, now: int) -> None:
        """Drafts a fight that the store does not have yet."""
        self._fight, self.seating, self.changed = fight, seating, True
        self._needs_summary, seating.created = True, now
        self._drafts = [Entry(self.id, n, record) for n, record in enumerate(fight.log.records)]
        seating.asked = {prompt.who: [len(fight.commits), now] for prompt in fight.prompts}

    # Reading the store

    def refresh(self) -> None:
        """Catches up with what other processes have written."""
        row = self._store.fight(self.id)
        if row is None:
            self.forget()
            raise unknown_fight()
        if row == self.row:
            return
        self.has_other_writers |= self.row is not None
        try:
            if self._fight and not self._follow(self._fight, row):
                self._unload()
            self.row, self.seating = row, Seating.from_json(row.seating)
        except BaseException:
            self.forget()
            raise

    def _follow(self, fight: Fight, row: FightRow) -> bool:
        """Plays the new commands here too, which costs less than loading the whole fight.

        That cannot give the same bytes after typed dice or a new secret, and then it says no.
        """
        have = len(fight.commits)
        entries = [e for e in self._store.entries(self.id, have) if e.n <= row.commits]
        if not entries or entries[0].record[-HASH_BYTES:].hex() != fight.head:
            return False
        tables = Tables(fight.header)
        for entry in entries[1:]:
            try:
                command, _, *stamps = msgpack.unpackb(entry.record[:-HASH_BYTES])
                time, salt = [*stamps, None, None][:2]
                fight.repeat(tables.read_command(command), time, salt, extras_in(entry.record))
            except (AffrayError, ValueError, TypeError):
                return False
            if fight.commits[-1].record != entry.record:
                return False
            self._note_request(entry)
        return len(fight.commits) == row.commits and fight.unrevealed_secret() == row.secret

    @property
    def fight(self) -> Fight:
        """Loaded only when needed, so that a wrong token costs little."""
        return self._fight or self._load()

    @property
    def fighters_loaded(self) -> int:
        """0 if the fight is not in memory. This alone needs no lock."""
        fight = self._fight
        return len(fight.state.fighters) if fight else 0

    def _load(self) -> Fight:
        assert self.row
        entries = [e for e in self._store.entries(self.id) if e.n <= self.row.commits]
        if len(entries) <= self.row.commits:
            raise BadLog(len(entries), "the store lacks part of this log", f"fight {self.id}")
        self._fight = Fight.from_log(log_from_records([e.record for e in entries]), self.row.secret)
        for entry in entries:
            self._note_request(entry)
        return self._fight

    def _note_request(self, entry: Entry) -> None:
        if request := entry.request:
            self._requests[request[:REQUEST_ID_BYTES]] = entry.n, request

    def earlier_commit(self, request: bytes) -> tuple[Commit, bytes] | None:
        """The commit that a request with the same id made, and that request."""
        commits = self.fight.commits
        found = self._requests.get(request[:REQUEST_ID_BYTES])
        return (commits[found[0] - 1], found[1]) if found else None

    def view(self, seat: Seat) -> View:
        eyes = (REFEREE,) if seat in (HOST, REFEREE) else tuple(self.seating.played_by(seat))
        if eyes not in self._views:
            self._views[eyes] = View(self.fight, eyes[0] if eyes else SPECTATOR, also=eyes[1:])
        return self._views[eyes]

    def outlook(self, seat: Seat) -> Outlook:
        view = self.view(seat)
        shared = self._outlooks.get(view.outlook)
        if not shared or shared.view.outlook != view.outlook:  # it changes when someone joins
            self._outlooks = {k: o for k, o in self._outlooks.items() if o.view.outlook == k}
            shared = self._outlooks[view.outlook] = Outlook(view)
        return shared

    def _now(self) -> _Present:
        fight = self.fight
        if not self._present or self._present.commits != len(fight.commits):
            self._present = _Present(len(fight.commits), fight.prompts, {})
        return self._present

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        """The same ones until the next commit, so that each lists its choices only once."""
        return self._now().prompts

    def once(self, name: Hashable, make: Callable[[], T]) -> T:
        """Plain data that holds until the next commit. Each caller gets a copy of its own."""
        made = self._now().made
        if name in made:
            return cast(T, pickle.loads(made[name]))
        value = make()
        made[name] = pickle.dumps(value)
        return value

    # Drafting

    def play(
        self,
        command: AnyCommand,
        now: int,
        dice: Dice | None = None,
        request: bytes | None = None,
        *,
        signature: str | None = None,
        via: str | None = None,
    ) -> Commit:
        """`via` says what gave the command in a seat's name: `BOT` or `ORDER`."""
        fight, extras = self.fight, dict(self.seating.next_extras)
        if signature is not None:
            extras["signature"] = signature
        if via and (via == ORDER or extras or fight.signers.keys or fight.header.witnesses):
            extras["via"] = via
        if fight.header.witnesses and not fight.commits:
            extras["witnesses"] = self._registrations()
        play, others = partial(fight.submit, command, dice=dice), self._other_questions(command)
        commit = self._draft(play, others, extras, now, request)
        if commit.is_declaration:
            self.resolve_if_answered(now)
        return commit

    def _other_questions(self, command: AnyCommand) -> dict[str, object]:
        """A prompt outlives a commit if someone else answered, and its question stayed the same."""
        by = command.by if isinstance(command, Action) else None
        if all(prompt.who == by for prompt in self.prompts):
            return {}
        action = self.fight.check(command)  # so that no choices are listed for a refusal
        if isinstance(action, Retract):
            return {}
        answered = action.fighter if isinstance(action, Timeout | TakeDefault) else action.by
        return {p.who: _question(p) for p in self.prompts if p.who != answered}

    def _registrations(self) -> list[dict[str, str]]:
        places = self.seating.witnesses
        if away := [str(n) for n, place in enumerate(places, 1) if "registration" not in place]:
            reason = f"the fight waits for witness {' and '.join(away)} to open their link"
            raise Refused("witness-awaited", reason, "engine.dice")
        return [place["registration"] for place in places]

    def is_excused(self, witness: int) -> bool:
        logged, place = self.fight.signers.witnesses, self.seating.witnesses[witness - 1]
        return "excusal" in place or bool(logged and logged[witness - 1].excused)

    def awaits(self, witness: int) -> bool:
        """Whether a declared command lacks that witness's answer."""
        answered = "answer" in self.seating.witnesses[witness - 1] or self.is_excused(witness)
        return bool(self.fight.question) and not answered

    def resolve_if_answered(self, now: int) -> None:
        seating, extras = self.seating, dict(self.seating.next_extras)
        places = list(enumerate(seating.witnesses, 1))
        if any(self.awaits(witness) for witness, _ in places):
            return
        if excused := [{"witness": n, "reason": p["excusal"]} for n, p in places if "excusal" in p]:
            extras["excused"] = excused
        answers = [place.get("answer") for _, place in places]
        self._draft(partial(self.fight.resolve, answers), {}, extras, now)
        seating.witnesses = [{"token": place["token"]} for _, place in places]

    def _draft(
        self,
        play: Callable[..., object],
        others: dict[str, object],
        extras: dict[str, Any],
        now: int,
        request: bytes | None = None,
    ) -> Commit:
        fight, seating = self.fight, self.seating
        was_over, crowd = fight.over, len(fight.state.fighters)
        last_time = fight.commits[-1].time if fight.commits else None
        try:
            play(time=max(now, last_time or 0), extras=extras)
        except Refused:
            raise
        except BaseException:
            self.changed = True  # so that this copy is dropped
            raise
        self.changed, seating.next_extras = True, {}
        self._needs_summary |= was_over or fight.over or crowd != len(fight.state.fighters)
        commit = fight.commits[-1]
        self._drafts.append(Entry(self.id, commit.n, commit.record, request))
        action = commit.command
        if isinstance(action, Retract):
            self._needs_summary, seating.acting = True, None
        elif isinstance(action, Join):
            seating.tokens.setdefault(action.fighter.to_plain()["id"], NEVER_ISSUED)
        for who in changed_sides(fight.commits) if isinstance(action, Join | Retract) else ():
            seating.unseat(who)
        prompts = self.prompts
        seating.asked = {
            p.who: seating.asked[p.who]
            if p.who in others and others[p.who] == _question(p)
            else [commit.n, now]
            for p in prompts
        }
        if prompts and prompts[0].phase not in reaction_phases(fight.ruleset):
            seating.acting = prompts[0].who
        return commit

    def play_bots(self, now: int) -> None:
        """Lets bots and standing orders answer."""
        seating, replying = self.seating, False
        for _ in range(_MOST_BOT_COMMITS if seating.bots or seating.orders else 0):
            reply = next(filter(None, map(self._reply_to, self.prompts)), None)
            replying = reply is not None
            if reply is None:
                break
            self.play(reply[0], now, via=reply[1])
        if replying != seating.replying:
            seating.replying, self.changed = replying, True

    def _reply_to(self, prompt: Prompt) -> tuple[Action, str] | None:
        if bot := self.seating.bots.get(prompt.who):
            known = self._bots.can_play(bot)
            return (self._bots.choice(bot, self.fight, prompt), BOT) if known else None
        if order := order_for(self.seating, self.fight.ruleset, prompt):
            by_bot = partial(self._bots.choice, "tactical", self.fight, prompt)
            choice = prompt.default if order == DEFAULT else by_bot()
            # Nobody dies or gives up by an order.
            return None if prompt.offer_for(choice).grave else (choice, ORDER)
        return None

    def play_due(self, now: int) -> None:
        """Times out whoever is late, and lets bots answer."""
        seating = self.seating
        for who in list(seating.asked):
            asked, by_bot = seating.asked.get(who), self._bots.can_play(seating.bots.get(who))
            if asked and asked[1] > now:  # the clock went back, so the wait starts again
                asked[1], self.changed = now, True
            elif asked and not by_bot and (seating.deadline(who) or now + 1) <= now:
                self.play(Timeout(HOST, who), now)
        self.play_bots(now)

    def change(self) -> Change:
        """The draft, for the store. The secret goes with it, since a commit can change that."""
        seating = self.seating
        if self.row and not self._drafts:  # only the seats have changed, so no log need be loaded
            commits, secret = self.row.commits, self.row.secret
        else:
            fight = self.fight
            commits, secret = len(fight.commits), fight.unrevealed_secret()
            seating.asked_names = {who: fight.state.fighters[who].name for who in seating.asked}
        after = FightRow(
            self.id,
            commits,
            next(self._stamps),
            secret,
            seating.to_json(),
            seating.due(),
            max([time for _, time in seating.asked.values()], default=0),
        )
        if not self._needs_summary:
            return Change(self.row, after, self._drafts)
        change = SummedChange(self.row, after, self._drafts)
        change.summed = self.summed()
        return change

    def summed(self) -> Summed:
        """For the store's index. A fight from before there was one dates from its first commit."""
        fight, created = self.fight, self.seating.created
        if created is None and fight.commits:
            created = fight.commits[0].time
        facts = fight.header.title, fight.header.rules, fight.over, fight.winner
        return Summary(self.id, len(fight.commits), created, *facts), appearances_in(fight)

    def saved(self, change: Change) -> None:
        for entry in change.entries:
            self._note_request(entry)
        self.row, self._drafts, self.changed = change.after, [], False
        self._needs_summary = False


def unknown_fight() -> UnknownFight:
    return UnknownFight("unknown-fight", "the campaign has no fight with that id")


def _question(prompt: Prompt) -> tuple[object, ...]:
    return prompt.phase, prompt.state.round, prompt.state.second, prompt.choices, prompt.ranges
