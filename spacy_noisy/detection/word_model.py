"""How probable a word is in each language: by its frequency if it is listed, else by its spelling."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from ..lookups.archive import Array, Arrays, unpack_strings
from .features import ORDER, ngram_keys, pieces, word_keys
from .tables import DenseTable, SparseTable

# Log probabilities are stored as multiples of these steps, in nats. Their sums are exact in floating point,
# so a word scores the same in any batch.
WORD_STEP = 0.5
NGRAM_STEP = 0.25
UNSEEN_CHARACTER = -12.0


class WordModel:
    """One column per language and script."""

    def __init__(self, arrays: Arrays) -> None:
        self.languages = unpack_strings(arrays["languages"])
        self.scripts = unpack_strings(arrays["scripts"])
        self.priors = arrays["priors"]
        self._unlisted = arrays["unlisted"]
        self._words = SparseTable(arrays, "word")
        self._ngrams = DenseTable(SparseTable(arrays, "ngram"), len(self.languages))

    def log_probabilities(self, words: Sequence[str]) -> Array:
        """A row for each of the words, of which there is at least one."""
        cut = [pieces(word) for word in words]
        flat = [piece for word in cut for piece in word]
        scores = self.spelling(flat) + self._unlisted
        rows, columns, values = self._words.find(word_keys(flat))
        scores[rows, columns] = values * WORD_STEP
        if len(flat) > len(words):
            scores = np.add.reduceat(scores, [0, *accumulate(map(len, cut[:-1]))])
        return scores

    def spelling(self, flat: Sequence[str]) -> Array:
        """Log probabilities under character n-gram models, whose backoff is folded into additive weights."""
        keys, starts = ngram_keys(flat)
        by_position = self._ngrams.rows(keys.ravel()).reshape(ORDER, keys.shape[1], -1).sum(axis=0, dtype=np.int16)
        weights = np.add.reduceat(by_position, starts, dtype=np.int16)
        predicted = np.array([len(piece) + 1 for piece in flat], np.float32)
        scores: Array = weights * np.float32(NGRAM_STEP) + UNSEEN_CHARACTER * predicted[:, None]
        return scores
