"""The lexicon: lemmas, and their stems by folded spelling."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..lookups.archive import Arrays, unpack_strings
from .letters import as_heard, bare, fold, skeleton

SCORE_STEP = 0.05
LOWEST_SCORE = -2.0


class Lexeme(NamedTuple):
    """An entry of the lexicon. Unknown fields are empty."""

    lemma: str
    pos: str
    root: str
    origin: str
    msa: str
    """The MSA equivalent of a dialect word."""
    lexicons: str
    """The varieties that list it, joined by `|`."""
    source: str
    """`closed-class`, `labelled`, `wiktionary`, `derived` or `corpus`."""


def _plain(lemma: str) -> str:
    return fold(bare(lemma))


class Stems:
    """Parallel columns with a row per stem, sorted by folded spelling."""

    def __init__(self, arrays: Arrays) -> None:
        self.texts = unpack_strings(arrays["stems"])
        keys = fold("\n".join(self.texts)).split("\n")
        starts = [row for row, key in enumerate(keys) if not row or key != keys[row - 1]]
        self.rows: dict[str, Sequence[int]] = dict(
            zip(map(keys.__getitem__, starts), map(range, starts, [*starts[1:], len(keys)], strict=True), strict=True)
        )
        self.kinds: list[int] = arrays["stem_kinds"].tolist()
        self.lexemes: list[int] = np.cumsum(arrays["stem_lexemes"]).tolist()
        self.scores: list[bytes] = [column.tobytes() for column in arrays["stem_scores"]]
        """By variety, the Zipf frequency of each stem in steps above the lowest score."""
        self.ceilings: bytes = arrays["stem_scores"].max(axis=0).tobytes()
        self.borrowed: bytes = arrays["stem_borrowed"].tobytes()
        """A bit for each variety that reads the stem, but writes another: Darija has يوقف for يقف."""
        self.lemmas = unpack_strings(arrays["lemmas"])
        self._details = unpack_strings(arrays["details"])

    def lexeme(self, number: int) -> Lexeme:
        return Lexeme(self.lemmas[number], *self._details[number].split("\t"))

    def of_source(self, source: str) -> frozenset[int]:
        return frozenset(number for number, details in enumerate(self._details) if details.endswith(f"\t{source}"))

    @cached_property
    def heard(self) -> dict[str, Sequence[int]]:
        """As `rows`, with stems that sound alike under one key."""
        heard = dict(self.rows)
        for key, sound in zip(self.rows, as_heard("\n".join(self.rows)).split("\n"), strict=True):
            if key != sound:
                heard[sound] = (*heard.get(sound, ()), *heard.pop(key))
        return heard

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        keys = as_heard(fold(bare("\n".join(self.lemmas)))).split("\n")
        rows: dict[str, list[int]] = {}
        for row, number in enumerate(self.lexemes):
            rows.setdefault(keys[number], []).append(row)
        return rows

    def of_lemma(self, lemma: str) -> list[int]:
        """The rows of the lemmas spelled most like this one: vowels, shadda and hamza count where they are given."""
        rows = self._by_lemma.get(as_heard(fold(bare(lemma))), [])
        for view in (str, skeleton, bare, _plain) if bare(lemma) != lemma else (bare, _plain):
            if closer := [row for row in rows if view(self.lemmas[self.lexemes[row]]) == view(lemma)]:
                return closer
        return rows
