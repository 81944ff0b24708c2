"""Lines of text as the messages that Discord's and Slack's webhooks take. None mentions anyone."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..events.printing import printable

_MOST_MESSAGES = 3
_LONGEST_LINE = 300  # so that one fits in a message, even with every character escaped
_LEFT_OUT = "(Some of the story is left out here.)"


class Form(NamedTuple):
    longest: int
    escaped: Callable[[str], str]
    body: Callable[[str], dict[str, Any]]


FORMS = {
    "discord": Form(
        2000,
        lambda line: re.sub(r"[\\*_~`|<>\[\]#:-]", r"\\\g<0>", line),
        # The flag keeps an address in a name from being shown as a preview.
        lambda text: {"content": text, "allowed_mentions": {"parse": []}, "flags": 4},
    ),
    "slack": Form(
        3000,
        lambda line: line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
        lambda text: {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False},
    ),
}


def bodies(form_name: str, heading: str, lines: Sequence[str]) -> list[dict[str, Any]]:
    """A few messages, each under the heading. Of a long story, they hold the end."""
    form = FORMS[form_name]
    top = _safe(form, _shortened(heading, 60))
    room = form.longest - _length(top) - _length(_LEFT_OUT) - 1
    parts: list[list[str]] = [[]]  # from the last back
    left = room
    for line in (_safe(form, _shortened(line, _LONGEST_LINE)) for line in reversed(lines)):
        if _length(line) + 1 > left:
            if len(parts) == _MOST_MESSAGES:
                parts[-1].append(_LEFT_OUT)
                break
            parts.append([])
            left = room
        parts[-1].append(line)
        left -= _length(line) + 1
    return [form.body("\n".join([top, *reversed(part)])) for part in reversed(parts)]


def _shortened(text: str, most: int) -> str:
    text = printable(text)
    return text if len(text) <= most else f"{text[: most - 3]}..."


def _safe(form: Form, line: str) -> str:
    """A space of no width after each @ stops a mention, whatever the service is set to parse."""
    return form.escaped(line).replace("@", "@\u200b")


def _length(text: str) -> int:
    """In UTF-16, which is the most that a service could count."""
    return len(text.encode("utf-16-le", "replace")) // 2
