"""Finds the pieces of a text. Every stage works on these, whatever tokenizer made the Doc."""

import re
from typing import NamedTuple

from ..caching import StringCache
from .patterns import APOSTROPHES, CHUNK, KINDS, PIECE

SENTENCE_END, COMMA, NUMBER = "<end>", "<comma>", "<number>"
_PUNCTUATION = {**dict.fromkeys(".!?…।؟۔", SENTENCE_END), **dict.fromkeys(",;،", COMMA), ":": "<colon>"}
_KIND_FORMS = {kind: f"<{kind}>" for kind in KINDS}
PLACEHOLDERS = frozenset([*_PUNCTUATION.values(), *_KIND_FORMS.values()])

_STRAIGHTEN = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
_LONG_RUN = re.compile(r"([^\W\d])\1{3,}")
# A digit can be a word ("2 u"), but not inside "$2", "2%" or "(2)".
_FREE_DIGIT = re.compile(r"[0-9][.,!?]*")


class Piece(NamedTuple):
    text: str
    kind: str
    form: str
    """What the models see: a word in lower case with long runs cut to three letters, else one of PLACEHOLDERS."""
    width: int
    """Length with the whitespace that follows."""


def fold(text: str) -> str:
    """Lower case, with straight apostrophes."""
    lower = text.lower()
    return lower if lower.isalnum() else lower.translate(_STRAIGHTEN)


def form_of(word: str) -> str:
    return _LONG_RUN.sub(r"\1\1\1", fold(word))


def scan_chunk(chunk: str) -> tuple[Piece, ...]:
    body = chunk.rstrip()
    if body.isascii() and body.isalpha() and body[0] not in "xX":  # Most chunks; xD is an emoticon.
        return (Piece(body, "word", form_of(body), len(chunk)),)
    pieces = []
    for match in PIECE.finditer(body):
        text, kind = match[0], match.lastgroup or "punct"
        if kind == "word":
            form = form_of(text)
        elif kind == "punct":
            form = _PUNCTUATION.get(text[0], "<punct>")
        else:
            form = text if kind == "number" and _FREE_DIGIT.fullmatch(body) else _KIND_FORMS[kind]
        pieces.append((text, kind, form, match.start()))
    ends = [piece[3] for piece in pieces[1:]] + [len(chunk)]
    return tuple(Piece(text, kind, form, end - start) for (text, kind, form, start), end in zip(pieces, ends, strict=False))


_CHUNKS = StringCache(scan_chunk)


def scan(text: str) -> list[Piece]:
    """The pieces in order. They cover the text from its first character that is not whitespace."""
    pieces: list[Piece] = []
    for chunk in CHUNK.findall(text):
        pieces += _CHUNKS[chunk]
    return pieces
