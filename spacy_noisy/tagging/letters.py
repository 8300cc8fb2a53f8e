"""The letters of an Arabic word, without what only decorates them."""

import re
import unicodedata
from typing import NamedTuple

LONGEST_WORD = 60
"""A longer run of letters is no word, and is left whole."""

LETTERS = "\u0621-\u063a\u0641-\u064a\u0671-\u06d3"
MARKS = "\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u200c\u200d"
# Three of a letter are stretched, and so are two alifs, unless a particle is glued to the next word (ماافتح).
STRETCH = r"(?!(?<![^وفس])تتت[^ت])(?P<letter>[^\W\d])(?P=letter){2,}|(?<!\b[ميله])(?<!\bو[ميله])اا|اا(?!..)"
_STRETCH = re.compile(STRETCH)
_PLAIN = re.compile(r"(?!.*(?:(.)\1\1|اا))[\u0621-\u063a\u0641-\u064a]+")
_WORD = re.compile(rf"\d*[{MARKS}]*((?:[{LETTERS}\ufb50-\ufdf2\ufe70-\ufefc][{MARKS}]*)+)\d*")
_LETTER = re.compile(f"[{LETTERS}]")
_OTHER_KEYBOARDS = str.maketrans("ٱکیھہ", "اكيهه")
_SLIPS = str.maketrans("أإآى", "اااي")

has_arabic = re.compile(f"[{LETTERS}\ufb50-\ufdf2\ufe70-\ufefc]").search


class Letters(NamedTuple):
    form: str
    places: list[int] | None = None
    """Where each letter starts in the word as typed, and where the last ends. None if the form is the word."""


def letters_of(word: str) -> Letters | None:
    """Without marks, presentation forms, stretching, or digits at either end. None if this is no Arabic word."""
    if len(word) > LONGEST_WORD:
        return None
    if _PLAIN.fullmatch(word):
        return Letters(word)
    if not (match := _WORD.fullmatch(word)):
        return None
    found = [
        (letter, at)
        for at in range(*match.span(1))
        for letter in _LETTER.findall(unicodedata.normalize("NFKC", word[at]).translate(_OTHER_KEYBOARDS))
    ]
    # Of a stretched letter one stays, but two of a lam, which the article so often doubles.
    for run in reversed(list(_STRETCH.finditer("".join(letter for letter, _ in found)))):
        del found[run.start() + 1 + (run[0][0] == "ل") : run.end()]
    if not found:
        return None
    start = len(word) - len(word.lstrip("0123456789٠١٢٣٤٥٦٧٨٩"))
    return Letters("".join(letter for letter, _ in found), [start, *(at for _, at in found[1:]), match.end(1)])


def loose(form: str) -> str:
    """Without the distinctions that people seldom type."""
    return form.translate(_SLIPS)
