"""Counts the n-grams of a corpus into the context model."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from ..lookups.archive import Arrays, pack_strings
from ..selection.ngrams import COUNT_STEP, EDGE, FIRST_WORD, ID_BITS, UNKNOWN, gram_keys


def count_ngrams(texts: Sequence[Sequence[str]], allowed: Callable[[str], bool], least: int = 2) -> Arrays:
    """Words and triples seen under `least` times are left out, so that no one message can be read back."""
    counts = Counter(word for text in texts for word in text)
    words = [word for word, count in counts.most_common() if count >= least and allowed(word)]
    words = words[: (1 << ID_BITS) - FIRST_WORD]
    index = {word: number for number, word in enumerate(words, FIRST_WORD)}
    stream = [EDGE, EDGE]
    for text in texts:
        stream += [*(index.get(word, UNKNOWN) for word in text), EDGE, EDGE]
    ids = np.array(stream)
    keys, seen = [], []
    for order, fewest in ((2, 1), (3, least)):
        found, times = np.unique(gram_keys(ids, order), return_counts=True)
        keys.append(found[times >= fewest])
        seen.append(times[times >= fewest])
    gaps = np.diff(np.concatenate([*keys, [1 << 3 * ID_BITS]]), prepend=0).astype("<i8")
    return {
        "words": pack_strings(words),
        "unigrams": np.bincount(ids, minlength=FIRST_WORD).clip(1).astype(np.int32),
        "gaps": np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 8).T),
        "counts": (np.log(np.concatenate([*seen, [1]])) / COUNT_STEP).round().astype(np.uint8),
    }
