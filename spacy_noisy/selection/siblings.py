"""Tells apart two languages that the detector takes for one, by the words of their labelled posts."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from ..lexicon import INFORMAL, Lexicon
from ..lookups.store import Store

UNSEEN = 3.15
"""The Zipf frequency of a form that the posts lack: half of one use."""
TELLING, LEAD = 0.4, 0.5
"""In powers of ten: how much commoner a form must be in one language to count, and how far such forms together must
favour another language over the detected one."""


class Siblings:
    """`lexicons` has a file for the `detected` language, and for each that the detector takes for it."""

    def __init__(self, store: Store, detected: str, lexicons: Mapping[str, str]) -> None:
        if not isinstance(lexicons, Mapping) or detected not in lexicons:
            raise ValueError(f"The siblings of {detected!r} must give each language's lexicon, its own among them.")
        self.store, self.detected, self.files = store, detected, lexicons

    @cached_property
    def lexicons(self) -> dict[str, Lexicon]:
        return {lang: self.store.model(file, Lexicon) for lang, file in sorted(self.files.items())}

    def likeliest(self, forms: Sequence[str]) -> str:
        distinct = sorted(set(forms))
        zipfs = {
            lang: np.log10(10 ** own.traits[[own.index.get(form, -1) for form in distinct], INFORMAL] + 10**UNSEEN)
            for lang, own in self.lexicons.items()
        }
        gaps = {lang: own - zipfs[self.detected] for lang, own in zipfs.items()}
        leads = {lang: own[abs(own) >= TELLING].sum() for lang, own in gaps.items()} | {self.detected: LEAD}
        return max(leads, key=leads.__getitem__)
