"""Logs as JSON lines, built from what is allowed: never a token, a body or a typed path."""

import logging
import sys
import time
import traceback
from contextlib import suppress

from ...events import AffrayError
from .problems import encode

_FIELDS = ("fight", "cause")


def write_line(level: str, event: str, **fields: object) -> None:
    line = encode({"time": round(time.time(), 3), "level": level, "event": event, **fields})
    with suppress(OSError, ValueError):  # a full disk under the log must not fail a request
        sys.stderr.write(line + "\n")


class JsonLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        fields = {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if record.exc_info and (error := record.exc_info[1]):
            # Only our own messages are known to hold no secret.
            fields["error"] = str(error) if isinstance(error, AffrayError) else type(error).__name__
            frames = traceback.extract_tb(error.__traceback__)
            fields["where"] = [f"{frame.filename}:{frame.lineno}" for frame in frames]
        write_line(record.levelname.lower(), record.getMessage().strip(), **fields)
