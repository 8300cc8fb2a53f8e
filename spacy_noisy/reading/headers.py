"""Finds where a table starts. The message's column shows which row is the header, and which delimiter the file uses."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from .records import Input, Reading
from .rows import Row, split_rows

DELIMITERS = {"csv": ",;\t|", "tsv": "\t,;|"}
HEADER_WITHIN = 20
# Excel takes such a first line as an order, and does not show it.
_DECLARATION = re.compile(r'"?sep=([^"\r\n])"?\s*$', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')


def find_column(cells: Sequence[str], wanted: str) -> list[int]:
    exact = [at for at, cell in enumerate(cells) if cell == wanted]
    return exact or [at for at, cell in enumerate(cells) if cell.strip().casefold() == wanted.strip().casefold()]


def _width(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells or ())


def _is_header(rows: Sequence[Row], wanted: str) -> bool:
    """Whether the last row is. Titles are narrow, or stand apart: under a full row, the name is only a value."""
    *above, row = rows
    widths = takewhile(bool, map(_width, reversed(above)))
    return bool(find_column(row.cells or (), wanted)) and all(width <= max(_width(row) // 2, 1) for width in widths)


def _delimiter_without_header(origin: Input, raw: str, delimiters: str) -> str:
    """The first row may hold a message, in which any mark but a tab can be punctuation."""
    bare = _QUOTED.sub("", raw) if origin.reading.quoting else raw
    if "\t" in delimiters and "\t" in bare:
        return "\t"
    if others := [mark for mark in delimiters[1:] if mark in bare]:
        raise ValueError(f"{origin.name} has no header to show if {others[0]!r} separates its cells. Give --delimiter.")
    return delimiters[0]


def find_start(origin: Input, lines: Iterator[str]) -> tuple[list[str], str, Row] | None:
    """The lines that were read, the delimiter, and the header or else the first row; None for an empty file."""
    reading = origin.reading
    delimiters = reading.delimiter or DELIMITERS[reading.format]
    read: list[str] = []
    # Line by line, since a live input may have no more to give yet.
    for line in islice(lines, HEADER_WITHIN):
        if not read and (declared := _DECLARATION.match(line)):
            delimiters, line = reading.delimiter or declared[1], "\n"
        read.append(line)
        splits = {mark: list(split_rows(read, mark, reading.quoting)) for mark in delimiters}
        for mark, rows in sorted(splits.items(), key=lambda split: -len(split[1][-1].cells or ())):
            if reading.header and _is_header(rows, reading.field):
                return read, mark, rows[-1]
            if not reading.header and rows[-1].cells and rows[-1].raw.strip(f"{delimiters} \r\n"):
                mark = _delimiter_without_header(origin, rows[-1].raw, delimiters)
                return read, mark, splits[mark][-1]
    if not (first := next(filter(str.strip, read), "").strip()):
        return None
    raise ValueError(
        f"{origin.name} has no column {reading.field!r}; it starts with {first[:200]!r}. "
        "Give --column NAME, or --no-header and --column NUMBER. If that line is a title, put a blank line under it."
    )


def is_truer_header(row: Row, header: Row, reading: Reading) -> bool:
    """Whether `header` was a title, such as "Comments" over a table with that column."""
    if row.line > HEADER_WITHIN or _width(header) > 1 or not (header.cells and header.cells[0]):
        return False
    splits = (next(split_rows([row.raw], mark, reading.quoting)) for mark in DELIMITERS[reading.format])
    return any(
        _width(split) > 1 and reading.field.casefold() in map(str.casefold, split.cells or ()) for split in splits
    )
