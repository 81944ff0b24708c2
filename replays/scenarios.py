"""Scenario files, in TOML or JSON."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from ..engine import Scenario, find_ruleset
from ..engine.kernel import read, spelling
from ..engine.kernel.faults import Faults
from ..events import BadInput, Text
from ..events.chain import MAGIC
from ..events.files import FilePath, decode_text, naming, read_bytes
from ..events.jsonl import parse_json
from ..events.limits import MAX_SCENARIO_BYTES

_MOST_INCLUDED = 20


def read_scenario(path: FilePath) -> Scenario:
    """Raises `BadInput`, with a line for each fault: the file, the place and the cause."""
    with naming(path):
        table = _read_table(path)
        if key := spelling("include", table):
            for name in _file_names(table.pop(key)):
                with naming(f"include: {name}"):
                    _merge(table, _read_table(Path(path).parent / name))
        return Scenario.from_mapping(table)


def starter_scenario(rules: str) -> Scenario:
    """The scenario that `affray new` prints."""
    return Scenario.from_mapping(parse_table(find_ruleset(rules).starter))


def _read_table(path: FilePath) -> dict[str, Any]:
    data = read_bytes(path, MAX_SCENARIO_BYTES)
    if data.startswith(MAGIC):
        raise BadInput("this is a log, not a scenario")
    return parse_table(decode_text(data))


def parse_table(text: str) -> dict[str, Any]:
    """TOML or JSON, told apart by the first character, since no TOML starts with a brace."""
    text = re.sub(r"\r\n?", "\n", text)
    try:
        table: dict[str, Any] = (parse_json if text.lstrip()[:1] == "{" else tomllib.loads)(text)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"line {error.lineno}, column {error.colno}: bad JSON: {error.msg}"
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"bad TOML: {error}") from None
    except RecursionError:
        raise BadInput("it is nested too deep") from None
    except ValueError as error:
        raise BadInput(str(error).split(":")[0]) from None
    return table


def _file_names(value: object) -> tuple[str, ...]:
    faults = Faults()
    names: tuple[str, ...] = ()
    with faults.at("include"):
        names = read(tuple[Text, ...], [value] if isinstance(value, str) else value)
    if len(names) > _MOST_INCLUDED:
        faults.add("include", f"it has a limit of {_MOST_INCLUDED} files")
    faults.raise_any()
    return names


def _merge(table: dict[str, Any], more: dict[str, Any]) -> None:
    """Lists are joined and tables are pooled. Nothing may be said twice."""
    for typed_key, value in more.items():
        key = spelling(typed_key, table) or typed_key
        own = table.get(key)
        if spelling(key, ["include"]):
            raise BadInput("an included file cannot include another")
        if key not in table:
            table[key] = value
        elif isinstance(own, list) and isinstance(value, list):
            table[key] = own + value
        elif isinstance(own, dict) and isinstance(value, dict):
            if twice := own.keys() & value.keys():
                raise BadInput(f"{key}: {min(twice)}: given twice")
            table[key] = own | value
        else:
            raise BadInput(f"{key}: given twice")
