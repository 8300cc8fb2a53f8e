"""Writes spaCy's DocBin. The format is one compressed block, so all of it is held until the input ends."""

from typing import Any

from spacy.tokens import Doc, DocBin
from srsly.msgpack import Packer

from ..reading.records import Input, Record, Report
from .sinks import BadRecord, Sink, Stream, Writing

FIELDS_KEY = "fields"

Packed = tuple[dict[str, Any], dict[Any, Any]]


def packed(text: str, doc: Doc) -> Packed:
    """The arrays and strings of a DocBin, since pickling the DocBin itself would compress it, and the user data."""
    return vars(DocBin(docs=[doc])), doc.user_data


class DocBinSink(Sink):
    def __init__(self, out: Stream, writing: Writing, origin: Input, report: Report) -> None:
        super().__init__(out, writing, origin, report)
        self.docs = DocBin()
        # DocBin would make a packer for each Doc's user data, which takes longer than normalizing it.
        self.packer = Packer(use_bin_type=True)

    def write(self, record: Record, value: Packed) -> None:
        doc, (state, user_data) = DocBin(), value
        vars(doc).update(state)
        fields = {} if record.origin.reading.format == "text" else {FIELDS_KEY: record.fields}
        try:
            doc.user_data.append(self.packer.pack(user_data | fields))
        except (OverflowError, TypeError, ValueError) as error:
            raise BadRecord(f"a DocBin cannot hold its fields ({error})") from error
        self.docs.merge(doc)

    def finish(self) -> None:
        self.docs.store_user_data = True
        self.out.write(self.docs.to_bytes())
