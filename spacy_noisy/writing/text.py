"""Writes one line for each record."""

import re

from spacy.tokens import Doc

from ..components.attributes import doc_normalized
from ..reading.records import Record
from .sinks import Sink, encode

_LINE_BREAK = re.compile(r"\r\n?|\n")


def clean_text(text: str, doc: Doc) -> str:
    return doc_normalized(doc)


class TextSink(Sink):
    def write(self, record: Record, value: str) -> None:
        # A carriage return that did not end a line of the input ends none here.
        if "\n" in value or ("\r" in value and record.origin.reading.format != "text"):
            value = _LINE_BREAK.sub(" ", value)
        self.out.write(f"{value}\n".encode())

    def pass_through(self, record: Record, reason: str) -> bool:
        if self.writing.masking or record.origin.reading.format != "text":
            return False
        self.out.write(encode(record.raw.removesuffix("\n").removesuffix("\r") + "\n"))
        return True

    def leave_out(self) -> None:
        self.out.write(b"\n")
