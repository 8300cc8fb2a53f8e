"""Suffixes that are typed as words of their own but written joined: Bengali `drive e` is ড্রাইভে."""

import regex

from ..lookups.store import Store
from ..lookups.tables import read_rows

CONSONANT_AT_END = regex.compile(r"\p{Indic_Syllabic_Category=Consonant}\p{Indic_Syllabic_Category=Nukta}?\Z")


class Suffixes:
    def __init__(self, store: Store, name: str) -> None:
        rows = read_rows(store, name, 3)
        self.forms = {word: (closed, "".join(opened)) for typed, closed, *opened in rows for word in typed.split()}

    def attach(self, stem: str, typed: str) -> str | None:
        """The native word `stem` joined with the lowercase word after it, if that is a suffix that it can take."""
        after_consonant, after_vowel = self.forms.get(typed, ("", ""))
        suffix = after_consonant if CONSONANT_AT_END.search(stem[-2:]) else after_vowel
        return stem + suffix if stem and suffix else None
