"""Text as editors and Windows shells save it: UTF-8 or UTF-16, with or without a BOM."""

import codecs
import io
from collections.abc import Iterator

from .errors import BadInput
from .limits import MAX_LINE, MAX_LINE_VALUES, MAX_LINES


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def decode_text(data: bytes, errors: str = "strict") -> str:
    try:
        return data.decode(_encoding(data), errors)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}: this is not UTF-8 or UTF-16 text; save it as UTF-8") from None


def narrowed(data: bytes) -> str:
    """The text with `?` for all but ASCII. One emoji would make Python hold it four times over."""
    pieces = (data[at : at + 2**20] for at in range(0, len(data), 2**20))
    decoded = codecs.iterdecode(pieces, _encoding(data), "replace")
    return "".join(piece.encode("ascii", "replace").decode() for piece in decoded)


def json_lines(data: bytes) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number and its ending, which is always a line feed.

    Only one is held at a time. A damaged character is replaced, and so fails a later check.
    """
    stream = io.TextIOWrapper(io.BytesIO(data), _encoding(data), "replace")
    number = 0
    while line := stream.readline(MAX_LINE + 1):
        number += 1
        if number > MAX_LINES:
            raise BadInput(f"the file has more than the limit of {MAX_LINES:,} lines")
        if cause := overlong(line):
            raise BadInput(f"line {number} {cause}")
        if not line.isspace():
            yield number, line


def overlong(line: str) -> str | None:
    """Why a line of JSON would cost too much to parse."""
    if len(line) > MAX_LINE:
        return f"is longer than the limit of {MAX_LINE:,} characters"
    if len(line) > MAX_LINE_VALUES and sum(map(line.count, ",[{")) > MAX_LINE_VALUES:
        return f"has more than the limit of {MAX_LINE_VALUES:,} commas and opening brackets"
    return None
