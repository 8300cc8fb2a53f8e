"""Carries the writer's capitals and apostrophes over to a replacement."""

import re

import regex

from ..letters import bare
from ..message import Message

NEARBY = 200
"""How far to look, in characters, for the other half of a quotation or the writer's kind of apostrophe."""
_OPENING_QUOTE = re.compile(r"(?<!\w)['‘’]\w")
_CLOSING_QUOTE = re.compile(r"\S['’](?!\w)")
is_styled = regex.compile(r"\p{Lu}+\p{Ll}+\p{Lu}|\p{L}+-\p{Lu}\p{Ll}").match
"""Whether a word has the inner capital of a name: YouTube, DeepL, al-Jazeera."""


def lower(text: str) -> str:
    return text.replace("İ", "i").lower()


def upper(text: str, dotted_i: bool = False) -> str:
    """With `dotted_i`, as in Turkish, i becomes İ."""
    return (text.replace("i", "İ") if dotted_i else text).upper()


def capitalize(text: str, dotted_i: bool = False) -> str:
    return upper(text[:1], dotted_i) + text[1:]


def match_case(message: Message, first: int, original: str, replacement: str, dotted_i: bool = False) -> str:
    """Ppl → People, PLS → PLEASE. A lone capital (U, B4) counts as shouting only among shouted words."""
    letters = [char for char in original if char.isalpha()]
    if letters and letters[0].islower():
        return replacement
    if len(letters) > 1:
        return (upper if original.isupper() else capitalize)(replacement, dotted_i)
    near = range(max(first - 2, 0), min(first + 3, len(message.texts)))
    words = [message.texts[i] for i in near if i != first and message.kinds[i] == "word" and len(message.texts[i]) > 1]
    if words and all(map(str.isupper, words)):
        return upper(replacement, dotted_i)
    return capitalize(replacement, dotted_i) if letters else replacement


def match_apostrophes(text: str, replacement: str) -> str:
    return replacement.replace("'", "’") if "'" in replacement and "’" in text and "'" not in text else replacement


def with_elision_mark(text: str, start: int, end: int, replacement: str) -> tuple[int, int]:
    """The span with the apostrophe that marks its missing letters (goin', 'em), unless that is half of a quotation."""
    typed, full = text[start:end].lower(), replacement.lower()
    if full[-1:] == text[end : end + 1] == ".":  # An abbreviation shares its full stop with the sentence.
        return start, end + 1
    if (
        text[end : end + 1] in ("'", "’")
        and (full[:2] == typed[:2] or bare(full) == bare(typed))
        and full[-1:] != typed[-1]
    ):
        if not _OPENING_QUOTE.search(text, max(start - NEARBY, 0), end):
            return start, end + 1
    elif text[start - 1 : start] in ("'", "’", "‘") and full[:1] != typed[0] and full[-1:] == typed[-1]:
        quoted = _CLOSING_QUOTE.search(text, start, end + NEARBY)
        if not quoted and not text[max(start - 2, 0) : start - 1].strip():
            return start - 1, end
    return start, end
