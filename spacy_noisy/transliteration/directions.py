"""A shipped language's two directions, loaded on first use and kept for the life of the process."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import regex

from ..lookups.store import Store
from .languages import language, model_files
from .network import SpellingNetwork
from .search import Speller
from .transliterator import ISOLATED_WORDS, Candidates, Transliterator

# For a few words at a time, a wider search costs next to nothing.
BREADTH = 3
LATIN_WORD = regex.compile(r"(\p{Latin}[\p{Latin}\p{M}]*)")
WORD_WITH_DIGITS = regex.compile(r"((?<![0-9])[0-9]*+\p{Latin}(?:[\p{Latin}\p{M}0-9]|['’](?=\p{Latin}))*)")
MARK = regex.compile(r"[\p{M}'’]")


class Direction(NamedTuple):
    """`split` gives text and source-script words in turn, starting and ending with text that may be empty."""

    split: Callable[[str], list[str]]
    convert: Callable[[Sequence[str]], list[Candidates]]


def plain_latin(word: str) -> str:
    return MARK.sub("", unicodedata.normalize("NFKD", word)).lower()


@cache
def to_native(lang: str) -> Direction:
    transliterator = Transliterator(Store(), **model_files(lang), frequency_weight=ISOLATED_WORDS, breadth=BREADTH)
    # In Arabizi digits are letters, so a word takes in all those around it.
    has_digits = any(map(str.isdigit, transliterator.ranker.speller.network.alphabet))
    split = (WORD_WITH_DIGITS if has_digits else LATIN_WORD).split
    return Direction(split, lambda words: transliterator([plain_latin(word) for word in words]))


@cache
def to_latin(lang: str) -> Direction:
    network = Store().model(model_files(lang)["romanizer"], SpellingNetwork)
    speller, letters = Speller(network, breadth=BREADTH), regex.escape(network.alphabet.strip())
    native_word = regex.compile(rf"((?=\p{{L}})[{letters}][{letters}\p{{M}}\u200c\u200d]*)")

    def convert(words: Sequence[str]) -> list[Candidates]:
        # What the network never saw is a mark that romanization ignores, such as an Urdu vowel sign.
        found = speller(["".join(filter(network.readable.__contains__, word)) for word in words])
        return [sorted(spellings.items(), key=lambda pair: -pair[1]) for spellings in found]

    return Direction(lambda text: native_word.split(language(lang).standardize(text)), convert)
