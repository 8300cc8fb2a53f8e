"""The other correctors, each as a function from a message to its corrected text."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

lazy from autocorrect import Speller
lazy from symspellpy import SymSpell, Verbosity

Corrector = Callable[[str], str]

_WORD = re.compile(r"(?<![\w@#/'’])[A-Za-z]+(?![\w/'’])")


def open_symspell() -> Corrector:
    """Word by word with a cache, which is its fastest use, and kept off mentions, hashtags and URLs."""
    speller = SymSpell()
    speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)

    @cache
    def correct(word: str) -> str:
        return str(
            speller.lookup(word, Verbosity.TOP, include_unknown=True, transfer_casing=not word.islower())[0].term
        )

    return lambda text: _WORD.sub(lambda match: correct(match[0]), text)


def open_autocorrect() -> Corrector:
    correct = cache(Speller("en", fast=True).autocorrect_word)
    return lambda text: _WORD.sub(lambda match: correct(match[0]), text)


PEERS = {"symspellpy": open_symspell, "autocorrect": open_autocorrect}
