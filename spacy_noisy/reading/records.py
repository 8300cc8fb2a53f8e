"""An input file, how to read it, and the records that come of it."""

import codecs
import gzip
import io
import os
import re
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

STANDARD_STREAM = "-"
DEFAULT_FIELD = "text"
BOM = "\ufeff"
_GZIP_MAGIC = b"\x1f\x8b"
_UNDECODED = re.compile("[\0\ud800-\udfff]")
# What the start of a file that is no text in the given encoding looks like. Other bad bytes cost only their record.
_WRONG_STARTS = {
    "\udcff\udcfe\0\0": "is UTF-32. Give --encoding utf-32",
    "\udcff\udcfe|\udcfe\udcff|ÿþ|þÿ": "is UTF-16. Give --encoding utf-16",
    "ï»¿": "is UTF-8. Leave out --encoding",
    "([^\0]\0){3}": "looks like UTF-16. Give --encoding utf-16-le",
    "(\0[^\0]){3}": "looks like UTF-16. Give --encoding utf-16-be",
    "PK\x03\x04|\udcd0\udccf\x11": "is a workbook or a zip archive. Save it as CSV, or unpack it",
    "PAR1\x15|BZh[1-9]1AY&SY|\udcfd7zXZ|\\(\udcb5/\udcfd": "is Parquet, bzip2, xz or zstd. Convert it first",
}

Report = Callable[[str], None]


def extension(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


@dataclass(frozen=True)
class Reading:
    format: str = "text"
    field: str = DEFAULT_FIELD
    """Where the message is: a path of JSON keys, or a column's name or number."""
    encoding: str = "utf-8"
    delimiter: str | None = None
    header: bool = True
    quoting: bool = True
    unescape_html: bool = False


class Input:
    """A file or stdin. Its reader fills in what it learns of the columns."""

    def __init__(self, path: str, reading: Reading) -> None:
        self.reading = reading
        self.name = "standard input" if path == STANDARD_STREAM else path
        self._file = sys.stdin.fileno() if path == STANDARD_STREAM else path
        self.status = os.stat(self._file)  # noqa: PTH116 (Path takes no file descriptor)
        if stat.S_ISDIR(self.status.st_mode):
            raise ValueError(f"{self.name} is a folder. Name the files in it.")
        self.is_live = not stat.S_ISREG(self.status.st_mode)
        """Whether reading may have to wait, and cannot be done a second time."""
        self.header = ""
        self.columns = [reading.field]
        self.message_column = reading.field
        self._bytes: io.BufferedReader | None = None

    def bytes_read(self) -> int:
        with suppress(ValueError):
            return self._bytes.tell() if self._bytes else 0
        return self.status.st_size

    def lines(self, newline: str) -> Iterator[str]:
        """With their endings. What cannot be decoded comes through as surrogates, so that it can be kept."""
        encoding = codecs.lookup(self.reading.encoding).name
        errors = "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
        with open(self._file, "rb", closefd=isinstance(self._file, str)) as raw:
            self._bytes = raw
            data = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
            try:
                with io.TextIOWrapper(data, encoding, errors, newline) as text:
                    if first := text.readline().lstrip(BOM):
                        self._check_start(first)
                        yield first
                        yield from text
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise ValueError(f"{self.name}: the gzip data is cut short or damaged ({error}).") from error
            except UnicodeError as error:
                raise ValueError(f"{self.name} is not {encoding}, or is cut short ({error}).") from error

    def _check_start(self, line: str) -> None:
        for pattern, advice in _WRONG_STARTS.items():
            if re.match(pattern, line):
                raise ValueError(f"{self.name} {advice}.")

    def decoding_problem(self, raw: str) -> str:
        if not (found := _UNDECODED.search(raw)):
            return ""
        if found[0] == "\0":
            return "it holds a NUL, so it is binary or UTF-16; see --encoding"
        if self.reading.encoding != Reading.encoding:
            return f"it is not {self.reading.encoding}; try another --encoding"
        return "it is not utf-8; if the file comes from Windows, try --encoding cp1252"


class Record(NamedTuple):
    origin: Input
    line: int
    """The number of its first line."""
    raw: str
    """As it was read, line ending and all."""
    fields: dict[str, Any] | None
    """All that it holds, the message included; None if it could not be parsed."""
    text: str
    problem: str = ""
    """Why it has no message to normalize."""
