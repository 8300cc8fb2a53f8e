"""Adds the n-grams of a user's messages to a context model."""

from collections.abc import Container, Sequence
from itertools import pairwise

import numpy as np

from ...lookups.archive import Array, Arrays, pack_strings
from ...selection.context import best
from ...selection.ngrams import FIRST_WORD, ID_BITS, UNKNOWN, NGrams, gram_keys
from ..counting import id_stream, pack_grams, tally_grams
from .usage import Text

SURE = 0.9
MOST_GROWTH = 0.2
"""The selector reads counts as well as ratios, so they must stay near the size that it was trained on."""
LEAST_SEEN = 3
"""N-grams of fewer different messages are left out, so that no one message can be read back."""


def standard_words(text: Text, as_typed: Container[str]) -> list[str]:
    """An unsure word is blanked. Counting it as typed would teach the mistake, and as read would harden a guess."""
    words = list(text.forms)
    for place, _, options, beliefs in text.doubts:
        if options[0] not in as_typed:
            words[place] = options[best(beliefs)] if max(beliefs) > SURE else ""
    return " ".join(words).split(" ")


def _without_repeats(words: Sequence[str]) -> list[str]:
    """A word that would repeat a pair is blanked, which makes it an unknown one. So a message is only one witness."""
    first: dict[tuple[str, str], int] = {}
    return [pair[1] * (first.setdefault(pair, i) == i) for i, pair in enumerate(pairwise(["", *words]))]


def _with_words(arrays: Arrays, words: Sequence[str]) -> tuple[Arrays, Array, Array]:
    """The model's arrays with ids for these words too, and its keys and counts in that numbering.

    A new word takes the class that it had as an unknown one. Classes are numbered after the words, so they move up.
    """
    old = NGrams(arrays)
    end = FIRST_WORD + len(old.ids)
    new = [word for word in words if word not in old.ids][: (1 << ID_BITS) - len(old.unigrams)]
    real = old.blocks < 1 << 3 * ID_BITS
    columns = [old.blocks[real] >> shift & (1 << ID_BITS) - 1 for shift in (2 * ID_BITS, ID_BITS, 0)]
    wider = {
        "words": pack_strings([*old.ids, *new]),
        "unigrams": np.insert(arrays["unigrams"], end, [0] * len(new)),
        "classes": np.append(arrays["classes"], arrays["classes"][[old.ids.get(word, UNKNOWN) for word in new]]),
    }
    keys = gram_keys(*(ids + len(new) * (ids >= end) for ids in columns))
    return {**arrays, **wider, **pack_grams(keys[:0], keys[:0])}, keys, old.counts[old.steps[real]]


def add_contexts(arrays: Arrays, texts: Sequence[Sequence[str]], words: Sequence[str]) -> Arrays:
    """`words` may get ids of their own. Any other word that the model lacks is counted as an unknown one."""
    arrays, old_keys, old_seen = _with_words(arrays, words)
    model = NGrams(arrays)
    ids = id_stream(list(map(_without_repeats, texts)), model.ids)
    tags = model.classes[ids]
    weight = min(1.0, MOST_GROWTH * model.total / len(ids))
    new_keys, new_seen = tally_grams(ids, tags, round(LEAST_SEEN / weight))
    keys, places = np.unique(np.append(old_keys, new_keys), return_inverse=True)
    seen = np.bincount(places, np.append(old_seen, new_seen * weight))
    unigrams = model.unigrams + weight * np.bincount(np.append(ids, tags), minlength=len(model.unigrams))
    return {**arrays, "unigrams": unigrams.round().clip(1).astype(np.int32), **pack_grams(keys, seen)}
