"""Finds the pieces of a text. Every stage works on these, whatever tokenizer made the Doc."""

import re
from typing import Any

from ..caching import StringCache
from .patterns import APOSTROPHES, CHUNK, KINDS, PIECE, PLAIN_CHUNK

SENTENCE_END, COMMA, NUMBER = "<end>", "<comma>", "<number>"
_PUNCTUATION = {**dict.fromkeys(".!?…।؟۔", SENTENCE_END), **dict.fromkeys(",;،", COMMA), ":": "<colon>"}
_KIND_FORMS = {kind: f"<{kind}>" for kind in KINDS}
PLACEHOLDERS = frozenset([*_PUNCTUATION.values(), *_KIND_FORMS.values()])

_SIGILS = {"#": "hashtag", "@": "mention"}
_STRAIGHTEN = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
_LONG_RUN = re.compile(r"([^\W\d])\1{3,}")
# A digit can be a word ("2 u"), but not inside "$2", "2%" or "(2)".
_FREE_DIGIT = re.compile(r"[0-9][.,!?]*")


Pieces = tuple[Any, ...]
"""For each piece in turn, five items: its text, kind and form, the whitespace after it, and the length of both.

The form is what the models see: a word in lower case with long runs cut to three letters, else one of PLACEHOLDERS.
The sequence is flat because an object per piece took a sixth of the pipeline's time, in allocation and collection.
"""


def fold(text: str) -> str:
    """Lower case, with straight apostrophes."""
    lower = text.lower()
    # Python lowers İ to two characters.
    return lower if lower.isalnum() else lower.translate(_STRAIGHTEN).replace("i\u0307", "i")


def form_of(word: str) -> str:
    form = fold(word)
    if _LONG_RUN.search(form):
        return _LONG_RUN.sub(r"\1\1\1", form)
    return word if form == word else form  # One string fewer to hold.


def _scan_chunk(chunk: str) -> Pieces:
    plain = PLAIN_CHUNK.fullmatch(chunk)
    if not plain:
        return scan_any_chunk(chunk)
    text, mark, gap = plain.groups()
    kind = _SIGILS.get(text[0], "word")
    form = form_of(text) if kind == "word" else _KIND_FORMS[kind]
    if mark:
        return text, kind, form, "", len(text), mark, "punct", _PUNCTUATION[mark], gap, 1 + len(gap)
    return text, kind, form, gap, len(chunk)


def scan_any_chunk(chunk: str) -> Pieces:
    body = chunk.rstrip()
    pieces: list[Any] = []
    start = 0
    while match := start < len(body) and PIECE.match(chunk, start):
        kind, end = match.lastgroup or "punct", match.end()
        text = match[kind]
        if kind == "word":
            form = form_of(text)
        elif kind == "punct":
            form = _PUNCTUATION.get(text[0], "<punct>")
        else:
            form = text if kind == "number" and _FREE_DIGIT.fullmatch(body) else _KIND_FORMS[kind]
        pieces += text, kind, form, chunk[start + len(text) : end], end - start
        start = end
    return tuple(pieces)


_CHUNKS = StringCache(_scan_chunk)


def scan(text: str) -> Pieces:
    """The pieces in order. They cover the text from its first character that is not whitespace."""
    pieces: list[Any] = []
    for own in map(_CHUNKS.__getitem__, CHUNK.findall(text)):
        pieces += own
    return tuple(pieces)
