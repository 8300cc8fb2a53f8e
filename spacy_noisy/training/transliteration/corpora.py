"""Reads one language's word pairs from the training data."""

import gzip
from pathlib import Path
from typing import NamedTuple

from ...transliteration.languages import Language

LONGEST_WORD = 40
# Who spelled a pair. The network is told, and is asked for the first when it runs.
TYPED, MINED = STYLES = range(2)
MINED_WEIGHT = 0.8


class Pair(NamedTuple):
    source: str
    target: str
    weight: float
    style: int = TYPED

    def reversed(self) -> Pair:
        return self._replace(source=self.target, target=self.source)


def read_lines(path: Path, language: Language) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return language.standardize(file.read()).splitlines()


def typed_pairs(data: Path, language: Language) -> list[Pair]:
    """Dakshina's romanizations, weighted by the number of people who gave each."""
    lines = read_lines(data / f"indic/dakshina/{language.code}.translit.sampled.train.tsv.gz", language)
    rows = (line.split("\t") for line in lines)
    return [Pair(latin, native, int(count)) for native, latin, count in rows if _is_latin_word(latin)]


def mined_pairs(data: Path, language: Language, alphabet: set[str]) -> list[Pair]:
    """Aksharantar's pairs, for the languages that have them."""
    path = data / f"indic/aksharantar/{language.iso3}_train.csv.gz"
    rows = (line.split(",") for line in (read_lines(path, language) if path.exists() else []))
    return [
        Pair(latin, native, MINED_WEIGHT, MINED)
        for latin, native in rows
        if _is_latin_word(latin) and alphabet.issuperset(native)
    ]


def all_pairs(data: Path, language: Language) -> list[Pair]:
    typed = typed_pairs(data, language)
    # Some lexicons asked more people per word than others; each should count the same.
    scale = 2 * len({pair.target for pair in typed}) / sum(pair.weight for pair in typed)
    typed = [pair._replace(weight=pair.weight * scale) for pair in typed]
    return typed + mined_pairs(data, language, set("".join(pair.target for pair in typed)))


def _is_latin_word(word: str) -> bool:
    return word.isascii() and word.isalpha() and word.islower() and len(word) <= LONGEST_WORD
