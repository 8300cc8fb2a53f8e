"""Lemmas for stems that the lexicon lacks, from their shape and affixes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..lookups.archive import Arrays
from .affixes import EMPTY
from .grammar import Grammar, Kind, rows_of

STEM_DEFAULTS = {"prefixed": "no", "singular": "no", "use": "write"}


def with_defaults(conditions: str) -> str:
    return " ".join([conditions, *(f"{name}={v}" for name, v in STEM_DEFAULTS.items() if f"{name}=" not in conditions)])


class OpenClass(NamedTuple):
    """A kind of stem that new words join, with its rows of guesses.tsv."""

    kind: Kind
    rules: list[tuple[re.Pattern[str], str, str]]

    def entry(self, stem: str) -> tuple[str, tuple[str, ...]] | None:
        """The lemma of a stem, and for a verb its present."""
        for pattern, lemma, present in self.rules:
            if match := pattern.fullmatch(stem):
                return match.expand(lemma), () if present == EMPTY else (match.expand(present),)
        return None


def open_classes(arrays: Arrays, grammar: Grammar) -> Iterator[OpenClass]:
    rules: dict[tuple[str, str], list[tuple[re.Pattern[str], str, str]]] = {}
    for pos, conditions, pattern, lemma, present in rows_of(arrays, "guesses"):
        rules.setdefault((pos, conditions), []).append((re.compile(pattern), lemma, present))
    for (pos, conditions), own in rules.items():
        yield OpenClass(grammar.kind(with_defaults(conditions), pos, grammar.tags[pos], ""), own)
