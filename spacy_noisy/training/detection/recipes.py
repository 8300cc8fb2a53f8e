"""The reviewable tables that say what goes into each language's model."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from ...lookups.store import SHIPPED, Store
from ...lookups.tables import read_rows
from .frequencies import Frequencies, mixture, normalized, respelled

RECIPES = SHIPPED / "languages" / "recipes"
UNACCENTED_SHARE = 0.2
# Flattens the head of Zipf's law, since the order of a chat list is a rough one.
RANK_OFFSET = 8
# A chat list gets this share of the language for each word in it.
SHARE_PER_CHAT_WORD = 0.0007
RAREST_RESPELLING = 1e-7


@dataclass(frozen=True)
class Recipe:
    """A language in one script: its sources, its prior, and how many words and character n-grams it may keep."""

    language: str
    script: str
    sources: list[str]
    prior: float
    words: int
    ngrams: int


def read_recipes() -> list[Recipe]:
    return [
        Recipe(language, script.title(), sources.split(), float(prior), int(words), int(ngrams))
        for language, script, sources, prior, words, ngrams in _rows("profiles.tsv", 6)
    ]


def as_typed(frequencies: Frequencies, language: str) -> Frequencies:
    """Latin-script frequencies from edited text, moved towards chat: its words, its spellings, its missing accents."""
    for languages, pattern, replacement, share, _ in _rows("respellings.tsv", 5):
        if language in languages.split():
            frequencies = _apply(frequencies, re.compile(pattern), replacement, float(share))
    if (RECIPES / "chat" / f"{language}.txt").is_file():
        words = [word for (line,) in _rows(f"chat/{language}.txt", 1) for word in line.split()]
        chat = {word: 1 / (rank + RANK_OFFSET) for rank, word in enumerate(dict.fromkeys(words))}
        frequencies = mixture((1, frequencies), (SHARE_PER_CHAT_WORD * len(chat), chat))
    return mixture((1 - UNACCENTED_SHARE, frequencies), (UNACCENTED_SHARE, respelled(frequencies, _unaccented)))


def _apply(frequencies: Frequencies, pattern: re.Pattern[str], replacement: str, share: float) -> Frequencies:
    """Move `share` of each word to its respellings: at the first match, and at every match."""
    result: Frequencies = defaultdict(float, frequencies)
    for word, frequency in frequencies.items():
        if frequency * share > RAREST_RESPELLING and pattern.search(word):
            result[word] -= frequency * share
            for count in (1, 0):
                result[pattern.sub(replacement, word, count=count)] += frequency * share / 2
    return normalized(result)


def _unaccented(word: str) -> list[str]:
    if word.isascii():
        return [word]
    return ["".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))]


def _rows(name: str, columns: int) -> list[list[str]]:
    return read_rows(Store(), str(RECIPES / name), columns)
