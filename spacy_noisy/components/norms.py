"""Writes a Doc's edits to `Token.norm_`, which is what spaCy's stock models read."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from ..rewriting.alignment import overlapping, view
from ..scanning.scanner import fold
from .tokenizer import contractions


def write_norms(doc: Doc, edits: Sequence[Sequence[Any]]) -> None:
    """A token that becomes several words or none keeps its norm: no stock model knows such a one."""
    for start, end, original, replacement, *_ in edits:
        tokens = doc.char_span(start, end, alignment_mode="expand")
        if tokens is None or original.lower() == replacement.lower():
            continue
        parts = contractions(doc.lang_ or "xx").get(fold(replacement), ()) if len(tokens) > 1 else ()
        norms = dict(parts) if len(parts) == len(tokens) else {}
        for token in tokens:
            text, at = token.text, token.idx
            word = fold(view(text, at, overlapping(edits, at, at + len(text))))
            if word and " " not in word:
                token.norm_ = norms.get(word, word)
