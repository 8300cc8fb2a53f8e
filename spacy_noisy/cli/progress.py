"""Reports on stderr, under which a terminal shows how far a long run has come."""

import sys
import time
from collections.abc import Sequence

from ..reading.records import Input

QUIET_SECONDS, REDRAW_SECONDS = 2.0, 0.25


def report(message: str) -> None:
    print(f"spacy-noisy: {message}", file=sys.stderr)


class Progress:
    def __init__(self, inputs: Sequence[Input], wanted: bool) -> None:
        self.inputs, self.shown = inputs, wanted and sys.stderr.isatty()
        self.size = 0 if any(origin.is_live for origin in inputs) else sum(origin.status.st_size for origin in inputs)
        self.count, self.line = 0, ""
        self.start = time.monotonic()
        self.due = self.start + QUIET_SECONDS

    def advance(self, records: int) -> None:
        self.count += records
        if self.shown and (now := time.monotonic()) >= self.due:
            self.due = now + REDRAW_SECONDS
            line = f"{self.count:,} messages, {self.count / (now - self.start):,.0f} a second"
            if self.size:
                line += f", {sum(origin.bytes_read() for origin in self.inputs) / self.size:.0%}"
            self._draw(line)

    def report(self, message: str) -> None:
        self.close()
        report(message)

    def close(self) -> None:
        if self.line:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(f"\r{' ' * len(self.line)}\r{line}", end="", file=sys.stderr, flush=True)
        self.line = line
