"""Reads CSV and TSV. The message's column shows which row is the header, and which delimiter the file uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from .records import Input, Record, Report
from .rows import Row, split_rows

DELIMITERS = {"csv": ",;\t|", "tsv": "\t,;|"}
HEADER_WITHIN = 20
_BROKEN_QUOTE = "its quotes do not pair up; if the file does not quote its cells, give --no-quoting"


def _find_column(cells: Sequence[str], wanted: str) -> list[int]:
    exact = [at for at, cell in enumerate(cells) if cell == wanted]
    return exact or [at for at, cell in enumerate(cells) if cell.strip().casefold() == wanted.strip().casefold()]


def _distinct(names: Sequence[str]) -> list[str]:
    seen, taken, distinct = Counter[str](), set(names), []
    for name in names:
        seen[name] += 1
        new = name
        while seen[name] > 1 and new in taken:
            new, seen[name] = f"{name}_{seen[name]}", seen[name] + 1
        taken.add(new)
        distinct.append(new)
    return distinct


def _find_header(origin: Input, lines: Iterator[str]) -> tuple[list[str], str, Row] | None:
    """The lines that were read, the delimiter and the header; None for an empty file."""
    reading = origin.reading
    delimiters = reading.delimiter or DELIMITERS[reading.format]
    read: list[str] = []
    # Line by line, since a live input may have no more to give yet.
    for line in islice(lines, HEADER_WITHIN):
        read.append(line)
        last = [(mark, list(split_rows(read, mark, reading.quoting))[-1]) for mark in delimiters]
        last.sort(key=lambda pair: -len(pair[1].cells or ()))
        for delimiter, row in last:
            if row.cells and (_find_column(row.cells, reading.field) if reading.header else any(row.cells)):
                return read, delimiter, row
    if not (first := next(filter(str.strip, read), "").strip()):
        return None
    raise ValueError(
        f"{origin.name} has no column {reading.field!r}; it starts with {first[:200]!r}. "
        "Give --column NAME, or --no-header and --column NUMBER."
    )


def _name_columns(origin: Input, cells: list[str]) -> None:
    wanted = origin.reading.field
    if origin.reading.header:
        places = _find_column(cells, wanted)
        if len(places) > 1:
            raise ValueError(f"{origin.name} has {len(places)} columns named {wanted!r}. Rename all but one.")
        origin.columns = _distinct(cells)
        origin.message_column = origin.columns[places[0]]
    elif wanted.isdecimal() and 1 <= int(wanted) <= len(cells):
        origin.columns = [f"column_{number}" for number in range(1, len(cells) + 1)]
        origin.message_column = origin.columns[int(wanted) - 1]
    else:
        raise ValueError(f"{origin.name}: with --no-header, give --column a number from 1 to {len(cells)}.")


def _record(origin: Input, row: Row) -> Record:
    columns, problem = origin.columns, origin.decoding_problem(row.raw)
    if row.cells is None:
        return Record(origin, row.line, row.raw, None, "", problem or _BROKEN_QUOTE)
    if any(row.cells[len(columns) :]):
        problem = problem or f"it has {len(row.cells)} cells for {len(columns)} columns; a cell may lack its quotes"
        return Record(origin, row.line, row.raw, None, "", problem)
    # Spreadsheets may leave out the empty cells at the end of a row.
    fields = dict(zip(columns, row.cells, strict=False))
    if origin.message_column not in fields:
        problem = problem or f"it ends before the column {origin.message_column!r}"
    return Record(origin, row.line, row.raw, fields, fields.get(origin.message_column, ""), problem)


def read_table(origin: Input, report: Report) -> Iterator[Record]:
    reading, lines = origin.reading, origin.lines(newline="")
    if not (found := _find_header(origin, lines)):
        return
    read, delimiter, header = found
    for number, line in enumerate(read[: header.line - 1], 1):
        if line.strip(f"{delimiter} \r\n"):
            report(f"{origin.name}, line {number}: left out, as it is above the header: {line.strip()!r}")
    cells = header.cells or []
    spaced = reading.header and {cell[:1] for cell in cells[1:]} == {" "}
    rows = split_rows(chain(read[header.line - 1 :], lines), delimiter, reading.quoting, header.line, spaced)
    if reading.header:
        origin.header = next(rows).raw
        if problem := origin.decoding_problem(origin.header):
            raise ValueError(f"{origin.name}, line {header.line}: the header cannot be read, as {problem}.")
    _name_columns(origin, [cell.lstrip() for cell in cells] if spaced else cells)
    for row in rows:
        if row.raw.strip(f"{delimiter} \r\n"):
            yield _record(origin, row)
