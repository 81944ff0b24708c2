"""What a host knows of a fight that its log must not: tokens, pledges, bots and clocks."""

import json
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Any, NamedTuple, Self

import attrs

from ..engine import Fight
from ..engine.internal import HOST, REFEREE
from ..engine.kernel import About, Faults, invalid, look_up, spelling
from ..events.limits import MAX_FIGHTERS, MAX_INTEGER, MAX_WITNESSES
from ..projections import SPECTATOR
from .errors import Unauthorized
from .types import MAX_TIMEOUT_SECONDS, MapPictureData, NewTokens

NEVER_ISSUED, REVOKED = "", "revoked"
_SPECTATOR_KEY = ""  # no fighter can have this id
_HOLDER = "holder"
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@attrs.frozen
class Token:
    """Stands wherever a seat does, and is then checked against the fight's own tokens."""

    text: str = attrs.field(repr=False)


@attrs.frozen
class Player:
    """The seat of one person who plays any number of fighters. The label enters no log."""

    label: str


Seat = str | Player | None  # as text, it is a fighter's id, `REFEREE` or `HOST`
Labels: Any = dict[str, tuple[str, ...]]


class Seats(NamedTuple):
    """A new fight's id and tokens. Only their hashes are kept, so they cannot be shown again."""

    id: str
    seats: dict[str, str]
    referee: str
    spectator: str

    @property
    def players(self) -> dict[str, str]:
        """A token for each label. `seats` has the same token for each of that player's fighters."""
        return dict(getattr(self, "_players", {}))

    @property
    def witnesses(self) -> list[str]:
        """A token for each witness, in the order of their numbers."""
        return list(getattr(self, "_witnesses", ()))


class _MoreSeats(Seats):
    """`Seats` was released as a tuple of four, so further tokens are kept outside the tuple."""

    _players: dict[str, str]
    _witnesses: list[str]


@attrs.frozen(kw_only=True)
class Hosting:
    """A scenario's `hosting` table."""

    timeout_seconds: Annotated[
        int | None, About("how long a prompt waits", 1, MAX_TIMEOUT_SECONDS)
    ] = None
    bots: Annotated[dict[str, str], About("the fighters that bots play")] = attrs.Factory(dict)
    seat_dice: Annotated[bool | None, About("whether a fighter's seat may type in dice")] = None
    players: Annotated[
        dict[str, tuple[str, ...]], About("the fighters that each person plays, by a label")
    ] = attrs.Factory(dict)
    witnesses: Annotated[int, About("how many witnesses make the dice", 0, MAX_WITNESSES)] = 0


def check_players(
    players: Mapping[str, Sequence[str]], fighters: Sequence[str], labels: Iterable[str] = ()
) -> dict[str, list[str]]:
    """With ids spelt as in `fighters`, and labels as in `labels`. Raises `Invalid`."""
    faults, known = Faults(), [REFEREE, *labels]
    checked: dict[str, list[str]] = {}
    taken: dict[str, str] = {}
    if len(players) > MAX_FIGHTERS:
        raise invalid(f"a fight has a limit of {MAX_FIGHTERS} players")
    for written, own in players.items():
        label = spelling(written, known) or written
        if not label.strip():
            faults.add("", "a player's label cannot be empty")
        if spelling(label, checked):
            faults.add(written, "given twice")
        checked[label] = []
        for name in own:
            with faults.at(written):
                who = look_up("fighter", name, fighters)
                if who in taken:
                    raise invalid(f"{who} is already played by {taken[who]}")
                taken[who] = label
                checked[label].append(who)
    faults.raise_any()
    return checked


def seated(fight: Fight) -> list[str]:
    """Every fighter who has a seat, even one who has yet to arrive."""
    return [*fight.state.fighters, *fight.state.yet_to_arrive]


def new_token() -> str:
    return secrets.token_hex(24)


def looks_like_token(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{48}", text.strip()) is not None


def token_hash(token: str) -> str:
    """A token is long and random, so a slow hash would add nothing."""
    return sha256(token.encode(errors="replace")).hexdigest()


@attrs.define(kw_only=True, slots=False)
class Seating:
    """It is stored as JSON, so these names are part of the database's format."""

    tokens: dict[str, str] = attrs.Factory(dict)  # hashes, by seat
    pledges: dict[str, str] = attrs.Factory(dict)  # until the start
    opening: dict[str, Any] | None = None  # the scenario's `dice` and `script`, until the start
    bots: dict[str, str] = attrs.Factory(dict)
    timeout_seconds: int | None = None
    seat_dice: bool = False
    picture: MapPictureData | None = None  # see `map_pictures`
    asked: dict[str, list[int]] = attrs.Factory(dict)  # each open prompt's first commit, and time
    asked_names: dict[str, str] = attrs.Factory(dict)  # so that a list of fights loads no log
    orders: dict[str, str] = attrs.Factory(dict)  # see `orders`
    acting: str | None = None  # whose turn it is, if that is known
    replying: bool = False  # bots and orders had more to answer than one write holds
    paused_at: int | None = None
    excused_until: int = 0  # the server's downtime has been given back up to this time
    created: int | None = None
    webhook: dict[str, Any] | None = None  # see `announcing`
    players: dict[str, list[str]] = attrs.Factory(dict)  # each label's fighters
    player_tokens: dict[str, str] = attrs.Factory(dict)  # hashes, by label; not the referee's
    bots_by: dict[str, str] = attrs.Factory(dict)  # `REFEREE` or `_HOLDER`, unless the host set it
    next_extras: dict[str, Any] = attrs.Factory(dict)  # keys and orders, until the next commit
    # Fighters with a new holder, who has given no key yet. The last holder's key must still reach
    # the log, since that player's file would fail a log without it.
    keyless: list[str] = attrs.Factory(list)
    # Each has a `token`'s hash, and until they are logged, a `registration`, `answer` or `excusal`.
    witnesses: list[dict[str, Any]] = attrs.Factory(list)

    @classmethod
    def for_fight(cls, fight: Fight, hosting: Hosting, seat_dice: bool) -> Self:
        """`seat_dice` holds if `hosting` does not say. Raises `Invalid`."""
        faults, bots, mode = Faults(), {}, fight.header.dice_mode
        with faults.at("hosting", "players"):
            players = check_players(hosting.players, seated(fight))
        for who, bot in hosting.bots.items():
            with faults.at("hosting", "bots"):
                bots[look_up("fighter", who, seated(fight))] = bot
        if mode == "table" and (hosting.bots or hosting.timeout_seconds):
            faults.add("hosting", 'bots and timeouts cannot type dice in: use dice_mode = "mixed"')
        if mode == "derived" and hosting.seat_dice:
            faults.add("hosting", 'seat_dice needs dice_mode = "mixed" or "table"')
        if hosting.witnesses not in (0, fight.header.witnesses):
            faults.add("hosting", f"this log began with {fight.header.witnesses} witnesses")
        faults.raise_any()
        if hosting.seat_dice is not None:
            seat_dice = hosting.seat_dice
        return cls(
            bots=bots,
            players=players,
            timeout_seconds=hosting.timeout_seconds,
            seat_dice=seat_dice and mode != "derived",
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def to_json(self) -> str:
        """It is written with every command, so what is still empty is left out."""
        return _encode({name: part for name, part in vars(self).items() if part or part == 0})

    # Who plays whom

    @property
    def fighters(self) -> list[str]:
        return [who for who in self.tokens if who not in (_SPECTATOR_KEY, REFEREE)]

    def holder_of(self, seat: Seat) -> Seat:
        """The seat whose token plays that fighter. Any other seat holds itself."""
        for label, own in self.players.items():
            if seat in own:
                return _seat_labelled(label)
        return seat

    def played_by(self, seat: Seat) -> list[str]:
        """The referee also plays whoever has joined, until that fighter is given a token."""
        if isinstance(seat, Player):
            return list(self.players.get(seat.label, ()))
        if seat in (HOST, REFEREE):
            unseated = (who for who, kept in self.tokens.items() if kept == NEVER_ISSUED)
            return [*self.players.get(REFEREE, ()), *unseated]
        return [] if seat is SPECTATOR else [seat]

    def share_out(self, players: dict[str, list[str]]) -> NewTokens:
        """Gives the tokens that this calls for, by label and by fighter."""
        before = {who: label for label, own in self.players.items() for who in own}
        after = {who: label for label, own in players.items() for who in own}
        self.players = players
        self.player_tokens = {k: v for k, v in self.player_tokens.items() if k in players}
        seats = {}
        for who in self.fighters:
            if before.get(who) != after.get(who):
                self._clear_holders_choices(who)
                if who in after:
                    self.revoke(who)
                else:
                    seats[who] = self.issue(who)
        new = [label for label in players if label not in (REFEREE, *self.player_tokens)]
        return {"players": {label: self.issue(Player(label)) for label in new}, "seats": seats}

    def set_bot(self, who: str, bot: str | None, by: Seat) -> None:
        self.bots.pop(who, None)
        self.bots_by.pop(who, None)
        if bot:
            self.bots[who] = bot
            if by != HOST:
                self.bots_by[who] = REFEREE if by == REFEREE else _HOLDER

    def unseat(self, who: str) -> None:
        """For an id that now means a fighter of another side, which its holder must not see for."""
        self.tokens[who] = NEVER_ISSUED
        self.players = {
            label: [it for it in own if it != who] for label, own in self.players.items()
        }
        self._clear_holders_choices(who)
        self.set_bot(who, None, HOST)

    def clear_set_by(self, seat: Seat) -> None:
        """Takes back what the holder of that seat's token chose. The host's choices stay."""
        for who in self.played_by(seat):
            self._clear_holders_choices(who)
        for who, setter in list(self.bots_by.items()):
            if seat == setter == REFEREE:
                self.set_bot(who, None, HOST)

    def _clear_holders_choices(self, who: str) -> None:
        self.pledges.pop(who, None)
        self.orders.pop(who, None)
        self.keyless = sorted({*self.keyless, who})
        if self.bots_by.get(who) == _HOLDER:
            self.set_bot(who, None, HOST)

    # Tokens

    def _place_of(self, seat: Seat) -> tuple[dict[str, str], str]:
        if isinstance(seat, Player):
            return self.player_tokens, seat.label
        return self.tokens, seat or _SPECTATOR_KEY

    def hash_of(self, seat: Seat) -> str:
        hashes, key = self._place_of(seat)
        return hashes[key]

    def issue(self, seat: Seat) -> str:
        token, (hashes, key) = new_token(), self._place_of(seat)
        hashes[key] = token_hash(token)
        return token

    def issue_all(self, fight: Fight) -> Seats:
        self.tokens |= dict.fromkeys(seated(fight), REVOKED)
        holders = {who: self.holder_of(who) for who in self.fighters}
        labelled = {label: _seat_labelled(label) for label in self.players}
        everyone = dict.fromkeys([*holders.values(), *labelled.values(), REFEREE, SPECTATOR])
        tokens = {seat: self.issue(seat) for seat in everyone}
        fighters = {who: tokens[holder] for who, holder in holders.items()}
        seats = _MoreSeats(fight.header.id, fighters, tokens[REFEREE], tokens[SPECTATOR])
        seats._players = {label: tokens[seat] for label, seat in labelled.items()}
        seats._witnesses = [new_token() for _ in range(fight.header.witnesses)]
        self.witnesses = [{"token": token_hash(token)} for token in seats.witnesses]
        return seats

    def revoke(self, seat: Seat) -> None:
        hashes, key = self._place_of(seat)
        hashes[key] = REVOKED

    def seat_of(self, token: Token) -> Seat:
        wanted = token_hash(token.text)
        for seat, kept in self.tokens.items():
            if kept == wanted:
                return seat or SPECTATOR
        for label, kept in self.player_tokens.items():
            if kept == wanted:
                return Player(label)
        raise no_seat()

    # The clock

    def deadline(self, who: str) -> int | None:
        if self.timeout_seconds is None or self.paused_at is not None:
            return None
        return self.asked[who][1] + self.timeout_seconds * 1000

    def give_back(self, start: int, now: int) -> None:
        """The time from `start` until now does not count against any open prompt."""
        for asked in self.asked.values():
            asked[1] += max(0, now - max(start, asked[1]))

    @property
    def is_posting(self) -> bool:
        return "posting" in (self.webhook or ())

    def due(self) -> int | None:
        """When the host must next act: at once for a bot, or else at the first deadline."""
        if self.replying or not self.bots.keys().isdisjoint(self.asked):
            return 0
        if self.timeout_seconds is None or self.paused_at is not None or not self.asked:
            # No tick reaches that time, but a server that starts finds the fight by it.
            return MAX_INTEGER if self.is_posting else None
        return min(time for _, time in self.asked.values()) + self.timeout_seconds * 1000


def _seat_labelled(label: str) -> Seat:
    return REFEREE if label == REFEREE else Player(label)


def no_seat() -> Unauthorized:
    return Unauthorized("bad-token", "that token opens no seat of this fight")
