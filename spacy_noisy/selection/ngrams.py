"""The context model: counts of word pairs and triples, read as evidence for a word between its neighbours."""

import numpy as np

from ..lookups.archive import Array, Arrays, unpack_strings

ID_BITS = 18
UNKNOWN, EDGE = 1, 2
FIRST_WORD = 3
"""Id 0 pads the key of a pair."""
COUNT_STEP = 0.1
"""Counts are stored as one byte: their natural log, in these steps."""

# Columns of a window: two words before, the option's first and last word, two words after; then the padding.
_FAR_LEFT, _LEFT, _FIRST, _LAST, _RIGHT, _FAR_RIGHT, _PAD = range(7)
_GRAMS = [
    (_PAD, _LEFT, _FIRST),
    (_PAD, _LAST, _RIGHT),
    (_PAD, _FAR_LEFT, _LEFT),
    (_PAD, _RIGHT, _FAR_RIGHT),
    (_FAR_LEFT, _LEFT, _FIRST),
    (_LAST, _RIGHT, _FAR_RIGHT),
    (_LEFT, _LAST, _RIGHT),
    (_PAD, _FIRST, _LAST),
]
_WEIGHTS = np.array([1 << 2 * ID_BITS, 1 << ID_BITS, 1])
# window @ _KEYS gives the key of each gram.
_KEYS = np.array([[_WEIGHTS @ (np.array(gram) == column) for gram in _GRAMS] for column in range(_PAD)])
_SMOOTHING = 0.7


def gram_keys(ids: Array, order: int) -> Array:
    keys: Array = np.lib.stride_tricks.sliding_window_view(ids, order) @ _WEIGHTS[-order:]
    return keys


class NGrams:
    def __init__(self, arrays: Arrays) -> None:
        words = unpack_strings(arrays["words"])
        self.ids = dict(zip(words, range(FIRST_WORD, FIRST_WORD + len(words)), strict=True))
        self.unigrams = arrays["unigrams"].astype(np.float64)
        self.total = float(self.unigrams.sum())
        # Gaps between the sorted keys are stored byte plane by byte plane, which compresses to a third.
        self.keys = np.ascontiguousarray(arrays["gaps"].T).view("<i8").ravel().cumsum()
        self.steps = arrays["counts"]
        self.counts = np.exp(np.arange(256) * COUNT_STEP)

    def evidence(self, windows: Array) -> Array:
        """For each window, how much more often than chance the option is seen in five contexts, and how often."""
        keys = windows @ _KEYS
        found = self.keys.searchsorted(keys)  # The last stored key is larger than any real one.
        seen = self.counts[self.steps[found]] * (self.keys[found] == keys)
        single = self.unigrams[windows]
        near = single[:, [_LEFT, _RIGHT]]
        own = single[:, _FIRST : _LAST + 1]
        expected = np.empty((len(windows), 6))
        expected[:, :2] = near * own / self.total
        pairs = seen[:, :2] + np.minimum(expected[:, :2], _SMOOTHING)
        expected[:, 2:4] = seen[:, 2:4] * pairs / near
        expected[:, 4] = pairs[:, 0] * pairs[:, 1] / own[:, 1]
        expected[:, 5] = own[:, 0] * own[:, 1] / self.total
        observed = np.log(seen[:, [0, 1, 4, 5, 6, 7]] + _SMOOTHING)
        surprise = observed - np.log(expected + _SMOOTHING)
        # The last column is how well the words of a phrase go together; one word has none.
        surprise[:, 5] *= windows[:, _FIRST] != windows[:, _LAST]
        return np.column_stack([surprise, observed[:, :5], np.log(own.min(axis=1))])
