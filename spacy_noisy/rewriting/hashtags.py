"""Splits a hashtag into words."""

import regex

from ..letters import bare
from ..lexicon import Lexicon
from ..scanning.scanner import fold

LONGEST_WORD = 20
# A word costs this less its Zipf frequency: minus the log of its probability, and a little more for the cut.
WORD_COST = 9.5
UNKNOWN_COST, UNKNOWN_LETTER_COST = 7.5, 0.9

_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{L}\p{M}\u200c\u200d--\p{Lu}]+|\p{N}+", regex.VERSION1)


def segment(text: str, lexicon: Lexicon) -> list[str]:
    """The likeliest words by their frequencies. Any stretch may also be left whole, as an unknown word."""
    if not bare(text).isascii():
        return [text]
    lower = fold(text)
    best = [(0.0, 0)]
    for end in range(1, len(text) + 1):
        paths = []
        for start in range(max(end - LONGEST_WORD, 0), end):
            word = lower[start:end]
            usable = lexicon.is_target(word) or (len(word) == len(text) and word in lexicon.index)
            cost = WORD_COST - lexicon.frequency(word) if usable else UNKNOWN_COST + UNKNOWN_LETTER_COST * len(word)
            paths.append((best[start][0] + cost, start))
        best.append(min(paths))
    words, end = [], len(text)
    while end:
        start = best[end][1]
        words.append(text[start:end])
        end = start
    return words[::-1]


def split_hashtag(tag: str, lexicon: Lexicon | None) -> str:
    """Capitals, digits and underscores mark cuts; the lexicon, if the language has one, finds the rest."""
    if lexicon and lexicon.is_target(tag[1:].lower()) and not tag[1:2].isupper():
        return tag[1:]  # iPhone
    parts: list[str] = _PART.findall(tag)
    if lexicon and not (
        len(parts) > 1 and all(part[0].isupper() or part.isdigit() for part in parts[1:]) and not tag.islower()
    ):
        parts = [word for part in parts for word in ([part] if part.isdigit() else segment(part, lexicon))]
    return " ".join(parts)
