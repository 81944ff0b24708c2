"""A fight as Markdown for a forum, or as CSV for a spreadsheet. Users' text stays text in both."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from ..engine import Fight
from ..engine.kit.wording import counted
from ..events.codec.jsonl import dump_json
from ..events.printing import printable
from ..projections import REFEREE, Table, View, status, summary
from ..projections.luck_report import luck_table
from ..projections.search import find
from ..projections.tables import statistics_table

CSV_COLUMNS = (
    "seq",
    "commit",
    "round",
    "second",
    "kind",
    "fighter",
    "story",
    "dice",
    "rules",
    "referee",
    "retracted",
    "data",
)


def footnotes(fight: Fight, seat: str | None = REFEREE) -> Iterator[str]:
    """What a reader must be told of any account of this fight."""
    brief, view = summary(fight, seat=seat), View(fight, seat)
    if view.seat != REFEREE:
        whose = f"{view.seat}'s" if view.seat else "a spectator's"
        hidden = counted(brief["hidden_events"], "event")
        yield f"This is {whose} view, with {hidden} hidden. It cannot be verified: only a log can."
    if brief["referee_acts"]:
        yield f"The referee stepped in {counted(brief['referee_acts'], 'time')}."
    if brief["seeded"]:
        seed = "" if brief["seed"] is None else f" with {brief['seed']}"
        yield f"Seeded{seed}, so its dice were foreseeable."
    counts = f"{counted(brief['events'], 'event')} in {counted(brief['commits'], 'commit')}"
    yield f"{counts}. Last hash: {brief['head']}"


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|~#@$])", r"\\\1", printable(text))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)  # or it would start a list


def _markdown_table(table: Table) -> Iterator[str]:
    table = table.without_empty_columns()
    yield from ("", f"## {_escaped(table.title)}", "")
    yield "| " + " | ".join(map(_escaped, table.columns)) + " |"
    yield "|" + " --- |" * len(table.columns)
    yield from ("| " + " | ".join(map(_escaped, row)) + " |" for row in table.rows)


def to_markdown(fight: Fight, seat: str | None = REFEREE) -> str:
    lines = [f"# {_escaped(fight.scenario.title or 'A fight')} ({fight.ruleset.id})", ""]
    nested = False
    for passage in View(fight, seat).story():
        text = _escaped(str(passage._replace(retracted=False)))
        text = f"**{text}**" if passage.style in ("referee", "result", "second") else text
        text = f"~~{text}~~ (retracted)" if passage.retracted else text
        if passage.style in ("round", "second", "result"):
            lines += ["", f"## {text}" if passage.style == "round" else text, ""]
            nested = False
        else:
            indent = "  " if nested and passage.style in ("detail", "harm") else ""
            lines.append(f"{indent}- {text} `#{passage.seqs[-1]}`")
            nested |= passage.style == "act"
    for table in (
        status(fight, seat=seat),
        statistics_table(fight, seat=seat),
        luck_table(fight, seat),
    ):
        lines += _markdown_table(table) if table.rows else ()
    for note in footnotes(fight, seat):
        lines += ["", _escaped(note)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def _dice(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value.keys() == {"sides", "face", "source", "lowest"}:
        typed = " typed" if value["source"] == "typed" else ""
        yield f"{'d' + str(value['sides']) if value['sides'] else 'total'}={value['face']}{typed}"
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _dice(item)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # A spreadsheet runs a cell that starts with one of these, even after spaces. Where the list
    # separator is a semicolon, a cell can also start after one.
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@])", r"\1'", printable(value))


def to_csv(fight: Fight, seat: str | None = REFEREE) -> str:
    """A row for each event. It starts with a BOM, without which Excel misreads other scripts."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(CSV_COLUMNS)
    for event, commit, fighters, passage, in_story in find(View(fight, seat)):
        row = (
            event["seq"],
            commit,
            passage.round,
            passage.second,
            event.get("kind", "hidden"),
            fighters[0] if fighters else "",
            passage.text.lstrip(",;: ") if in_story else "",
            " ".join(_dice(event.get("data"))),
            " ".join(event.get("rules", ())),
            "yes" if "kind" in event and fight.commits[commit - 1].command.by == REFEREE else "",
            "yes" if passage.retracted else "",
            dump_json(event["data"]) if "data" in event else "",
        )
        writer.writerow(map(_cell, row))
    return "\ufeff" + text.getvalue()
