"""JSON Lines: the same log for people to read. Converting it back gives the same bytes."""

import json
import re
from itertools import chain, islice
from typing import Any

import msgpack

from ..errors import BadInput, BadLog, Malformed, NotALog
from ..event import HASH_BYTES, SALT_BYTES
from ..header import Header, brief, with_keys
from ..limits import MAX_COMMITS, MAX_LOG_BYTES, in_units
from ..text import json_lines, overlong
from ..values import canonical
from .log import Log, checked_extras, commit_body, read_header
from .log_size import LogSize, unpack_header
from .tables import Tables

_NOT_A_LOG = "this is not an affray log"
_KEEP_PACKED = "keep it as an .affray file"


def to_jsonl(log: Log) -> bytes:
    """The log with the hashes that it came with, right or wrong. It must be fit to read back."""
    header: dict[str, Any] = {
        "n": 0,
        **log.header.to_plain(),
        "hash": log.records[0][-HASH_BYTES:].hex(),
    }
    written = bytearray()
    for commit in chain([header], log.plain_commits(hashes=False)):
        line = dump_json(commit) + "\n"
        if cause := overlong(line):
            raise BadInput(f"as JSON Lines, line {commit['n'] + 1} {cause}; {_KEEP_PACKED}")
        written += line.encode()
        if len(written) > MAX_LOG_BYTES:
            limit = in_units(MAX_LOG_BYTES)
            raise BadInput(f"as JSON Lines, the log passes the limit of {limit}; {_KEEP_PACKED}")
    return bytes(written)


def dump_json(value: object, indent: int | None = None) -> str:
    """JSON with names kept readable, and with nothing that a terminal or `splitlines` acts on."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    unsafe = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(unsafe, lambda match: f"\\u{ord(match[0]):04x}", text)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise Malformed(f"the key {brief(key)} is repeated")
        table[key] = value
    return table


_decode = json.JSONDecoder(object_pairs_hook=_once_each).decode


def parse_json(text: str) -> Any:
    """Strict JSON: a repeated key could show one value to a person and another to a program."""
    if text.startswith("\ufeff"):
        raise json.JSONDecodeError("it starts with a stray byte-order mark", text, 0)
    try:
        return _decode(text)
    except RecursionError:
        raise Malformed("the JSON is nested too deep") from None
    except (json.JSONDecodeError, Malformed):
        raise
    except ValueError:  # Python's own limit on digits
        raise Malformed("a number is too long") from None


def is_header_line(line: str) -> bool:
    return all(f'"{key}"' in line for key in ("format", "commitment"))


def from_jsonl(data: bytes) -> Log:
    """Reads the lines as far as they are well formed. It keeps their hashes and mends none."""
    lines = (line for _, line in json_lines(data))
    if not is_header_line(opening := next(lines, "")):
        raise NotALog(_NOT_A_LOG)
    # Counting is quick and parsing is slow, so the limits on lines are all held first.
    if sum(1 for _ in islice(json_lines(data), MAX_COMMITS + 2)) > MAX_COMMITS + 1:
        raise BadLog(MAX_COMMITS + 1, f"a log has a limit of {MAX_COMMITS:,} commits")
    try:
        first = parse_json(opening)
        if type(first) is not dict:
            raise NotALog(_NOT_A_LOG)
        header = read_header({key: first[key] for key in first if key not in ("n", "hash")})
        if spare := first.keys() - {"n", "hash", *header.fields()}:
            raise Malformed(f"the key {brief(min(spare))} is left out when it has its default")
        records = [_record(first, 0, header.fields())]
        unpack_header(records[0])
    except ValueError as error:
        raise BadLog(0, _cause(error)) from None
    tables, size, seq = Tables(header), LogSize(header, records[0]), 1
    for n, line in enumerate(lines, 1):
        try:
            commit = parse_json(line.rstrip("\n"))
            records.append(_record(commit, n, _body(header, tables, commit, seq)))
        except ValueError as error:
            if not line.endswith("\n") and isinstance(error, json.JSONDecodeError):
                return Log(header, records, BadLog(n, "the file ends inside it"), torn=True)
            return Log(header, records, BadLog(n, _cause(error)))
        size.admit(records[-1])
        seq += len(commit["events"])
    return Log(header, records)


def _cause(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"its line is not JSON, at column {error.colno}: {error.msg}"
    return str(error)


def _body(header: Header, tables: Tables, line: object, seq: int) -> tuple[Any, ...]:
    commit = with_keys(line, ("n", "command", "events", "hash"), ("time", "salt", "extras"))
    if type(commit["events"]) is not list:
        raise Malformed("`events` must be a list")
    events = [tables.write_event(event, at) for at, event in enumerate(commit["events"], seq)]
    command = tables.write_command(commit["command"])
    if "time" in commit and type(commit["time"]) is not int:
        raise Malformed("`time` must be an integer")
    salt = _bytes(commit, "salt", SALT_BYTES) if "salt" in commit else None
    extras = checked_extras(commit["extras"], header) if "extras" in commit else None
    return commit_body(command, events, canonical(commit.get("time")), salt, extras)


def _record(line: dict[str, Any], n: int, body: object) -> bytes:
    if type(given := line.get("n")) is not int or given != n:
        raise Malformed(f"it is numbered {brief(given)}, so a line is missing or misplaced")
    packed: bytes = msgpack.packb(body)
    return packed + _bytes(line, "hash", HASH_BYTES)


def _bytes(line: dict[str, Any], key: str, size: int) -> bytes:
    value = line.get(key)
    if type(value) is not str or not re.fullmatch(f"[0-9a-f]{{{size * 2}}}", value):
        raise Malformed(f"`{key}` must be {size} bytes in lower-case hex")
    return bytes.fromhex(value)
