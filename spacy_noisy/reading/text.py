"""Reads one message a line."""

import re
from collections.abc import Iterator

from .records import Input, Record, Report

_JSON_OBJECT = re.compile(r'\{\s*"[^"]*"\s*:')


def read_text(origin: Input, report: Report) -> Iterator[Record]:
    # Only a line feed ends a message, so that line numbers are those of `wc` and `paste`.
    for number, raw in enumerate(origin.lines(newline="\n"), 1):
        text = raw.removesuffix("\n").removesuffix("\r")
        if number == 1 and _JSON_OBJECT.match(text):
            report(f"{origin.name} looks like JSONL, but is read as text, keys and all. Give --field for JSONL.")
        yield Record(origin, number, raw, {origin.message_column: text}, text, origin.decoding_problem(raw))
