"""Arabic spelling without what writers leave out or mix up."""

import re

ARTICLE = "ال"
SHADDA = "\u0651"
MARKS = re.compile("[\u0640\u064b-\u065f\u0670]")
"""Diacritics and tatweel."""
WEAK = re.compile("[^ب-غف-ه]|ة")
"""All but the consonants that a root keeps in every form."""
_VOWELS = re.compile("[\u0640\u064b-\u0650\u0652-\u065f\u0670]")
# Indexed by code point, which is several times quicker to translate by than a dict.
_FOLDED = "".join(map(chr, range(0x800))).translate(str.maketrans("أإآٱىیةہھؤئپڤچڭگݣڨک", "ااااييهههءءبفجككككك"))


def bare(word: str) -> str:
    return MARKS.sub("", word)


def skeleton(word: str) -> str:
    """The letters and shaddas, which tell the derived forms of a verb apart."""
    return _VOWELS.sub("", word)


def fold(word: str) -> str:
    """One spelling, of the same length, for all the seats of hamza, for ى and ي, ة and ه, and for borrowed letters."""
    return word.translate(_FOLDED)


def as_heard(word: str) -> str:
    """The dialects of the cities say the interdentals as stops."""
    return word.replace("ث", "ت").replace("ذ", "د").replace("ظ", "ض")


def attach(proclitics: str, word: str) -> str:
    """The article is written once, and loses its alif after the preposition ل."""
    if word.startswith(ARTICLE) and proclitics.endswith("ل"):
        word = word[len(ARTICLE) if proclitics.endswith((ARTICLE, "لل")) else 1 :]
    return proclitics + word
