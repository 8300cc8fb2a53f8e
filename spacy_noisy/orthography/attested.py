"""How often words occur exactly as typed, which shows the names, loans and rare words that the lexicon misreads."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping

import numpy as np

from ..lookups.archive import Array, Arrays, pack_strings, unpack_strings

STEP = 0.1
SLIPS = 0.05, 1.5
"""In edited text and on the web, a misspelling may be up to this many times as frequent as the right spelling."""
WEIGHTS = 1.0, 0.5
TYPOS = 0.004
"""Likewise for a slip of the finger."""


class Attested:
    """Uses per billion words, in edited MSA and on the web."""

    def __init__(self, arrays: Arrays) -> None:
        self.words = tuple(unpack_strings(arrays["words"]))
        self.columns: list[bytes] = [column.tobytes() for column in arrays["steps"]]

    def frequencies(self, word: str) -> list[float]:
        row = bisect_left(self.words, word)
        if self.words[row : row + 1] != (word,):
            return [0.0] * len(self.columns)
        return [column[row] and 10 ** (column[row] * STEP) for column in self.columns]

    def surplus(self, word: str, rivals: Iterable[str], *, web: bool) -> float:
        """The uses of a word that are too many to be misspellings of its rivals."""
        own = self.frequencies(word)
        own[-1] *= web
        if not any(own):
            return 0.0
        others = map(sum, zip([0.0] * len(own), *map(self.frequencies, sorted(rivals)), strict=True))
        return max(0.0, *(w * (n - slips * m) for n, m, slips, w in zip(own, others, SLIPS, WEIGHTS, strict=True)))

    def may_be_typo(self, word: str, meant: str) -> bool:
        return max(self.frequencies(word)) <= TYPOS * max(self.frequencies(meant))

    @staticmethod
    def arrays(edited: Mapping[str, float], web: Mapping[str, float]) -> dict[str, Array]:
        words = sorted({*edited, *web})
        zipfs = np.log10([[column.get(word, 1) for word in words] for column in (edited, web)])
        return {"words": pack_strings(words), "steps": np.rint(zipfs / STEP).astype(np.uint8)}
