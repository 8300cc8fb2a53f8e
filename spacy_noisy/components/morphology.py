"""Writes the tagger's results to spaCy's own attributes, and to the record."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from operator import add

import numpy as np
from spacy.attrs import LEMMA, LENGTH, MORPH, POS
from spacy.tokens import Doc

from ..message import Message
from ..tagging.tagger import Tagged


def _write_by_offset(doc: Doc, message: Message, tagged: Tagged) -> None:
    """A token of another tokenizer is described by the first stem in it, or else by the first clitic."""
    starts, parts = list[int](), []
    for start, parse in zip(message.starts, tagged.parses, strict=False):
        starts += accumulate(map(len, parse.tokens[:-1]), initial=start)
        is_arabic = "|" in parse.scheme
        parts += [(is_arabic, n == parse.stem, parse.notes[3 * n : 3 * n + 3]) for n in range(len(parse.tokens))]
    for token in doc:
        if token.is_space:
            continue
        inside = parts[max(bisect_right(starts, token.idx) - 1, 0) : bisect_left(starts, token.idx + len(token))]
        is_arabic, _, (lemma, pos, features) = max(inside, key=lambda part: part[:2])
        if is_arabic or (pos and not token.pos):
            token.lemma_, token.pos_ = lemma, pos
            token.set_morph(features)  # type: ignore[attr-defined]


def write_morphology(doc: Doc, message: Message) -> None:
    if not (tagged := message.tagged):
        return
    tokens: list[str] = []
    notes: list[str] = []
    for parse in tagged.parses:
        tokens += parse.tokens
        notes += parse.notes
    ends = map(add, message.starts, map(len, message.texts), strict=False)
    message.record["morphemes"] = tuple(zip(message.starts, ends, [p.scheme for p in tagged.parses], strict=False))
    message.record["dialect"] = tagged.dialect
    present = doc.to_array([LENGTH, LEMMA, POS, MORPH])
    if present[:, 0].tolist() == list(map(len, tokens)) and not present[:, 1:].any():
        hashes = np.fromiter(map(doc.vocab.strings.add, notes), np.uint64, len(notes))
        doc.from_array([LEMMA, POS, MORPH], hashes.reshape(-1, 3))  # type: ignore[arg-type]
    else:
        _write_by_offset(doc, message, tagged)
