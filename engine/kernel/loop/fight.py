"""A fight with its log: each command happens whole, as one commit, or not at all."""

import logging
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, Self

from ....events import BadInput, BadLog, Command, Commit, Event, Header, Log
from ....events.codec.commits import Codec
from ....events.codec.growth import NoPlace
from ....events.codec.log import header_record
from ....events.codec.log_size import LogSize
from ....events.event import HASH_BYTES
from ....events.limits import MAX_INTEGER
from ....events.proof.dice import seeded_id
from ....events.proof.signers import Question, Signers, Step, entropy_of
from ..commands.common import Start
from ..commands.referee import Retract
from ..dice.source import DiceSource, check_seed, new_secret
from ..dice.typed import Dice, TypedDice
from ..dice.witnessed import DieNeeded, WitnessedDice, source_for
from ..model.action import HOST, Action
from ..model.bots import Bots
from ..model.events import DiceCommitted, SecretRevealed
from ..model.refusal import Refused
from ..model.state import State
from ..reading.faults import Invalid
from ..scenario import Scenario
from . import history, signed
from .base_fight import BaseFight
from .command_reader import AnyCommand, malformed
from .earlier_revision import advising_revision
from .officials import LogChecks, hides
from .open_play import OpenPresent
from .script import play_script

Listener = Callable[[Commit], object]
_DICE = ("engine.dice",)


def _no_place(error: NoPlace) -> Refused:
    reason = f"{error}: the fight began under an earlier version, and only a new one can use that"
    return Refused("no-place-in-log", reason, "engine.prompt")


class Fight(BaseFight):
    """Make one with `Fight.start`, or with `affray.replays.load`. Use it from one thread."""

    def __init__(
        self,
        scenario: Scenario,
        header: Header,
        first_record: bytes,
        source: DiceSource,
        opening: State[Any] | None = None,
    ) -> None:
        super().__init__(scenario, opening or scenario.opening_state(), source)
        self.header = header
        self._first_record = first_record
        self._codec = Codec(header, scenario.ruleset.classes)
        self._commits: list[Commit] = []
        self._size = LogSize(header, first_record)
        self._snapshots = history.Snapshots()
        self._open = OpenPresent(scenario, self._commits)
        self._uncounted = False  # a loaded fight counts its bytes only if it goes on
        self._listeners: list[Listener] = []
        self._unheard: deque[Commit] = deque()
        self._signers = Signers.for_header(header)
        self._repeating = False

    @classmethod
    def create(cls, scenario: Scenario, seed: int | None = None, *, witnesses: int = 0) -> Self:
        """A fight that has committed to its dice and waits for `start`, so seats can pledge.

        With `witnesses`, it has no secret, and `start` must list so many in its `extras`.
        """
        fight_id = secrets.token_bytes(16) if seed is None else seeded_id(check_seed(seed))
        secret = new_secret(seed, 0)
        header = scenario.header(fight_id, secret, seed)
        header = signed.witnessed(header, witnesses) if witnesses else header
        return cls(scenario, header, header_record(header), source_for(header, secret))

    @classmethod
    def start(
        cls,
        scenario: Scenario,
        seed: int | None = None,
        *,
        script: bool = True,
        bot: Bots | None = None,
    ) -> Self:
        """Opens the fight and plays the scenario's script. With no seed, the secret is random.

        If the script ends in mid-exchange with typed dice to spare, `bot` finishes it with them.
        Raises `Invalid` if the script stops, or if the rules differ from a step's `expect`.
        """
        fight = cls.create(scenario, seed)
        steps = scenario.script if script else None
        with advising_revision(cls.create, scenario, seed, bot):
            play_script(fight, Start(HOST), scenario.dice, steps, bot).raise_any()
        return fight

    @classmethod
    def from_log(cls, log: Log, secret: bytes | None = None) -> Self:
        """Rebuilds a fight from its events, checking chain and chart. It runs no command again.

        Without the right `secret`, an unfinished fight goes on under a new commitment.
        """
        header, bodies = log.header, log.bodies()
        # A damaged header should be called that, before it is believed.
        first = list(islice(bodies, 1))
        log.require_known()
        scenario, opening = Scenario.with_opening_state(header)
        fight = cls(scenario, header, log.records[0], source_for(header), opening)
        return fight._take_up(fight._codec.commits(log, chain(first, bodies)), secret)

    def _take_up(self, commits: Iterable[Commit], secret: bytes | None) -> Self:
        header, own = self.header, self._commits
        own += commits
        self._count, self._uncounted = len(own), True
        self._play.dice.resume(header, own, secret)
        self._signers = signed.signers_of(header, self._first_record, own, self._codec)
        self._rest_at(self._snapshots.fold_all(self.scenario, own, self.state))
        return self

    @property
    def commits(self) -> Sequence[Commit]:
        """Every commit, retracted ones too. Commit n is at index n - 1."""
        return self._commits

    @property
    def events(self) -> list[Event]:
        """Every event, retracted ones too. Event `seq` is at index `seq` - 1."""
        return [event for commit in self._commits for event in commit.events]

    @property
    def head(self) -> str:
        """The last hash, in hex."""
        last = self._commits[-1].record if self._commits else self._first_record
        return last[-HASH_BYTES:].hex()

    @property
    def log(self) -> Log:
        return Log(self.header, [self._first_record, *(c.record for c in self._commits)])

    @property
    def signers(self) -> Signers:
        """The seats' `keys` and `orders`, and the `witnesses`, as the log has them."""
        return self._signers

    @property
    def question(self) -> Question | None:
        """What each witness must answer, while a declared command waits for its dice."""
        if self._signers.declared is None:
            return None
        return Question(self._signers.declarations, self.head)

    def unrevealed_secret(self) -> bytes | None:
        """What a host must keep, and keep private, to go on with this fight after loading it."""
        return self._play.dice.secret if self.header.seed is None else None

    def state_after(self, commit: int) -> State[Any]:
        """A fresh copy of the state after that commit."""
        self._need_commit(commit)
        return self._snapshots.state_after(self.scenario, self._commits, commit)

    @property
    def without_secrets(self) -> OpenPresent:
        """The fight as the seats know it, for a `View` to read."""
        return self._open

    def until(self, commit: int) -> Self:
        """A separate fight, whose log stops after that commit. It is not given the secret."""
        self._need_commit(min(commit, self._count))  # past the end, it is the whole fight
        scenario, source = self.scenario.as_pinned(), source_for(self.header)
        fight = type(self)(scenario, self.header, self._first_record, source)
        return fight._take_up(self._commits[:commit], None)

    def before(self, commit: Commit) -> Self:
        """As `until`, to where that commit's command was chosen: before any declaration of it."""
        return self.until(commit.n - 1 - ("answers" in commit.extras))

    def _need_commit(self, commit: int) -> None:
        if not 0 <= commit <= len(self._commits):
            raise BadInput(f"there is no commit {commit}: they run from 1 to {len(self._commits)}")

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Calls the listener with each later commit. Returns a function that unsubscribes.

        A listener's error is logged, since the commit stands and the others must still hear of it.
        """
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def check(self, command: AnyCommand, *, blind: bool = False) -> Action:
        """The command as it would be logged. Raises `Refused` as `submit` would, dice aside.

        A `blind` refusal tells nothing of the referee's secrets, as one for a seat must not.
        """
        try:
            return self._allow(command, None, blind)[0]
        except NoPlace as error:
            raise self._with_choices(_no_place(error)) from None
        except Refused as refusal:
            raise self._with_choices(refusal) from None

    def as_logged(self, command: Command) -> dict[str, Any]:
        """A checked command as this fight's log holds it, which is what a receipt digests.

        It differs from `as_dict` in a log that was begun before the verb gained a field.
        """
        return self._codec.as_logged(command)

    def submit(
        self,
        command: AnyCommand,
        *,
        dice: Dice | None = None,
        time: int | None = None,
        persist: Listener | None = None,
        extras: signed.Extras | None = None,
    ) -> tuple[Event, ...]:
        """Plays one command and returns its events, or raises `Refused` and changes nothing.

        A list of `dice` must be used up; `TypedDice` keeps what is left for the next command.
        `time` is in milliseconds since 1970, and a seeded log leaves it out. `persist` is given the
        commit before anyone else is: if it raises, the command has not happened.

        `extras` holds keys, signatures and witnesses, as docs/protocol.md lists them. In a
        witnessed fight, a command that needs a die is only declared, and `resolve` plays it.
        """
        try:
            action, typed = self._allow(command, dice)
            commit = self._commit(action, typed, typed is dice, time, persist, extras)
        except NoPlace as error:
            raise self._with_choices(_no_place(error)) from None
        except Refused as refusal:
            raise self._with_choices(refusal) from None
        if self._listeners:
            self._announce(commit)
        return commit.events

    def resolve(
        self,
        answers: Sequence[Mapping[str, str] | None],
        *,
        time: int | None = None,
        persist: Listener | None = None,
        extras: signed.Extras | None = None,
    ) -> tuple[Event, ...]:
        """Plays the declared command, on one answer for each witness, in their order.

        An answer is None for a witness who is `excused`, in these `extras` or in earlier ones.
        """
        if not self.question:
            raise Refused("not-waiting", "no command waits for the witnesses", *_DICE)
        action = self._commits[-1].command
        assert isinstance(action, Action)
        extras = {**(extras or {}), "answers": answers}
        commit = self._commit(action, None, False, time, persist, extras)
        if self._listeners:
            self._announce(commit)
        return commit.events

    def repeat(
        self, command: AnyCommand, time: int | None, salt: bytes | None, extras: signed.Extras
    ) -> tuple[Event, ...]:
        """Plays a commit that was written elsewhere, for a caller who will compare the bytes.

        It takes the commit's signatures as they stand.
        """
        if not extras and not self.header.witnesses:
            return self.submit(command, time=time)
        source = self._play.dice
        given = {name: extras[name] for name in extras if name != "declared"}
        self._repeating = True
        if isinstance(source, WitnessedDice):
            source.given_salt = salt
        try:
            if "answers" in given:
                return self.resolve(given["answers"], time=time, extras=given)
            return self.submit(command, time=time, extras=given)
        finally:
            self._repeating = False
            if isinstance(source, WitnessedDice):
                source.given_salt = None

    def _with_choices(self, refusal: Refused) -> Refused:
        prompts = self.prompts
        refusal.offer(lambda: (choice for prompt in prompts for choice in prompt.choices))
        return refusal

    def _allow(
        self, command: AnyCommand, dice: object, blind: bool = False
    ) -> tuple[Action, TypedDice | None]:
        play = self._play
        if self._signers.declared is not None:
            raise signed.awaiting()
        try:
            if not (isinstance(command, Action) and self._codec.fits(command)):
                command, own_dice = self.read(command)
                if own_dice is not None and dice is not None:
                    raise Refused("malformed", "dice were given twice", *_DICE)
                dice = dice if own_dice is None else own_dice
                if not self._codec.fits(command):
                    self._codec.require_place(command)
                    reason = f"this log's header has no verb `{command.do}`"
                    raise Refused("unknown-verb", reason, "engine.prompt")
            typed = dice if dice is None or isinstance(dice, TypedDice) else TypedDice(dice)
        except Invalid as error:
            raise malformed(error) from None
        seats_know = self._open.now() if blind else None
        action = seats_know.allow(play, command) if seats_know else play.allow(command)
        self._codec.require_place(action)
        if typed and play.dice.mode == "derived":
            reason = 'this fight derives its dice; to type them in, set dice_mode = "mixed"'
            raise Refused("dice-not-allowed", reason, *_DICE)
        return self._log_checks().allow(command, action) if action.roles else action, typed

    def _log_checks(self) -> LogChecks:
        return LogChecks(self.scenario, self.header, self._codec, self._commits, self._play.state)

    def _completed(self, table: Mapping[str, Any]) -> Mapping[str, Any]:
        return self._log_checks().with_event_as_commit(table)

    def _commit(
        self,
        action: Action,
        typed: TypedDice | None,
        may_carry: bool,
        time: int | None,
        persist: Listener | None,
        extras: signed.Extras | None,
    ) -> Commit:
        source, commits = self._play.dice, self._commits
        if time is not None and not (type(time) is int and 0 <= time <= MAX_INTEGER):
            raise ValueError("time must be a whole number of milliseconds since 1970")
        if self._uncounted:
            for earlier in commits:
                self._size.take(earlier.record)
            self._uncounted = False
        signers = self._signers
        if extras or signers.places:
            step = Step(self._count + 1, self.head, self.as_logged(action), extras or {})
            signers = signed.admit(signers, self.header, step, checking=not self._repeating)
        checkpoint = source.begin(typed)
        try:
            if not signers.places:
                events, secret = self._run(action)
            elif (thrown := self._run_witnessed(action, step.extras)) is not None:
                events, secret = thrown, None
            else:
                events, secret, extras = (), None, {**step.extras, "declared": True}
                signers = signers.declaring(step.command)
            if typed and not may_carry:
                raise Refused("dice-unused", f"typed dice were left over: {typed.listed()}", *_DICE)
            n, seq, previous = self._count + 1, 1, self._first_record
            salted = bool(self.header.salt)
            if commits:
                _, _, earlier_events, seq, previous, _, earlier_salt = commits[-1]
                seq, salted = seq + len(earlier_events), salted or bool(earlier_salt)
            # From the first hidden fact on, a hash must give nothing away to a guesser.
            salt = source.salt(n, secret) if salted or (action.roles and hides(action)) else None
            time = time if source.seed is None else None
            record = self._codec.record(previous, action, events, time, salt, extras)
            if lack := self._size.lack(record, not self._play.state.over):
                hint = "" if self._play.state.over else "; the referee can still `end` the fight"
                raise Refused("log-full", lack + hint, "engine.referee")
            commit = tuple.__new__(Commit, (n, action, events, seq, record, time, salt))
            if persist:
                persist(commit)
        except BaseException:
            source.rewind(checkpoint)
            self._rest_at(self.state_after(self._count))
            raise
        commits.append(commit)
        self._size.take(record)
        self._count, self._signers = n, signers
        if signers.declared is not None:
            self._play.waiting = ()
        return commit

    def _run_witnessed(self, action: Action, extras: signed.Extras) -> tuple[Event, ...] | None:
        """The command's events, or None, with nothing changed, if it must first be declared."""
        source = self._play.dice
        assert isinstance(source, WitnessedDice)
        if self.question:
            source.throw_on(self._commits[-1].salt, entropy_of(self.head, extras["answers"]))
        try:
            return self._run(action)[0]
        except DieNeeded:
            self._rest_at(self.state_after(self._count))
            return None
        finally:
            source.throw_on(None)

    def _run(self, action: Action) -> tuple[tuple[Event, ...], bytes | None]:
        """The command's events, and the secret that stood while it ran."""
        play, source = self._play, self._play.dice
        play.events = []
        if isinstance(action, Retract):
            play.state = self.state_after(action.to)
        elif not play.state.over and (commitment := source.commit()):
            play.emit(DiceCommitted(commitment, rules=_DICE))
        action.perform(play)
        play.advance()
        if not play.state.over and isinstance(action, Retract) and (commitment := source.commit()):
            play.emit(DiceCommitted(commitment, rules=_DICE))
        secret = source.secret
        if play.state.over and (revealed := source.reveal()):
            play.emit(SecretRevealed(revealed, rules=_DICE))
        return tuple(play.events), secret

    def _rest_at(self, state: State[Any]) -> None:
        """Takes up a state that was folded from the log, and finds who is being asked."""
        play = self._play
        play.state, play.events, source = state, [], play.dice
        # The steps are asked only who is waiting, so they get no dice to throw.
        play.dice = DiceSource.empty()
        try:
            source.stir(play.state.entropy.values())
            play.advance()
            if play.events:
                raise ValueError("the rules had more to do")
        except Exception as error:  # only a forged log can come to rest anywhere else
            raise BadLog(self._count, "it stops where the rules would have gone on") from error
        finally:
            play.dice = source
        if self._signers.declared is not None:
            play.waiting = ()

    def _state_now(self) -> Callable[[], State[Any]]:
        return partial(self._state_when, self._count)

    def _open_state_now(self) -> Callable[[], State[Any]]:
        return partial(self._open_state_when, self._count)

    def _state_when(self, asked_at: int) -> State[Any]:
        return self._play.state if self._count == asked_at else self.state_after(asked_at)

    def _open_state_when(self, asked_at: int) -> State[Any]:
        play = self._open.now() if self._count == asked_at else self._open.after(asked_at)
        return play.state if play else self._state_when(asked_at)

    def _announce(self, commit: Commit) -> None:
        # A listener may submit. Its commit then waits, so that everyone hears them in order.
        self._unheard.append(commit)
        if len(self._unheard) > 1:
            return
        try:
            while self._unheard:
                for listener in tuple(self._listeners):
                    try:
                        listener(self._unheard[0])
                    except Exception:
                        logging.getLogger("affray").exception("a subscriber failed")
                self._unheard.popleft()
        finally:
            self._unheard.clear()
