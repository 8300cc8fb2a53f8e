"""Writes a page of what changed. Its summary comes first, so the rows wait in a temporary file until the input ends."""

import shutil
import tempfile
import weakref

from ..reading.records import Input, Record, Report
from ..views.explanation import Explanation
from ..views.page import CLOSING, DOCUMENT_END, DOCUMENT_START, Page
from .sinks import Sink, Stream, Writing


class HtmlSink(Sink):
    def __init__(self, out: Stream, writing: Writing, origin: Input, report: Report) -> None:
        super().__init__(out, writing, origin, report)
        self.page = Page()
        self.rows = tempfile.TemporaryFile()  # noqa: SIM115 (a run that stops never calls `finish`)
        self.close = weakref.finalize(self, self.rows.close)

    def write(self, record: Record, value: Explanation) -> None:
        label = str(record.line) if record.origin is self.origin else f"{record.origin.name}:{record.line}"
        self.rows.write(self.page.row(value, label).encode())

    def leave_out(self) -> None:
        self.page.left_out += 1

    def finish(self) -> None:
        self.out.write(f"{DOCUMENT_START}{self.page.opening()}".encode())
        self.rows.seek(0)
        shutil.copyfileobj(self.rows, self.out)
        self.out.write(f"{CLOSING}{DOCUMENT_END}".encode())
        self.close()
