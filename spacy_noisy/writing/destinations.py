"""Opens outputs so that none harms an input, and none looks complete before it is."""

import gzip
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from ..reading.records import STANDARD_STREAM, Input, Report
from .sinks import Stream

# gzip's own default; Python's, 9, takes longer and saves next to nothing.
_COMPRESSION = 6


def _status(path: str) -> os.stat_result | None:
    with suppress(OSError):
        return os.fstat(sys.stdout.fileno()) if path == STANDARD_STREAM else Path(path).stat()
    return None


def _is_stdout(path: str) -> bool:
    status, stdout = _status(path), _status(STANDARD_STREAM)
    return path == STANDARD_STREAM or bool(status and stdout and os.path.samestat(status, stdout))


def is_file(path: str) -> bool:
    """Whether it is, or will be, a file that can be replaced: not a stream, a pipe or a device."""
    status = _status(path)
    return not _is_stdout(path) and (status is None or stat.S_ISREG(status.st_mode))


def check_apart(paths: Sequence[str], inputs: Iterable[Input]) -> None:
    """Files are compared by identity, which sees through links and redirections."""
    if len({STANDARD_STREAM if _is_stdout(path) else Path(path).resolve() for path in paths}) < len(paths):
        raise ValueError("The output and the rejects cannot go to the same place.")
    for origin in inputs:
        for path in paths:
            if not origin.is_live and (status := _status(path)) and os.path.samestat(status, origin.status):
                name = "Standard output" if path == STANDARD_STREAM else path
                raise ValueError(f"{name} is also an input ({origin.name}). Write to another file.")


@contextmanager
def _replacing(path: str, keep_partial: bool, report: Report) -> Iterator[Stream]:
    target, old = Path(path).resolve(), _status(path)
    if path.endswith(("/", os.sep)):
        raise ValueError(f"Cannot write {path}: it names a folder. Name a file in it.")
    if not target.parent.is_dir():
        raise ValueError(f"Cannot write {path}: there is no folder {target.parent}.")
    if old and not os.access(target, os.W_OK):
        raise ValueError(f"Cannot write {path}: it is read-only.")
    partial = target.with_name(f"{target.name[:50]}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            if old:
                partial.chmod(stat.S_IMODE(old.st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except BaseException:
        if keep_partial and partial.exists() and partial.stat().st_size:
            report(f"what was written so far is in {partial}")
        else:
            partial.unlink(missing_ok=True)
        raise


@contextmanager
def open_output(path: str, keep_partial: bool, report: Report) -> Iterator[Stream]:
    """A file gets its name only if the block ends well. Otherwise it is removed, unless `keep_partial`."""
    if _is_stdout(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with (
        _replacing(path, keep_partial, report) if is_file(path) else Path(path).open("wb") as file,
        gzip.GzipFile("", "wb", _COMPRESSION, file, 0) if path.lower().endswith(".gz") else nullcontext(file) as out,
    ):
        yield out
