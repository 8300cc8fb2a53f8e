"""The table of false friends and their equivalents."""

from typing import NamedTuple

from ..lookups.archive import ModelError
from ..lookups.store import Store
from ..lookups.tables import read_rows

EMPTY = "-"

Forms = tuple[str, ...]
"""A word's principal parts, in the order that the table's header gives."""


class Entry(NamedTuple):
    lemma: str
    pos: str
    takes_pronouns: bool
    spellings: list[Forms]
    share: float
    """Of the word's uses in dialect text, those that have the dialect's sense."""
    equivalents: list[tuple[Forms, float]]


def read_share(text: str) -> float:
    if not 0 < (share := float(text)) <= 1:
        raise ValueError(f"the share {text} is not above 0 and at most 1")
    return share


def _entry(word: str, pos: str, _standard: str, _dialect: str, share: str, equivalents: str) -> Entry:
    spellings = [tuple(spelling.split("/")) for spelling in word.split("|")]
    parts = (equivalent.strip().rpartition(" ") for equivalent in equivalents.split(","))
    found = [(tuple(forms.split("/")), read_share(part)) for forms, _, part in parts]
    if round(sum(part for _, part in found), 6) > 1:
        raise ValueError("the equivalents' shares add up to more than 1")
    lemma = next((form for form in spellings[0] if form != EMPTY), word)
    return Entry(lemma, pos.rstrip("+").upper(), pos.endswith("+"), spellings, read_share(share), found)


def read_entries(store: Store, name: str) -> list[Entry]:
    entries = []
    for row in read_rows(store, name, 6):
        try:
            if len(row) < 6:
                raise ValueError("a row has six columns: word, UPOS, two senses, share and equivalents")
            entries.append(_entry(*row))
        except ValueError as error:
            raise ModelError(f"{name}, the row of {row[0]}: {error}") from error
    return entries
