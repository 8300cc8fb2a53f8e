"""Lemmas for stems that the lexicon lacks, from their shape and affixes."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..lookups.archive import Arrays
from .grammar import Grammar, Kind, rows_of

STEM_DEFAULTS = {"prefixed": "no", "singular": "no", "use": "write"}


def with_defaults(conditions: str) -> str:
    return " ".join([conditions, *(f"{name}={v}" for name, v in STEM_DEFAULTS.items() if f"{name}=" not in conditions)])


@cache
def _as_format(template: str) -> str:
    return re.sub(r"\\(\d)", r"{\1}", template)


def expand(match: re.Match[str], template: str) -> str:
    """As `match.expand`, which parses the template at every call."""
    return _as_format(template).format("", *match.groups(""))


class OpenClass(NamedTuple):
    """A kind of stem that new words join, with its rows of guesses.tsv."""

    kind: Kind
    rules: list[tuple[re.Pattern[str], str, float]]

    def entry(self, stem: str) -> tuple[str, float] | None:
        """The lemma of a stem, and how unlikely such a new word is."""
        for pattern, lemma, cost in self.rules:
            if match := pattern.fullmatch(stem):
                return expand(match, lemma), cost
        return None


def open_classes(arrays: Arrays, grammar: Grammar) -> Iterator[OpenClass]:
    rules: dict[tuple[str, str], list[tuple[re.Pattern[str], str, float]]] = {}
    for pos, conditions, pattern, lemma, cost in rows_of(arrays, "guesses"):
        rules.setdefault((pos, conditions), []).append((re.compile(pattern), lemma, float(cost)))
    for (pos, conditions), own in rules.items():
        yield OpenClass(grammar.kind(with_defaults(conditions), pos, grammar.tags[pos], ""), own)
