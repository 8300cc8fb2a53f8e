"""The most common typed words, ranked at build time so that most of a running text costs one lookup a word."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..lookups.archive import Array, Arrays, pack_strings, unpack_strings
from .lexicon import STEP
from .ranking import Scored

FIT_STEP = 0.125


def pack_common_words(ranked: Mapping[str, Sequence[Scored]]) -> dict[str, Array]:
    words = sorted(ranked)
    entries = [entry for word in words for entry in ranked[word]]
    # Only differences between one word's fits matter, and they fit in a byte.
    deficits = [max(rival.fit for rival in ranked[word]) - entry.fit for word in words for entry in ranked[word]]
    return {
        "words": pack_strings(words),
        "counts": np.array([len(ranked[word]) for word in words], dtype=np.uint8),
        "spellings": pack_strings(entry.spelling for entry in entries),
        "deficits": np.rint(np.array(deficits) / FIT_STEP).clip(max=255).astype(np.uint8),
        "steps": np.rint(np.array([entry.commonness for entry in entries]) / STEP).astype(np.uint8),
    }


class CommonWords:
    def __init__(self, arrays: Arrays) -> None:
        self.rows = {word: row for row, word in enumerate(unpack_strings(arrays["words"]))}
        self.bounds = [0, *np.cumsum(arrays["counts"]).tolist()]
        self.spellings = unpack_strings(arrays["spellings"])
        self.fits = (arrays["deficits"] * -FIT_STEP).tolist()
        self.commonness = (arrays["steps"] * STEP).tolist()

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def __getitem__(self, word: str) -> list[Scored]:
        row = self.rows[word]
        span = range(self.bounds[row], self.bounds[row + 1])
        return [Scored(self.spellings[i], self.fits[i], self.commonness[i]) for i in span]
