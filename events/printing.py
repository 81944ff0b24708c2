"""Users' text, made safe to show."""

import re

# Control characters, line separators and the marks that reverse the direction of writing.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with anything that a terminal would act on spelt out instead."""
    return _ACTIVE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
