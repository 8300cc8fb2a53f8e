"""The languages that have models, as listed in `lookups/indic/languages.tsv`."""

import unicodedata
from functools import cache
from typing import NamedTuple

from ..lookups.store import Store


class Language(NamedTuple):
    code: str
    iso3: str
    respellings: tuple[tuple[str, str], ...]

    def standardize(self, text: str) -> str:
        """One encoding for letters that have several, such as the Malayalam chillus."""
        text = unicodedata.normalize("NFC", text)
        for variant, standard in self.respellings:
            text = text.replace(variant, standard)
        return text


@cache
def languages() -> dict[str, Language]:
    found = {}
    for line in Store().read("indic/languages.tsv").decode().splitlines()[1:]:
        code, iso3, *rules = line.split()
        found[code] = Language(code, iso3, tuple(rule.partition(">")[::2] for rule in rules))
    return found


def language(code: str) -> Language:
    if code not in languages():
        raise ValueError(f"There is no transliteration for {code!r}. Choose one of: {', '.join(languages())}")
    return languages()[code]


def model_files(code: str) -> dict[str, str]:
    """The names of a language's shipped models, as keywords for `Transliterator`."""
    return {part: f"indic/{language(code).code}.{part}.npz" for part in ("speller", "romanizer", "lexicon", "common")}
