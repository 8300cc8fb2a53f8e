"""Reads the model-labelled tables of how people type in chat, which the lexicons of formal words do not show."""

from ...lookups.store import Store
from ...lookups.tables import read_rows
from ...transliteration.languages import Language
from .corpora import Pair

# The first spelling in a row counts as this many people's, the second as half as many, and so on.
VOTES = 12


def everyday_pairs(language: Language) -> list[Pair]:
    return [
        Pair(spelling, language.standardize(native), VOTES / rank)
        for native, spellings in _rows("indic/everyday.tsv", language)
        for rank, spelling in enumerate(spellings.split(), 1)
    ]


def habits(language: Language) -> list[tuple[str, str]]:
    """Regular expressions and their replacements, which turn a careful romanization into a casual one."""
    return _rows("indic/habits.tsv", language)


def _rows(name: str, language: Language) -> list[tuple[str, str]]:
    rows = read_rows(Store(), name, 3)
    return [(first, "".join(second)) for codes, first, *second in rows if language.code in codes.split()]
