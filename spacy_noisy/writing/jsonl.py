"""Writes each record as a JSON object, with the normalized text, the language and the edits added."""

import json
from typing import Any

from ..reading.records import Record
from ..streaming.results import Result
from .sinks import BadRecord, Sink

to_json = json.JSONEncoder(ensure_ascii=False).encode
# JSON allows these in a string, but many programs split lines at them.
_LINE_SEPARATORS = "\x85\u2028\u2029"


class JsonlSink(Sink):
    names: dict[str, str] | None = None

    def write(self, record: Record, value: Result) -> None:
        fields, added = record.fields or {}, value.added_fields()
        if record.origin.reading.unescape_html:
            added = {"unescaped": value.text, **added}
        self.names = self.names or self.free_names(added, fields)
        for name in self.names.values():
            if name in fields:
                raise BadRecord(f"it has its own {name!r}, which the first record had not; give --prefix")
        self._write_beside(record, dict(zip(self.names.values(), added.values(), strict=True)))

    def pass_through(self, record: Record, reason: str) -> bool:
        normalized = self.names["normalized"] if self.names else f"{self.writing.prefix}normalized"
        added = {normalized: None, f"{self.writing.prefix}error": reason}
        if record.fields and record.fields.keys().isdisjoint(added):
            self._write_beside(record, added)
        else:
            self._write_line(to_json({**added, f"{self.writing.prefix}raw": record.raw.rstrip("\r\n")}))
        return True

    def _write_beside(self, record: Record, added: dict[str, Any]) -> None:
        # JSON that came in goes out as it was written: parsing would round long decimals and merge repeated keys.
        own = record.raw.strip() if record.origin.reading.format == "jsonl" else to_json(record.fields)
        self._write_line(f"{own[:-1]}, {to_json(added)[1:]}")

    def _write_line(self, line: str) -> None:
        for character in _LINE_SEPARATORS:
            if character in line:
                line = line.replace(character, f"\\u{ord(character):04x}")
        # Python's escape for a lone surrogate is also JSON's.
        self.out.write(f"{line}\n".encode(errors="backslashreplace"))
