"""A word's readings. What is the same for many words (affixes, tags, features) is a shape, and is held once."""

from functools import cache, lru_cache
from typing import NamedTuple

Morphemes = tuple[tuple[str, str], ...]

CONTENT_TAGS = frozenset(["NOUN", "V", "ADJ", "NUM", "ADV"])
INFLECTION_TAGS = frozenset(["NSUFF", "CASE"])


class Shape(NamedTuple):
    prefixes: str
    """A chain, such as و/CONJ+ال/DET."""
    suffixes: str
    tag: str
    """The stem's, in the QCRI scheme."""
    pos: str
    features: str = ""
    guessed: str = ""
    """A question mark if the lexicon has no such word."""

    def morphemes(self, form: str) -> Morphemes:
        before, after = unchain(self.prefixes), unchain(self.suffixes)
        return (*before, (stem_of(form, self.prefixes, self.suffixes), self.tag), *after)


class Reading(NamedTuple):
    shape: Shape
    lemma: str
    prior: float
    """Its log odds against the word's likeliest reading, before context."""


def chain(morphemes: Morphemes) -> str:
    return "+".join(map("/".join, morphemes))


@cache
def unchain(chained: str) -> Morphemes:
    return tuple((text, tag) for link in chained.split("+") if link for text, tag in [link.split("/")])


@cache
def spelling(chained: str) -> str:
    return "".join(text for text, _ in unchain(chained))


def stem_of(form: str, prefixes: str, suffixes: str) -> str:
    return form[len(spelling(prefixes)) : len(form) - len(spelling(suffixes))]


@lru_cache(10_000)
def _around(before: Morphemes, after: Morphemes) -> tuple[str, str]:
    return chain(before), chain(after)


def around_stem(morphemes: Morphemes) -> tuple[str, str, str]:
    """The prefixes, the suffixes and the stem's tag. Without a content word, the stem is the last free morpheme."""
    content = [i for i, (_, tag) in enumerate(morphemes) if tag in CONTENT_TAGS]
    at = max(content, key=lambda i: len(morphemes[i][0])) if content else len(morphemes) - 1
    while at and not content:
        text, tag = morphemes[at]
        enclitic = (
            tag == "PRON" and morphemes[at - 1][0] not in "وف" and len(text) < 3 + text.endswith(("ما", "وم", "ون"))
        )
        if not (enclitic or tag == "NEG_PART" or tag in INFLECTION_TAGS):
            break
        at -= 1
    return *_around(morphemes[:at], morphemes[at + 1 :]), morphemes[at][1]
