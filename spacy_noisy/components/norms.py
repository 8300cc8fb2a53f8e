"""Writes a Doc's edits to `Token.norm_`, which is what spaCy's stock models read."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from ..rewriting.alignment import overlapping, view
from ..scanning.scanner import fold
from .contractions import contractions

Edits = Sequence[Sequence[Any]]


def undo_norms(doc: Doc, edits: Edits) -> None:
    """Take back what an earlier run wrote."""
    write_norms(doc, [(start, end, new, old) for start, end, old, new, *_ in edits], undoing=True)


def write_norms(doc: Doc, edits: Edits, undoing: bool = False) -> None:
    """A token that becomes several words or none keeps its norm: no stock model knows such a one."""
    done = 0
    for start, end, original, replacement, *_ in edits:
        # Another tokenizer may put many edits in one token, which is still written only once.
        if end <= done or original.lower() == replacement.lower():
            continue
        tokens = doc.char_span(start, end, alignment_mode="expand")
        if tokens is None:
            continue
        done = tokens.end_char
        parts = contractions(doc.lang_ or "xx").get(fold(replacement), ())
        for number, token in enumerate(tokens):
            if len(parts) == len(tokens):
                token.norm_ = parts[number][1]
            elif undoing:
                token.norm_ = token.lex.norm_
            else:
                word = fold(view(token.text, token.idx, overlapping(edits, token.idx, token.idx + len(token))))
                if word and " " not in word:
                    token.norm_ = word
