"""The native-script word model: a trie of words with their frequencies, walked for many prefixes at once."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log

import numpy as np
from rapidfuzz.distance import Prefix

from ..lookups.archive import Array, Arrays, pack_strings, unpack_strings
from .homophones import SILENT, Homophones
from .letters import EDGE, flatten, places_in_word
from .ngrams import LetterModel

# A word's commonness is log(frequency / RAREST), stored in these steps. An unknown word's is 0.
RAREST = 1e-8
STEP = 0.25
NOWHERE, ROOT = 0, 1


def pack_lexicon(frequencies: Mapping[str, float], alphabet: str, sounds: Mapping[str, int]) -> dict[str, Array]:
    """Sorted words, each as what it adds to the one before. The added letters are the trie's nodes."""
    words = sorted(frequencies)
    shared = [Prefix.similarity(*pair) for pair in pairwise(["", *words])]
    letters, added = flatten([word[size:] for word, size in zip(words, shared, strict=True)], alphabet)
    steps = [max(1, round(log(frequencies[word] / RAREST) / STEP)) for word in words]
    heard = [SILENT, *(sounds.get(letter, SILENT) for letter in alphabet)]
    columns = {"sounds": heard, "letters": letters, "shared": shared, "added": added, "steps": steps}
    return {"alphabet": pack_strings(alphabet)} | {name: np.array(c, dtype=np.uint8) for name, c in columns.items()}


class Lexicon:
    def __init__(self, arrays: Arrays) -> None:
        self.alphabet = "".join(unpack_strings(arrays["alphabet"]))
        self.base = len(self.alphabet) + 1
        added = arrays["added"].astype(np.int64)
        depths = (np.repeat(arrays["shared"], added) + places_in_word(added)).astype(np.uint8)
        commonness = np.zeros(len(depths), dtype=np.float32)
        commonness[np.cumsum(added) - 1] = arrays["steps"] * STEP

        # Renumbered breadth first, the nodes' (parent, letter) keys are sorted, and a step is a binary search.
        order = np.argsort(depths, kind="stable")
        bounds = np.cumsum([0, *np.bincount(depths)])
        first = ROOT + 1
        parents = np.full(first + len(order), ROOT, dtype=np.int32)
        parents[:first] = NOWHERE
        for above, start, stop in zip(bounds, bounds[1:], bounds[2:], strict=False):
            parents[first + start : first + stop] = (
                first + above + np.searchsorted(order[above:start], order[start:stop]) - 1
            )
        letters = np.pad(arrays["letters"][order], (first, 0))
        self.keys = parents * self.base + letters
        self.commonness = np.pad(commonness[order], (first, 0))
        self.best_below = self.commonness.copy()
        levels = [slice(start, stop) for start, stop in pairwise(bounds + first)]
        for level in reversed(levels):
            np.maximum.at(self.best_below, parents[level], self.best_below[level])
        self.homophones = Homophones(arrays["sounds"], parents, letters, levels, self.commonness)
        self.letter_model = LetterModel(parents, letters, self.commonness > 0, self.base)

    def spell(self, strings: Sequence[str]) -> Array:
        """Letter ids, a row for each string, padded with `EDGE`."""
        letters, lengths = flatten(strings, self.alphabet)
        rows = np.full((len(strings), lengths.max(initial=0) + 1), EDGE, dtype=np.int32)
        rows[np.arange(rows.shape[1]) < lengths[:, None]] = letters
        return rows

    def word_at(self, node: int) -> str:
        letters = []
        while node != ROOT:
            node, letter = divmod(self.keys.item(node), self.base)
            letters.append(self.alphabet[letter - 1])
        return "".join(reversed(letters))

    def commonness_of(self, rows: Array) -> Array:
        found: Array = self.commonness[self.walk(np.full(len(rows), ROOT), rows)]
        return found

    def walk(self, nodes: Array, rows: Array) -> Array:
        """Where each row of letters leads from its node: `NOWHERE` if no word goes that way."""
        nodes = nodes.astype(np.int32)
        for column in rows.T:
            moving = np.flatnonzero((column != EDGE) & (nodes != NOWHERE))
            if not len(moving):
                break
            keys = nodes[moving] * self.base + column[moving]
            found = self.keys.searchsorted(keys)
            nodes[moving] = np.where(self.keys.take(found, mode="clip") == keys, found, NOWHERE)
        return nodes
