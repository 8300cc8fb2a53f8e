"""Words as one flat array of letters: the layout that training and inference share."""

from collections.abc import Sequence

import numpy as np

from ..lookups.archive import Array

# The id of whatever lies beyond either end of a word.
EDGE = 0
# Which letters the network's first layer sees, and which earlier choices its last layer sees.
WINDOW = range(-3, 4)
HISTORY = range(-4, 0)
# Odd, with well-mixed bits: 2**64 over the golden ratio.
HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def flatten(words: Sequence[str], alphabet: str) -> tuple[Array, Array]:
    """The letters' ids, counted from 1 in the sorted `alphabet`, and the words' lengths."""
    ids = np.searchsorted(code_points(alphabet), code_points("".join(words))) + 1
    return ids, np.fromiter(map(len, words), dtype=np.int64, count=len(words))


def starts_of(lengths: Array) -> Array:
    starts: Array = np.cumsum(lengths) - lengths
    return starts


def places_in_word(lengths: Array) -> Array:
    """0, 1, 2, … starting afresh at each word."""
    places: Array = np.arange(lengths.sum()) - np.repeat(starts_of(lengths), lengths)
    return places


def neighbours(values: Array, lengths: Array, offsets: Sequence[int]) -> Array:
    """For each letter, the `values` at these offsets from it, or `EDGE` outside its word."""
    shifts = np.array(offsets)
    places = places_in_word(lengths)[:, None] + shifts
    inside = (places >= 0) & (places < np.repeat(lengths, lengths)[:, None])
    found: Array = np.where(inside, values.take(np.arange(len(values))[:, None] + shifts, mode="clip"), EDGE)
    return found
