"""Writes spaCy's DocBin. The format is one compressed block, so all of it is held until the input ends."""

import srsly
from spacy.tokens import Doc, DocBin

from ..reading.records import Input, Record, Report
from .sinks import BadRecord, Sink, Stream, Writing

FIELDS_KEY = "fields"


def packed(text: str, doc: Doc) -> DocBin:
    """A DocBin holds arrays and its own strings, so it outlives the memory zone."""
    return DocBin(store_user_data=True, docs=[doc])


class DocBinSink(Sink):
    def __init__(self, out: Stream, writing: Writing, origin: Input, report: Report) -> None:
        super().__init__(out, writing, origin, report)
        self.docs = DocBin(store_user_data=True)

    def write(self, record: Record, value: DocBin) -> None:
        if record.origin.reading.format != "text":
            user_data = srsly.msgpack_loads(value.user_data[0], use_list=False)
            try:
                value.user_data[0] = srsly.msgpack_dumps({**user_data, FIELDS_KEY: record.fields})
            except (OverflowError, ValueError) as error:
                raise BadRecord(f"a DocBin cannot hold its fields ({error})") from error
        self.docs.merge(value)

    def finish(self) -> None:
        self.out.write(self.docs.to_bytes())
