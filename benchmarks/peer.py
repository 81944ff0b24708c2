"""What affray is measured against: the `eventsourcing` package with no rules, and a bare loop."""

import hmac
from hashlib import sha256

import attrs
import msgpack
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

EVENTS_A_SAVE = 4


class Duel(Aggregate):
    class Struck(Aggregate.Event):
        who: str
        target: str
        roll: int
        zone: int
        damage: int

        def apply(self, duel):
            duel.harm += self.damage

    def __init__(self):
        self.harm = 0


def application(database=None):
    """In memory, or on SQLite, which it puts in WAL mode; synchronous is FULL by default."""
    if database is None:
        return Application()
    return Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": database}
    )


def play(app, saves):
    """One aggregate, kept in hand. Returns its id."""
    duel = Duel()
    for number in range(saves):
        for zone in range(EVENTS_A_SAVE):
            duel.trigger_event(
                Duel.Struck, who="aldric", target="brenna", roll=number % 100, zone=zone, damage=5
            )
        app.save(duel)
    return duel.id


def _projector(_, events):
    harm = 0
    for event in events:
        harm += getattr(event, "damage", 0)
    return harm


def replay(app, duel_id):
    return app.repository.get(duel_id, projector_func=_projector)


@attrs.frozen
class Struck:
    who: str
    target: str
    roll: int
    zone: int
    damage: int


def floor_play(commands):
    """Builds four attrs events, packs them, hashes once and derives one die, for each record."""
    pack, head, secret, records = msgpack.Packer().pack, bytes(32), bytes(32), []
    for number in range(commands):
        roll = int.from_bytes(hmac.digest(secret, number.to_bytes(8), "sha256")[:4]) % 100
        events = [Struck("aldric", "brenna", roll, zone, 5) for zone in range(EVENTS_A_SAVE)]
        body = pack([(e.who, e.target, e.roll, e.zone, e.damage) for e in events])
        head = sha256(head + body).digest()
        records.append((body, head))
    return records


def floor_replay(records):
    head, harm = bytes(32), 0
    for body, given in records:
        head = sha256(head + body).digest()
        if head != given:
            raise ValueError("the chain is broken")
        for raw in msgpack.unpackb(body):
            harm += Struck(*raw).damage
    return harm
