"""The languages that have models, as listed in `lookups/transliteration.tsv`."""

import unicodedata
from functools import cache
from typing import NamedTuple

from ..lookups.store import SHIPPED, Store
from ..lookups.tables import read_rows


class Language(NamedTuple):
    code: str
    iso3: str
    folder: str
    respellings: tuple[tuple[str, str], ...]

    def standardize(self, text: str) -> str:
        """One encoding for letters that have several, such as the Malayalam chillus."""
        text = unicodedata.normalize("NFC", text)
        for variant, standard in self.respellings:
            text = text.replace(variant, standard)
        return text


@cache
def languages(folder: str | None = None) -> dict[str, Language]:
    """All of them, or those whose models are in one `folder`."""
    return {
        code: Language(code, iso3, own, tuple(rule.partition(">")[::2] for rule in "".join(rules).split()))
        for code, iso3, own, *rules in read_rows(Store(), "transliteration.tsv", 4)
        if folder in (None, own)
    }


def language(code: str) -> Language:
    if code not in languages():
        raise ValueError(f"There is no transliteration for {code!r}. Choose one of: {', '.join(languages())}")
    return languages()[code]


def model_files(code: str) -> dict[str, str]:
    """The names of a language's shipped models, as keywords for `Transliterator`."""
    folder = language(code).folder
    files = {part: f"{folder}/{code}.{part}.npz" for part in ("speller", "romanizer", "lexicon", "common")}
    verbatim = f"{folder}/{code}.verbatim.txt"
    return files | {"verbatim": verbatim} if (SHIPPED / verbatim).is_file() else files
