"""The context model: counts of word pairs and triples, read as evidence for a word between its neighbours."""

from typing import Any

import numpy as np

from ..lookups.archive import Array, Arrays, unpack_strings

ID_BITS = 18
UNKNOWN, EDGE = 1, 2
FIRST_WORD = 3
"""Id 0 pads the key of a pair."""
BLOCK = 16
"""Keys are padded to whole blocks with at least one that is larger than any real key."""
COUNT_STEP = 0.1
"""Counts are stored as one byte: their natural log, in these steps."""

# Columns of a window: two words before, the option's first and last word, two words after; then the classes of the
# two nearest neighbours, and the padding.
_FAR_LEFT, _LEFT, _FIRST, _LAST, _RIGHT, _FAR_RIGHT, _LEFT_CLASS, _RIGHT_CLASS, _PAD = range(9)
_GRAMS = [
    (_PAD, _LEFT, _FIRST),
    (_PAD, _LAST, _RIGHT),
    (_PAD, _LEFT_CLASS, _FIRST),
    (_PAD, _LAST, _RIGHT_CLASS),
    (_PAD, _FIRST, _LAST),
    (_FAR_LEFT, _LEFT, _FIRST),
    (_LAST, _RIGHT, _FAR_RIGHT),
    (_LEFT, _LAST, _RIGHT),
    (_LEFT_CLASS, _LAST, _RIGHT_CLASS),
    (_PAD, _FAR_LEFT, _LEFT),
    (_PAD, _RIGHT, _FAR_RIGHT),
]
# The words of the five pairs that hold the option.
_BEFORE, _AFTER = (np.array([gram[place] for gram in _GRAMS[:5]]) for place in (1, 2))
_WEIGHTS = np.array([1 << 2 * ID_BITS, 1 << ID_BITS, 1])
# window @ _KEYS gives the key of each gram.
_KEYS = np.array([[_WEIGHTS @ (np.array(gram) == column) for gram in _GRAMS] for column in range(_PAD)])
_SMOOTHING = 0.7


def gram_keys(*columns: Array) -> Array:
    keys: Array = _WEIGHTS[-len(columns) :] @ np.array(columns)
    return keys


def ending_of(word: str) -> str:
    return f"-{word[-2:]}"


class EndingIds(dict[str, int]):
    """A rare word is counted as its ending, which says much in an inflected language."""

    def get(self, word: str, default: Any = None, /) -> Any:
        return super().get(word) or super().get(ending_of(word), default)


class NGrams:
    def __init__(self, arrays: Arrays) -> None:
        words = unpack_strings(arrays["words"])
        self.ids = dict(zip(words, range(FIRST_WORD, FIRST_WORD + len(words)), strict=True))
        if "endings" in arrays:
            self.ids = EndingIds(self.ids)
        self.unigrams = arrays["unigrams"].astype(np.float64)
        self.total = float(self.unigrams[: FIRST_WORD + len(words)].sum())
        self.classes = arrays["classes"].astype(np.int64) + FIRST_WORD + len(words)
        """The id of each word's class. Classes hold words used alike, and speak for pairs that were never seen."""
        # Gaps between the sorted keys are stored byte plane by byte plane, which compresses to a third.
        keys = np.ascontiguousarray(arrays["gaps"].T).view("<i8").ravel().cumsum()
        # Searching the last key of each block stays in the processor's cache, which a search of all keys does not.
        self.blocks = keys.reshape(-1, BLOCK)
        self.block_ends = self.blocks[:, -1].copy()
        self.steps = arrays["counts"].reshape(-1, BLOCK)
        self.counts = np.exp(np.arange(256) * COUNT_STEP)

    def evidence(self, windows: Array) -> Array:
        """For each window: how much more often than chance the option is seen in nine contexts, and how often."""
        windows = np.concatenate([windows, self.classes[windows[:, _LEFT : _RIGHT + 1 : _RIGHT - _LEFT]]], axis=1)
        keys = windows @ _KEYS
        block = self.block_ends.searchsorted(keys)
        place = (self.blocks[block] == keys[:, :, None]).argmax(axis=2)
        seen = self.counts[self.steps[block, place]] * (self.blocks[block, place] == keys)
        single = self.unigrams[windows]
        expected = np.empty((len(windows), 9))
        expected[:, :5] = single[:, _BEFORE] * single[:, _AFTER] / self.total
        pairs = seen[:, :4] + np.minimum(expected[:, :4], _SMOOTHING)
        expected[:, 5:7] = seen[:, 9:] * pairs[:, :2] / single[:, _LEFT : _RIGHT + 1 : _RIGHT - _LEFT]
        expected[:, 7:] = pairs[:, ::2] * pairs[:, 1::2] / single[:, _LAST, None]
        observed = np.log(seen[:, :9] + _SMOOTHING)
        surprise = observed - np.log(expected + _SMOOTHING)
        # The fifth pair is the words of a phrase, which an option of one word does not have.
        surprise[:, 4] *= windows[:, _FIRST] != windows[:, _LAST]
        observed[:, 4] = np.log(np.minimum(single[:, _FIRST], single[:, _LAST]))
        return np.concatenate([surprise, observed], axis=1)
