"""Counts the n-grams of a corpus into the context model."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from ..lookups.archive import Array, Arrays, pack_strings
from ..selection.ngrams import BLOCK, COUNT_STEP, EDGE, FIRST_WORD, ID_BITS, UNKNOWN, gram_keys

CLASSES = 160
LANDMARKS = 250
"""Words are compared by how often they stand next to each of this many commonest words."""


def cluster_words(ids: Array, size: int) -> Array:
    """A class for each id, by spherical k-means. The commonest words seed the classes."""
    profile = np.zeros((size, 2 * LANDMARKS), dtype=np.float32)
    for offset, own, other in ((0, ids[1:], ids[:-1]), (LANDMARKS, ids[:-1], ids[1:])):
        np.add.at(profile, (own[other < LANDMARKS], other[other < LANDMARKS] + offset), 1)
    profile = np.sqrt(profile / (profile.sum(axis=1, keepdims=True) + 1))
    seeds = np.unique(np.geomspace(1, min(size - 1, 6000), 2 * CLASSES).astype(int))[-CLASSES:]
    centres, weights = profile[seeds], np.log1p(np.bincount(ids, minlength=size))[:, None]
    for _ in range(8):
        classes: Array = (profile @ (centres / (np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9)).T).argmax(
            axis=1
        )
        centres = np.array([(profile[classes == c] * weights[classes == c]).sum(axis=0) for c in range(len(seeds))])
    classes[[UNKNOWN, EDGE]] = CLASSES, CLASSES + 1
    return classes


def id_stream(texts: Sequence[Sequence[str]], index: Mapping[str, int]) -> Array:
    stream = [EDGE, EDGE]
    for text in texts:
        stream += [*(index.get(word, UNKNOWN) for word in text), EDGE, EDGE]
    return np.array(stream)


def tally_grams(ids: Array, tags: Array, least: int) -> tuple[Array, Array]:
    """The keys and counts of the n-grams of a stream of ids and of their classes."""
    grams = [(ids[:-1], ids[1:]), (tags[:-1], ids[1:]), (ids[:-1], tags[1:])]
    triples = [(ids[:-2], ids[1:-1], ids[2:]), (tags[:-2], ids[1:-1], tags[2:])]
    tallies = [np.unique(gram_keys(*columns), return_counts=True) for columns in [*grams, *triples]]
    keys, seen = (np.concatenate(column) for column in zip(*tallies, strict=True))
    return keys[seen >= least], seen[seen >= least]


def pack_grams(keys: Array, seen: Array) -> Arrays:
    order = keys.argsort()
    padding = np.ones(BLOCK - len(keys) % BLOCK, dtype=np.int64)
    gaps = np.diff(np.append(keys[order], padding << 3 * ID_BITS), prepend=0).astype("<i8")
    return {
        "gaps": np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 8).T),
        "counts": (np.log(np.append(seen[order], padding)) / COUNT_STEP).round().astype(np.uint8),
    }


def count_ngrams(texts: Sequence[Sequence[str]], allowed: Callable[[str], bool], least: int = 2) -> Arrays:
    """N-grams seen under `least` times are left out, so that no one message can be read back."""
    counts = Counter(word for text in texts for word in text)
    words = [word for word, count in counts.most_common() if count >= least and allowed(word)]
    words = words[: (1 << ID_BITS) - FIRST_WORD - CLASSES - 2]
    ids = id_stream(texts, {word: number for number, word in enumerate(words, FIRST_WORD)})
    classes = cluster_words(ids, FIRST_WORD + len(words))
    tags = classes[ids] + FIRST_WORD + len(words)
    return {
        "words": pack_strings(words),
        "unigrams": np.bincount(np.append(ids, tags)).clip(1).astype(np.int32),
        "classes": classes.astype(np.uint8),
        **pack_grams(*tally_grams(ids, tags, least)),
    }
