"""Reading and writing files, so that a failure names the file and destroys nothing."""

import codecs
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .chain import MAGIC, Log, unpack_log
from .errors import BadInput, BadLog, NotALog
from .jsonl import from_jsonl
from .limits import MAX_LOG_BYTES

FilePath = str | os.PathLike[str]


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Puts the file's name before any error about its content."""
    try:
        yield
    except BadLog as error:
        raise BadLog(error.commit, error.cause, os.fspath(path)) from None
    except BadInput as error:
        lines = (f"{os.fspath(path)}: {line}" for line in str(error).split("\n"))
        error.args = ("\n".join(lines),)
        raise


def read_bytes(path: FilePath, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > limit:
        raise BadInput(f"the file is larger than the limit of {limit // 2**20} MB")
    return data


def decode_text(data: bytes, errors: str = "strict") -> str:
    """Text as editors and Windows shells save it: UTF-8 or UTF-16, with or without a BOM."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        return data.decode(encoding, errors)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}: this is not UTF-8 or UTF-16 text; save it as UTF-8") from None


def parse_log(data: bytes) -> Log:
    """A log in either form, told apart by content and not by name."""
    if data.startswith(MAGIC):
        return unpack_log(data)
    if not data:
        raise NotALog("the file is empty, so it is not an affray log")
    # A damaged character then shows as a wrong hash in its own commit.
    return from_jsonl(decode_text(data, errors="replace"))


def read_log(path: FilePath) -> Log:
    with naming(path):
        return parse_log(read_bytes(path, MAX_LOG_BYTES))


def write_files(files: Sequence[tuple[FilePath, bytes, int]]) -> None:
    """Writes each (path, content, mode), replacing nothing until all are safe on disk."""
    drafts: list[tuple[Path, Path]] = []
    path: FilePath = ""
    try:
        for path, content, mode in files:
            target = Path(path)
            try:
                old_mode = target.stat().st_mode
            except FileNotFoundError:
                old_mode = stat.S_IFREG | mode
            if not stat.S_ISREG(old_mode):
                target.write_bytes(content)  # a pipe or a device is written to, never replaced
                continue
            target = target.resolve()
            mode &= stat.S_IMODE(old_mode) | 0o600
            draft = target.with_name(f".affray-{os.urandom(6).hex()}.tmp")
            drafts.append((draft, target))
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        for draft, path in drafts:
            draft.replace(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(f"{os.fspath(path)}: cannot be written: {cause}") from None
    finally:
        for draft, _ in drafts:
            with suppress(OSError):
                draft.unlink()


def write_file(path: FilePath, content: bytes) -> None:
    write_files([(path, content, 0o666)])
