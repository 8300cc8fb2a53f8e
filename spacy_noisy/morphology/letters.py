"""Arabic spelling without what writers leave out or mix up."""

import re

SHADDA = "\u0651"
MARKS = re.compile("[\u0640\u064b-\u065f\u0670]")
"""Diacritics and tatweel."""
_VOWELS = re.compile("[\u0640\u064b-\u0650\u0652-\u065f\u0670]")
_FOLDED = str.maketrans("أإآٱىةؤئ", "اااايهءء")


def bare(word: str) -> str:
    return MARKS.sub("", word)


def skeleton(word: str) -> str:
    """The letters and shaddas, which tell the derived forms of a verb apart."""
    return _VOWELS.sub("", word)


def fold(word: str) -> str:
    """One spelling, of the same length, for all the seats of hamza, for ى and ي, and for ة and ه."""
    return word.translate(_FOLDED)
