"""Reports bad records, and sees that each is kept somewhere."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ..reading.records import Input, Record, Report
from .destinations import check_apart, is_file, open_output
from .sinks import Sink, Stream, Writing, encode


class Rejects(ExitStack):
    """A bad record goes to the first place there is: the file that was asked for, the output if its format can hold
    the record, a file beside the output, or the report itself.
    """

    def __init__(self, writing: Writing, inputs: Sequence[Input], report: Report) -> None:
        super().__init__()
        self.writing, self.report, self.count = writing, report, 0
        self.path = writing.rejects or (f"{writing.path}.rejects" if is_file(writing.path) else None)
        check_apart([writing.path, self.path] if self.path else [writing.path], inputs)
        self._live = any(origin.is_live for origin in inputs)
        self._file: Stream | None = None
        self._header = ""

    def __enter__(self) -> Rejects:
        # Even if it stays empty, it must replace that of an earlier run.
        if self.writing.rejects:
            self._open(self.writing.rejects)
        return self

    def finish(self) -> None:
        if self.path and not self._file and Path(self.path).exists():
            self.report(f"{self.path} is from an earlier run. This one set nothing aside.")

    def _open(self, path: str) -> Stream:
        self._file = self._file or self.enter_context(open_output(path, self._live, self.report))
        return self._file

    def add(self, record: Record, reason: str, sink: Sink) -> None:
        self.count += 1
        if not self.writing.rejects and sink.pass_through(record, reason):
            fate = "Passed through."
        else:
            sink.leave_out()
            fate = self._set_aside(record)
        self.report(f"{record.origin.name}, line {record.line}: {reason}. {fate}")

    def _set_aside(self, record: Record) -> str:
        if self.path is None and self.writing.masking and not record.origin.is_live:
            # Reports end up in logs, and the file still has the record.
            return "Left out, and not shown, since it is not masked."
        if self.path is None:
            return f"Left out: {record.raw!r}"
        # With its header, the file can be mended and read again.
        header = "" if record.origin.header == self._header else record.origin.header
        self._header, file = record.origin.header, self._open(self.path)
        file.write(encode(header + record.raw + ("" if record.raw.endswith(("\n", "\r")) else "\n")))
        file.flush()
        return f"Kept in {self.path}{', unmasked' if self.writing.masking else ''}."
