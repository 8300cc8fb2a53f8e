"""Ranks the spellings of common typed words, with more care than there is time for at run time."""

import heapq
from collections import defaultdict
from collections.abc import Mapping
from math import log

import numpy as np

from ...transliteration.channel import Channel
from ...transliteration.lexicon import RAREST
from ...transliteration.ranking import LETTER_WEIGHT, SHORTLIST, Ranker, Scored, evidence
from ...transliteration.search import BATCH
from ...transliteration.transliterator import RUNNING_TEXT
from .loanwords import Loanword
from .readings import Readings

MARGIN = 5.0


def rank_common_words(
    ranker: Ranker, readings: Readings, loans: Mapping[str, Mapping[str, Loanword]]
) -> dict[str, list[Scored]]:
    words = sorted(readings.keys() | loans.keys(), key=lambda word: (len(word), word))
    speller = Channel(ranker.speller.network)
    ranked: dict[str, dict[str, Scored]] = defaultdict(dict)
    for start in range(0, len(words), BATCH):
        batch = words[start : start + BATCH]
        found = dict(zip(batch, ranker.spellings(batch), strict=True))
        rivals = [(word, native) for word in batch for native in found[word] | readings.get(word, {})]
        typed, natives = zip(*rivals, strict=True)
        forward = np.array([found[word].get(native, 0.0) for word, native in rivals])
        unscored = np.flatnonzero(forward == 0)
        forward[unscored] = speller([typed[i] for i in unscored], [natives[i] for i in unscored])
        # What is known of a word overrules networks that have not learned it.
        known = [readings.get(word, {}).get(native, 0) for word, native in rivals]
        fits, commonness, _ = ranker.word_model(natives)
        fits += evidence(np.maximum(forward, np.square(known)), np.maximum(ranker.channel(natives, typed), known))
        for word, entry in zip(
            typed, map(Scored, natives, fits.tolist(), commonness.tolist(), strict=True), strict=True
        ):
            ranked[word][entry.spelling] = entry

    for word, spellings in loans.items():
        for native, (share, frequency) in spellings.items():
            loan = Scored(native, float(evidence(share, 1)) + LETTER_WEIGHT * len(native), log(frequency / RAREST))
            ranked[word][native] = max(loan, ranked[word].get(native, loan), key=_score)
    return {word: _best(list(entries.values())) for word, entries in ranked.items()}


def _score(entry: Scored) -> float:
    return entry.fit + RUNNING_TEXT * entry.commonness


def _best(entries: list[Scored]) -> list[Scored]:
    best = heapq.nlargest(SHORTLIST, entries, key=_score)
    return [entry for entry in best if _score(entry) >= _score(best[0]) - MARGIN]
