"""Words that sound like the form: by Double Metaphone, and with digits read aloud."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from metaphone import doublemetaphone

from ..caching import StringCache
from .keyed import KeyedSource
from .spelling import is_spelled, squeeze


def _encode(text: str) -> tuple[str, str]:
    # The library misreads digits, apostrophes and long runs.
    codes: tuple[str, str] = doublemetaphone(squeeze("".join(filter(str.isalpha, text))))
    return codes


SOUND_CODES = StringCache(_encode, size=50_000)


@dataclass
class Metaphone(KeyedSource):
    """fone → phone"""

    def word_keys(self, word: str) -> Iterable[str]:
        return SOUND_CODES[word]

    def form_keys(self, form: str) -> Iterable[str]:
        return SOUND_CODES[form] if is_spelled(form) else ()


@dataclass
class Digits(Metaphone):
    """gr8 → great. `readings` gives the letters that each digit may stand for."""

    readings: Mapping[str, Sequence[str]]
    most = 3
    precedence = 2

    def form_keys(self, form: str) -> Iterable[str]:
        if not 0 < sum(map(str.isdigit, form)) <= min(2, len(form) - 1) or not form.isalnum():
            return ()
        spellings = product(*(self.readings.get(char, ()) if char.isdigit() else (char,) for char in form))
        return [SOUND_CODES["".join(letters)][0] for letters in spellings]
