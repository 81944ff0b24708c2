"""What the fuzzer calls. Each target takes any bytes, and raises only if affray is at fault.

It returns whether its input reached the rules: whether that differed from every honest input, and
passed every check of form, hashes and signatures.
"""

import json
import tempfile
import tomllib
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

import attrs
import msgpack
from forgery import as_jsonl, chained, lines_of
from fuzz.edits import (
    copy,
    edit,
    edit_packed,
    edit_plausibly,
    edit_seeds,
    edits_in,
    nudge_bytes,
    nudge_text,
    values_by_name,
)
from fuzz.honest import honest_fights, honest_map, honest_tables

from affray.engine import Fight, Refused, Scenario, find_ruleset, ruleset_ids
from affray.engine.kit.dice_expression import Dice
from affray.events import AffrayError, BadInput, BadLog, parse_log
from affray.events.codec.commits import Codec
from affray.events.codec.jsonl import to_jsonl
from affray.events.codec.log import pack_log
from affray.events.proof.receipt_files import read_kept
from affray.projections import View, luck, statistics, status, story
from affray.replays import read_scenario, starter_scenario, verify
from affray.replays.exports import to_csv
from affray.replays.saving import load
from affray.replays.verify.checks import load_verified
from affray.scenarios.maps.importing import imported
from affray.scenarios.maps.uvtt import read_uvtt
from affray.scenarios.words import in_words, read_command

FOLDER = tempfile.TemporaryDirectory(prefix="affray-fuzz-")
FILE = Path(FOLDER.name) / "input"


def _pick(items, byte):
    return items[byte % len(items)]


def _is_honest(log):
    return any(log.records == it.log.records[: len(log.records)] for it in honest_fights())


def _examine(data, *, is_sealed=True):
    """A log that verifies must also open, convert and be told. Unsealed, it must be honest."""
    FILE.write_bytes(data)
    try:
        report = verify(FILE)
    except BadInput:
        return False
    with suppress(AffrayError), warnings.catch_warnings(action="ignore"):
        load(FILE)
    if report.integrity != "ok":
        return False
    log = parse_log(data)
    if report.ok:
        assert is_sealed or _is_honest(log)
        assert parse_log(to_jsonl(log)).records == log.records
        if report.legality == "ok":
            _tell(load_verified(FILE))
    try:
        list(Codec(log.header, Scenario.from_header(log.header).ruleset.classes).commits(log))
    except AffrayError:
        return False
    return not _is_honest(log)


def _sealed(data):
    """The same records with every hash made right, as a cheat would. None if it is no log."""
    with suppress(BadInput, BadLog):
        return chained(record[:-32] for record in parse_log(data).records)
    return None


def _tell(fight):
    for read_out in (story, status, statistics, luck, to_csv):
        read_out(fight)
    View(fight, fight.scenario.fighters[0].id).story()


def log_bytes(data):
    """Bytes as they come, and then sealed again."""
    _examine(data, is_sealed=False)
    return bool(sealed := _sealed(data)) and _examine(sealed)


def log_rehashed(data):
    """Edits to an honest log's packed records, which are then sealed again.

    Most keep a commit's shape. The others are any change at all, and mostly stop in the reader.
    """
    data = data.ljust(7, b"\0")
    is_wild = data[0] >= 224
    records = _pick(honest_fights() if is_wild else _unsigned_fights(), data[0]).log.records
    bodies = [msgpack.unpackb(record[:-32]) for record in records]
    for choice in edits_in(data, 6):
        if not is_wild:
            command, events, *_ = _pick(bodies[1:], choice[0])
            edit_packed([command, *events], choice[1:])
        elif choice[0] >= 240:
            edit(bodies, choice[1:])
        elif choice[0] >= 230:
            del bodies[1 + choice[1] % len(records) :]
        elif bodies:
            edit(bodies[0 if choice[0] >= 170 else choice[0] % len(bodies)], choice[1:])
    return _examine(chained(map(msgpack.packb, bodies)))


@cache
def _unsigned_fights():
    return [honest for honest in honest_fights() if not honest.keys]


def _nudged_bytes(data, chance):
    log = parse_log(data) if data else chance.choice(_unsigned_fights()).log
    return pack_log(nudge_bytes(log.records, chance))


def _nudged_lines(data, chance):
    return nudge_text(data or to_jsonl(chance.choice(_unsigned_fights()).log), chance)


@cache
def _lines(number):
    lines = lines_of(honest_fights()[number].log)
    return lines, values_by_name(lines)


def log_sealed(data):
    """Edits to one record that keep its shape. It is then signed and sealed again."""
    data = data.ljust(7, b"\0")
    number = data[0] % len(honest_fights())
    honest, (lines, values) = honest_fights()[number], copy(_lines(number))
    n = data[1] % len(lines)
    line = lines[n]
    for choice in edits_in(data[1:], 5):
        events = line.get("events")
        if not n:
            edit_plausibly([line["fighters"], line["options"], line["world"]], choice, values)
        elif events and choice[4] % 8 == 0:
            del events[choice[0] % len(events)]
        elif events and choice[4] % 8 == 1:
            events.insert(choice[0] % len(events), copy(_pick(events, choice[1])))
        else:
            parts = [line["command"], *(event["data"] for event in events)]
            edit_plausibly(parts, choice, values | {"do": []})
    if honest.keys:
        del lines[max(n, 1) + 1 :]  # what follows was signed over the old hash
        if "signature" in line.get("extras", ()):
            key = honest.keys.get(line["command"]["by"], next(iter(honest.keys.values())))
            line["extras"]["signature"] = key.sign(line["command"], n - 1, lines[n - 1]["hash"])
            key.file.pop()
    for seq, event in enumerate((event for line in lines[1:] for event in line["events"]), 1):
        event["seq"] = seq
    return bool(sealed := _sealed(as_jsonl(lines))) and _examine(sealed)


@cache
def _signed_fights():
    return [honest for honest in honest_fights() if honest.keys]


def _kept_text(lines):
    return as_jsonl(line.to_plain() for line in lines)


def kept_text(data):
    """Receipts, players' files and witnesses' records are refused, or else judged."""
    FILE.write_bytes(data)
    try:
        kept = read_kept(FILE)
    except BadInput:
        return False
    fights = _signed_fights()
    honest = next((it for it in fights if it.log.header.id == kept[0].fight), fights[0])
    report = verify(honest.log, receipts=kept)
    # Nothing that a player hands over can make the log itself unsound.
    assert (report.integrity, report.legality, report.dice) == ("ok",) * 3, report.why
    FILE.write_bytes(_kept_text(kept))
    assert read_kept(FILE) == kept
    return any(line not in honest.kept for line in kept)


def kept_values(data):
    """Edits to the lines of honest files."""
    if not data:
        return False
    lines = copy([line.to_plain() for line in _pick(_signed_fights(), data[0]).kept])
    values = values_by_name(lines)
    for choice in edits_in(data, 6):
        if choice[5] % 2:
            edit(_pick(lines, choice[0]), choice[1:])
        else:
            edit_plausibly(_pick(lines, choice[0]), choice[1:], values)
    return kept_text(as_jsonl(lines))


def scenario_text(data):
    """A scenario is refused, or else it plays and writes a log that verifies."""
    FILE.write_bytes(data)
    try:
        fight = Fight.start(read_scenario(FILE), seed=1)
    except BadInput:
        return False
    try:
        while not fight.over and len(fight.commits) < 25:
            fight.submit(fight.suggest("random" if len(fight.commits) % 3 == 0 else "tactical"))
    except Refused as refusal:
        if refusal.code != "dice-needed":
            raise
    report = verify(parse_log(pack_log(fight.log.records)))
    assert (report.ok, report.legality) == (True, "ok"), report.why
    _tell(fight)
    return True


def scenario_values(data):
    """Edits to an example's values, which pass the parser and so reach each ruleset's checks."""
    if not data:
        return False
    table = json.loads(_pick(honest_tables(), data[0]))
    for choice in edits_in(data, 5):
        edit(table, choice)
    return scenario_text(json.dumps(table).encode())


@cache
def _starter(rules):
    return starter_scenario(rules).to_mapping()


def drawn_map(data):
    """A map that is drawn as text. Two bytes choose the game and the scale."""
    data = data.ljust(2)
    table = _starter(_pick(ruleset_ids(), data[0]))
    first, second, *_ = table["fighters"]
    drawn = {"drawing": data[2:].decode(errors="replace"), "scale": _pick([1, 1, 2, 5], data[1])}
    fighters = [first | {"at": "A"}, second | {"at": "b", "count": 2}]
    return scenario_text(json.dumps(table | {"map": drawn, "fighters": fighters}).encode())


def vtt_text(data):
    """A Universal VTT file is refused, or else it gives a scenario that runs."""
    FILE.write_bytes(data)
    try:
        made = imported(read_uvtt(FILE), find_ruleset(_pick(ruleset_ids(), len(data))), "A map")
    except BadInput:
        return False
    assert scenario_text(made.as_toml(None).encode()), "the imported scenario is refused"
    return True


def vtt_values(data):
    table = honest_map()
    for choice in edits_in(data, 5):
        edit(table, choice)
    return vtt_text(json.dumps(table).encode() + b" " * (data[0] % 5 if data else 0))


@cache
def _moments():
    fights = [Fight.from_log(it.log) for it in _unsigned_fights()]
    return [fight.until(n) for fight in fights for n in (1, 4, 6, 11)]


def words(data):
    """A line is refused, or else it is a command that can be written out and read again."""
    data = data.ljust(1)
    fight = _pick(_moments(), data[0])
    try:
        command = read_command(fight, data[1:].decode(errors="replace"))
    except Refused:
        return False
    action, _ = fight.read(command)
    action = attrs.evolve(action, by=action.by or "nobody")  # `read_command` takes "" as none
    assert fight.read(read_command(fight, in_words(action), action.by))[0] == action
    fight = fight.until(len(fight.commits))
    head = fight.head
    try:
        fight.submit(command)
    except Refused:
        assert fight.head == head
    else:
        report = verify(fight.log)
        assert (report.ok, report.legality) == (True, "ok"), report.why
        _tell(fight)
    return True


def dice(data):
    try:
        parsed = Dice.from_plain(data.decode(errors="replace"))
    except BadInput:
        return False
    assert Dice.from_plain(str(parsed)) == parsed
    assert len(parsed.sides) <= 100
    assert all(2 <= abs(size) <= 1000 for size in parsed.sides)
    assert abs(parsed.bonus) <= 1000
    return True


def _starters():
    for rules in ruleset_ids():
        yield (text := find_ruleset(rules).starter).encode()
        yield json.dumps(tomllib.loads(text)).encode()


def _lines_of_words():
    for number, fight in enumerate(_moments()):
        who = fight.prompts[0].who if fight.prompts else "nobody"
        lines = [in_words(choice) for prompt in fight.prompts for choice in prompt.choices[::7]]
        lines = [*lines[:4], json.dumps({"by": who, "do": "yield"})]
        if number % 4 == 0:
            lines += [f"referee modify {who} -2 reason='in cover'", f"referee place {who} 3,4 x"]
        yield from (bytes([number]) + line.encode() for line in lines)


def _drawings():
    rooms = ["######\n#A.#b#\n#...b#\n######", " ┌──+-┐\n │A  b|\n └────┘", "Ab"]
    return [bytes([n, n]) + _pick(rooms, n).encode() for n in range(15)]


def _kept_files():
    for honest in _signed_fights():
        yield _kept_text([*honest.kept[:4], honest.kept[-1]])
    yield b"Here is mine:\n```json\n" + _kept_text(honest.kept[:2]) + b"```\n"
    yield json.dumps([line.to_plain() for line in honest.kept[:2]], indent=1).encode()


# Each target, the inputs that the fuzzer starts from, and the longest input; 0 is any length.
TARGETS = {
    "log-sealed": (log_sealed, edit_seeds, 17),
    "log-rehashed": (log_rehashed, edit_seeds, 25),
    "log-bytes": (log_bytes, lambda: [pack_log(it.log.records) for it in honest_fights()], 0),
    "log-lines": (log_bytes, lambda: [to_jsonl(it.log) for it in honest_fights()], 0),
    "kept-text": (kept_text, lambda: list(_kept_files()), 0),
    "kept-values": (kept_values, edit_seeds, 25),
    "scenario-text": (scenario_text, lambda: list(_starters()), 0),
    "scenario-values": (scenario_values, edit_seeds, 25),
    "drawn-map": (drawn_map, _drawings, 300),
    "vtt-text": (vtt_text, lambda: [json.dumps(honest_map()).encode()], 0),
    "vtt-values": (vtt_values, edit_seeds, 25),
    "words": (words, lambda: list(_lines_of_words()), 200),
    "dice": (
        dice,
        lambda: [b"2D6 + 1", b"d10-1d4", b"-3", b"100d1000", b"d6+d8+" * 12 + b"1"],
        200,
    ),
}

# Blind changes to bytes seldom get past the reader, so most of these targets' inputs are made here.
# Each is given an input that reached the rules, or None, and changes one number in it.
NUDGES = {"log-bytes": _nudged_bytes, "log-lines": _nudged_lines}
