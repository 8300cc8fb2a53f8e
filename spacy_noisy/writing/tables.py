"""Writes CSV and TSV that a spreadsheet opens safely."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any

from ..reading.headers import DELIMITERS
from ..reading.records import BOM, STANDARD_STREAM, Input, Record, Report
from ..streaming.results import Result
from .jsonl import to_json
from .sinks import BadRecord, Sink, Stream, Writing, encode

ADDED = ("normalized", "lang")
OTHER_FIELDS = "other_fields"
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
# An amount, a phone number or a dash: with no letters or brackets, it can call nothing.
_NUMBER = re.compile(r"\s*[-+][-\d\s.,'%$€£¥₹]*([eE][-+]?\d+)?")
# A spreadsheet that expects another delimiter, as Excel does in much of Europe, starts a cell at any of these marks.
# Messages have ;-) and lists, so only what could call a function or a program counts.
_INNER_FORMULA = re.compile(
    r"""(?<=[;,\t\r\n]) (?=[ "]*[-=+@]) (?=[^;,\t\r\n]*?\w\( | (?=[^;,\t\r\n]*\|)[^;,\t\r\n]*!)""", re.VERBOSE
)


class _Number(str):
    """A JSON number as it was written. A float would round it."""


_parse_exactly = json.JSONDecoder(parse_float=_Number).decode


def _json(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{to_json(key)}: {_json(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_json, value))}]"
    return value if isinstance(value, _Number) else to_json(value)


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else _json(value)


class TableSink(Sink):
    """The columns are those of the first record. Fields that only later JSON objects have share a last column."""

    def __init__(self, out: Stream, writing: Writing, origin: Input, report: Report) -> None:
        super().__init__(out, writing, origin, report)
        self.columns: dict[str, None] = {}
        self.has_others = origin.reading.format == "jsonl"
        delimiter = origin.reading.delimiter if origin.reading.format == writing.format else None
        self._line = io.StringIO()
        self._writer = csv.writer(self._line, delimiter=delimiter or DELIMITERS[writing.format][0])

    def write(self, record: Record, value: Result) -> None:
        try:
            exact = record._replace(fields=_parse_exactly(record.raw)) if self.has_others else record
            self._write_record(exact, value.normalized or "", value.lang or "")
        except RecursionError:
            raise BadRecord("it is nested too deeply") from None

    def pass_through(self, record: Record, reason: str) -> bool:
        if record.fields is None or self.has_others:
            return False
        self._write_record(record, "", "")
        return True

    def finish(self) -> None:
        if not self.columns:
            self._write_header(self.origin.columns)

    def _guarded(self, cell: str, is_message: bool = False) -> str:
        if not self.writing.formula_guard:
            return cell
        if "(" in cell or "|" in cell:
            cell = _INNER_FORMULA.sub("'", cell)
        return f"'{cell}" if _FORMULA.match(cell) and (is_message or not _NUMBER.fullmatch(cell)) else cell

    def _write_header(self, columns: Iterable[str]) -> None:
        self.columns = dict.fromkeys(columns)
        added = self.free_names([*ADDED, OTHER_FIELDS] if self.has_others else ADDED, self.columns)
        if self.writing.format == "csv" and self.writing.path != STANDARD_STREAM:
            # Without the mark, Excel reads UTF-8 as the local code page.
            self.out.write(BOM.encode())
        self._write_row(map(self._guarded, [*self.columns, *added.values()]))

    def _write_record(self, record: Record, normalized: str, lang: str) -> None:
        fields, origin = record.fields or {}, record.origin
        if not self.columns:
            self._write_header(fields if self.has_others else origin.columns)
        cells = [self._guarded(_cell(fields.get(name)), name == origin.message_column) for name in self.columns]
        cells += self._guarded(normalized, is_message=True), lang
        others = {name: value for name, value in fields.items() if name not in self.columns}
        if self.has_others:
            cells.append(self._guarded(_json(others)) if others else "")
        elif others:
            raise ValueError(
                f"{origin.name} has columns that the first file lacks: {', '.join(others)}. "
                "Read the files apart, or give --format jsonl."
            )
        self._write_row(cells)

    def _write_row(self, cells: Iterable[str]) -> None:
        self._writer.writerow(cells)
        self.out.write(encode(self._line.getvalue()))
        self._line.seek(0)
        self._line.truncate()
