"""Writes spaCy's DocBin. The format is one compressed block, so all of it is held until the input ends.

The format is documented at https://spacy.io/api/docbin. The class itself reads nine strings of every Token and
compresses hard, which together take as long as normalizing does.
"""

import zlib
from array import array
from collections.abc import Collection
from typing import Any

from spacy.attrs import SPACY
from spacy.tokens import Doc, DocBin
from srsly.msgpack import Packer

from ..reading.records import Input, Record, Report
from .sinks import BadRecord, Sink, Stream, Writing

FIELDS_KEY = "fields"
_EMPTY = DocBin()
_COLUMNS: list[int | str] = [*_EMPTY.attrs, SPACY]
_COMPRESSION = 1

type Packed = tuple[bytes, bytes, Collection[str], dict[str, float], bytes, dict[Any, Any]]
"""A Doc's token attributes, spaces, strings, categories, span groups and user data."""


def packed(text: str, doc: Doc) -> Packed:
    table, store = doc.to_array(_COLUMNS), doc.vocab.strings
    tokens, spaces = table[:, :-1], table[:, -1].astype(bool)
    # Heads and the like are no keys of strings: they are left out, or name a symbol, which does no harm.
    strings = [store[key] for key in set(tokens[tokens > 1].tolist()) if key in store]
    if doc.spans:
        strings += DocBin(docs=[doc]).strings
    return tokens.tobytes(), spaces.tobytes(), strings, doc.cats, doc.spans.to_bytes(), doc.user_data


class DocBinSink(Sink):
    def __init__(self, out: Stream, writing: Writing, origin: Input, report: Report) -> None:
        super().__init__(out, writing, origin, report)
        self.pack = Packer(use_bin_type=True).pack
        self.tokens, self.spaces, self.lengths = bytearray(), bytearray(), array("i")
        self.strings: set[str] = set()
        self.cats: list[dict[str, float]] = []
        self.span_groups: list[bytes] = []
        self.user_data: list[bytes] = []

    def write(self, record: Record, value: Packed) -> None:
        tokens, spaces, strings, cats, span_groups, user_data = value
        if record.origin.reading.format != "text":
            user_data = user_data | {FIELDS_KEY: record.fields}
        try:
            self.user_data.append(self.pack(user_data))
        except (OverflowError, TypeError, ValueError) as error:
            raise BadRecord(f"a DocBin cannot hold its fields ({error})") from error
        self.tokens += tokens
        self.spaces += spaces
        self.lengths.append(len(spaces))
        self.strings.update(strings)
        self.cats.append(cats)
        self.span_groups.append(span_groups)

    def finish(self) -> None:
        content = {
            "version": _EMPTY.version,
            "attrs": _EMPTY.attrs,
            "tokens": self.tokens,
            "spaces": self.spaces,
            "lengths": self.lengths.tobytes(),
            "strings": sorted(self.strings),
            "cats": self.cats,
            "flags": [{"has_unknown_spaces": False}] * len(self.lengths),
            "span_groups": self.span_groups,
            "user_data": self.user_data,
        }
        self.out.write(zlib.compress(self.pack(content), _COMPRESSION))
