"""Typed Latin words to their native spellings, a batch at a time."""

import re
from collections.abc import Sequence
from math import exp

from ..lookups.store import Store
from ..lookups.tables import read_words
from .channel import Channel
from .common import CommonWords
from .lexicon import Lexicon
from .network import SpellingNetwork
from .ranking import SHORTLIST, Ranker, Scored
from .search import BATCH, Speller

# How much a word's frequency counts: fully in running text, little for a dictionary word or a name on its own.
RUNNING_TEXT, ISOLATED_WORDS = 0.83, 0.35
# Commonness above this (about 1 word in 1,700) always counts fully: alone or not, `me` is में.
EVERYDAY = 11.0
STRETCHED = re.compile(r"(.)\1{2,}")

Candidates = list[tuple[str, float]]


class Transliterator:
    """Nothing here knows a language or a script: the model files carry all of that."""

    def __init__(
        self,
        store: Store,
        speller: str,
        romanizer: str,
        lexicon: str,
        common: str | None = None,
        frequency_weight: float = RUNNING_TEXT,
        breadth: int = 1,
        verbatim: str | None = None,
    ) -> None:
        words = store.model(lexicon, Lexicon)
        spelling = Speller(store.model(speller, SpellingNetwork), words, breadth)
        self.ranker = Ranker(spelling, Channel(store.model(romanizer, SpellingNetwork)), words)
        self.common = store.model(common, CommonWords) if common else None
        self.frequency_weight = frequency_weight
        self.is_verbatim = re.compile("|".join(sorted(read_words(store, verbatim)))).fullmatch

    def __call__(self, words: Sequence[str]) -> list[Candidates]:
        """For each lowercase word, up to five (spelling, probability) pairs that sum to 1, best first.

        A word gets none if it is empty, has over 64 letters, has a character that the model never saw, or matches
        one of the patterns in the file `verbatim`.
        """
        squeezed = ["" if self.is_verbatim(word) else STRETCHED.sub(r"\1\1", word) for word in words]
        distinct, common = dict.fromkeys(squeezed), self.common
        found = {word: self._weigh(common[word]) for word in distinct if common and word in common}
        rare = sorted((word for word in distinct if word not in found), key=len)
        for start in range(0, len(rare), BATCH):
            batch = rare[start : start + BATCH]
            found.update(zip(batch, map(self._weigh, self.ranker(batch)), strict=True))
        return [list(found[word]) for word in squeezed]

    def _weigh(self, rivals: list[Scored]) -> Candidates:
        odds = [(spelling, exp(fit + self._prior(commonness))) for spelling, fit, commonness in rivals]
        best = sorted(odds, key=lambda pair: -pair[1])[:SHORTLIST]
        total = sum(odd for _, odd in best)
        return [(spelling, odd / total) for spelling, odd in best]

    def _prior(self, commonness: float) -> float:
        return self.frequency_weight * min(commonness, EVERYDAY) + RUNNING_TEXT * max(commonness - EVERYDAY, 0)
