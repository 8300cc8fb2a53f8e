"""A phonetic index of the lexicon. It finds words whose spelling the network would not think of: অভ্যেস for অভেস."""

from collections.abc import Iterable

import numpy as np

from ..lookups.archive import Array
from .letters import HASH_MULTIPLIER, places_in_word

SILENT = 0
LAST_SOUND = np.uint64(0xFF)
MOST_HOMOPHONES = 2


class Homophones:
    """Words by the hash of their letters' sounds, with silent letters and repeated sounds left out."""

    def __init__(
        self, sounds: Array, parents: Array, letters: Array, levels: Iterable[slice], commonness: Array
    ) -> None:
        self.sounds = sounds.astype(np.uint64)
        keys = np.zeros(len(parents), dtype=np.uint64)
        for level in levels:
            keys[level] = self._extend(keys[parents[level]], letters[level])
        words = np.flatnonzero(commonness)
        self.nodes = words[np.lexsort((-commonness[words], keys[words]))].astype(np.int32)
        self.keys = keys[self.nodes]

    def __call__(self, rows: Array) -> tuple[Array, Array]:
        """Pairs of a row of letters and the trie node of a word that sounds like it; the commonest such words only."""
        keys = np.zeros(len(rows), dtype=np.uint64)
        for column in rows.T:
            keys = self._extend(keys, column)
        starts = self.keys.searchsorted(keys)
        counts = np.minimum(self.keys.searchsorted(keys, side="right") - starts, MOST_HOMOPHONES)
        return np.repeat(np.arange(len(rows)), counts), self.nodes[np.repeat(starts, counts) + places_in_word(counts)]

    def _extend(self, keys: Array, letters: Array) -> Array:
        sounds = self.sounds[letters]
        unheard = (sounds == SILENT) | (sounds == keys & LAST_SOUND)
        return np.where(unheard, keys, keys * HASH_MULTIPLIER & ~LAST_SOUND | sounds)
