"""Groups a script's letters by how they are romanized, for the phonetic index."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ...transliteration.homophones import SILENT
from .alignment import UNALIGNED, Aligner
from .corpora import Pair

SAMPLE = 10_000
# People type a glide or leave it out as they please.
GLIDES = "yw"


def letter_sounds(pairs: Sequence[Pair], rng: np.random.Generator) -> dict[str, int]:
    """For each native letter, the first letter of its usual romanization, as a number."""
    sample = [pairs[i] for i in rng.permutation(len(pairs))[:SAMPLE].tolist()]
    natives = [pair.target for pair in sample]
    chosen, chunks = Aligner(natives, [pair.source for pair in sample], 4, rng).align()
    initials: dict[str, Counter[str]] = defaultdict(Counter)
    for letter, chunk in zip("".join(natives), chosen.tolist(), strict=True):
        if chunk != UNALIGNED:
            initials[letter][chunks[chunk][:1]] += 1
    usual = {letter: counts.most_common(1)[0][0] for letter, counts in initials.items()}
    return {letter: SILENT if initial in GLIDES else ord(initial) for letter, initial in usual.items()}
