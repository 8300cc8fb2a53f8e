"""Reads one message a line."""

from collections.abc import Iterator

from .records import Input, Record, Report


def read_text(origin: Input, report: Report) -> Iterator[Record]:
    # Only a line feed ends a message, so that line numbers are those of `wc` and `paste`.
    for number, raw in enumerate(origin.lines(newline="\n"), 1):
        text = raw.removesuffix("\n").removesuffix("\r")
        yield Record(origin, number, raw, {origin.message_column: text}, text, origin.decoding_problem(raw))
