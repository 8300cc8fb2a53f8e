"""Reads CSV and TSV."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from .headers import find_column, find_start, is_truer_header
from .records import Input, Record, Report
from .rows import Row, split_rows

_QUOTE_ADVICE = "if the file does not quote its cells, give --no-quoting"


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


def _name_columns(origin: Input, cells: list[str]) -> None:
    wanted = origin.reading.field
    if origin.reading.header:
        places = find_column(cells, wanted)
        if len(places) > 1:
            raise ValueError(f"{origin.name} has {len(places)} columns named {wanted!r}. Rename all but one.")
        origin.columns = _distinct(cells)
        origin.message_column = origin.columns[places[0]]
    elif wanted.isdecimal() and 1 <= int(wanted) <= len(cells):
        origin.columns = [f"column_{number}" for number in range(1, len(cells) + 1)]
        origin.message_column = origin.columns[int(wanted) - 1]
    else:
        raise ValueError(f"{origin.name}: with --no-header, give --column a number from 1 to {len(cells)}.")


def _joins_rows(row: Row, columns: int) -> bool:
    """Whether each line has the tabs of a whole row, as when one message opens a quote and a later one ends it."""
    lines = row.raw.rstrip("\r\n").split("\n")
    return len(lines) > 1 and columns > 1 and all(line.count("\t") == columns - 1 for line in lines)


def _record(origin: Input, row: Row) -> Record:
    columns, problem = origin.columns, origin.decoding_problem(row.raw)
    if row.cells is None or _joins_rows(row, len(columns)):
        cause = "its quotes do not pair up" if row.cells is None else "its quotes join several rows into one"
        return Record(origin, row.line, row.raw, None, "", problem or f"{cause}; {_QUOTE_ADVICE}")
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
    if not (found := find_start(origin, lines)):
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
        if reading.header and is_truer_header(row, header, reading):
            raise ValueError(
                f"{origin.name}: line {header.line} names the column, but looks like a title over the header in line "
                f"{row.line}. Remove the title."
            )
        if row.raw.strip(f"{delimiter} \r\n"):
            yield _record(origin, row)
