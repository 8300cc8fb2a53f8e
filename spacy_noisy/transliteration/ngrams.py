"""A letter n-gram model of the lexicon, which judges the inflected and rare words that are not in it."""

import numpy as np

from ..lookups.archive import Array
from .letters import EDGE

ORDER = 6
DISCOUNT = 0.9


class LetterModel:
    """Interpolated absolute discounting, counted when a trie is loaded and so free of charge on disk.

    Each trie node counts once. A stem with fifty inflections thus does not drown the endings.
    """

    def __init__(self, parents: Array, letters: Array, is_word: Array, base: int) -> None:
        self.base = base
        grams = letters.astype(np.int64)
        for _ in range(ORDER - 1):
            grams = grams[parents] * base + letters
        grams = np.concatenate([grams[letters != EDGE], grams[is_word] % base ** (ORDER - 1) * base + EDGE])
        self.orders: list[tuple[Array, Array, Array, Array]] = []
        for order in range(ORDER, 0, -1):
            # Lower orders count the distinct longer n-grams that they end, as in Kneser-Ney smoothing.
            grams, counts = np.unique(grams % base**order, return_counts=True)
            starts = np.flatnonzero(np.diff(grams // base, prepend=-1))
            kinds, totals = np.diff(starts, append=len(grams)), np.add.reduceat(counts, starts)
            shares = ((counts - DISCOUNT) / np.repeat(totals, kinds)).astype(np.float32)
            self.orders.insert(
                0, (grams, shares, grams[starts] // base, (DISCOUNT * kinds / totals).astype(np.float32))
            )

    def log_probabilities(self, rows: Array) -> Array:
        """Of each row of letters, up to and including its first `EDGE`."""
        grams = rows.astype(np.int64)
        for back in range(1, ORDER):
            grams[:, back:] += rows[:, :-back] * np.int64(self.base**back)
        scored = np.arange(rows.shape[1]) <= np.count_nonzero(rows, axis=1)[:, None]
        grams, inverse = np.unique(grams[scored], return_inverse=True)
        probabilities = np.full(len(grams), 1 / self.base)
        for order, (known, shares, contexts, left_over) in enumerate(self.orders, 1):
            ending = grams % self.base**order
            probabilities *= _find(contexts, left_over, ending // self.base, 1)
            probabilities += _find(known, shares, ending, 0)
        return np.bincount(np.nonzero(scored)[0], np.log(probabilities)[inverse], len(rows))


def _find(keys: Array, values: Array, wanted: Array, default: float) -> Array:
    found = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[found] == wanted, values[found], default)
