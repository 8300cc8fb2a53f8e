"""What every output format has in common."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from io import BufferedIOBase
from typing import Any, BinaryIO

from ..reading.records import STANDARD_STREAM, Input, Record, Report

Stream = BinaryIO | BufferedIOBase
SPARE_PREFIX = "noisy_"
_NO_BYTE = re.compile("[\ud800-\udc7f\udd00-\udfff]")


@dataclass(frozen=True)
class Writing:
    format: str = "text"
    path: str = STANDARD_STREAM
    rejects: str | None = None
    prefix: str = ""
    """Goes before the names of the added fields."""
    formula_guard: bool = True
    masking: bool = False
    """Whether the output is meant to hide something, which a record that is passed through would show."""


class BadRecord(Exception):
    """A sink cannot write this record. It has written no part of it."""


def encode(text: str) -> bytes:
    """UTF-8, with undecoded bytes as they came, and any other lone surrogate as its escape."""
    return _NO_BYTE.sub(lambda match: f"\\u{ord(match[0]):x}", text).encode(errors="surrogateescape")


class Sink:
    """Writes records in order. `origin` is the first input, whose columns are known once it has been read from."""

    def __init__(self, out: Stream, writing: Writing, origin: Input, report: Report) -> None:
        self.out, self.writing, self.origin, self.report = out, writing, origin, report

    def write(self, record: Record, value: Any) -> None:
        """`value` is what the format's function made of the record's Doc."""
        raise NotImplementedError

    def pass_through(self, record: Record, reason: str) -> bool:
        """Write a bad record with all that it holds, if the format can; say whether it could."""
        return False

    def leave_out(self) -> None:
        """A bad record is kept elsewhere."""

    def finish(self) -> None:
        """The input has ended."""

    def free_names(self, wanted: Iterable[str], taken: Container[str]) -> dict[str, str]:
        """For each field to add, a name that the input does not use."""
        names = {}
        for field in wanted:
            name = usual = self.writing.prefix + field
            while name in taken:
                name = SPARE_PREFIX + name
            if name != usual:
                self.report(f"the input has its own {usual!r}, so the new one is named {name!r}")
            names[field] = name
        return names
