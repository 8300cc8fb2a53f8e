"""Finds the false friend in a word, and puts the word's inflection and clitics on its equivalents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..lookups.archive import ModelError
from ..lookups.store import Store
from ..lookups.tables import read_rows
from ..sources.cleanup import may_be_untidy
from ..tagging.letters import loose
from .entries import EMPTY, Entry, Forms, read_entries, read_share

ANY = "*"
# The one diacritic that dialect writers use. Any other says that the writer meant the standard word.
TANWIN = "\u064b"
_FORM_NUMBER = re.compile("[1-9]")
_BOUNDARIES = str.maketrans("", "", ".=")


@dataclass
class Tables:
    """The files that describe a dialect's false friends."""

    words: str = "arabic/false-friends.tsv"
    affixes: str = "arabic/false-friend-affixes.tsv"
    joins: str = "arabic/false-friend-joins.tsv"


class Affix(NamedTuple):
    hosts: list[str]
    dialect: str
    standard: str
    kind: str
    share: float

    def attaches_to(self, inflection: Affix) -> bool:
        return ANY in self.hosts or inflection.kind.rstrip("+") in self.hosts


class Match(NamedTuple):
    entry: Entry
    conjunction: Affix
    proclitic: Affix
    inflection: Affix
    pronoun: Affix | None


def _read_affixes(store: Store, name: str) -> dict[str, list[Affix]]:
    slots: dict[str, list[Affix]] = {"conjunction": [], "proclitic": [], "inflection": [], "pronoun": []}
    for row in read_rows(store, name, 6):
        try:
            slot, hosts, dialect, standard, kind, share = row
            affix = Affix(hosts.split("|"), dialect.strip(EMPTY), standard.strip(EMPTY), kind, read_share(share))
            slots[slot].append(affix)
        except (KeyError, ValueError) as error:
            raise ModelError(f"{name}: {row} needs a slot ({', '.join(slots)}), four cells and a share") from error
    return slots


def _fill(template: str, forms: Forms) -> str | None:
    """None if the word lacks the form that the template names."""
    number = _FORM_NUMBER.search(template)
    if not number or int(number[0]) > len(forms) or (form := forms[int(number[0]) - 1]) == EMPTY:
        return None
    return template.replace(number[0], form)


class Transfer:
    def __init__(self, store: Store, tables: Tables) -> None:
        slots = _read_affixes(store, tables.affixes)
        try:
            self.joins = [(re.compile(pattern), result) for pattern, result in read_rows(store, tables.joins, 2)]
        except re.error as error:
            raise ModelError(f"{tables.joins}: {error.pattern!r} is no regular expression ({error})") from error
        self.fronts = [(first, second) for first in slots["conjunction"] for second in slots["proclitic"]]
        self.pronouns = slots["pronoun"]
        self.stems: dict[tuple[str, bool], list[tuple[Entry, Affix]]] = defaultdict(list)
        """The inflected forms, by their spelling and whether it is the one before a pronoun."""
        inflections = slots["inflection"]
        for entry in read_entries(store, tables.words):
            own = [row for row in inflections if entry.pos.lower() in row.hosts]
            for inflection in own or [row for row in inflections if ANY in row.hosts]:
                for key in sorted(set(self._keys(entry, inflection))):
                    self.stems[key].append((entry, inflection))
        self.texts = {text for text, _ in self.stems}
        self.front_texts = {first.dialect + second.dialect for first, second in self.fronts}
        self.back_texts = {"", *(pronoun.dialect for pronoun in self.pronouns)}

    def _keys(self, entry: Entry, inflection: Affix) -> Iterator[tuple[str, bool]]:
        for forms in entry.spellings:
            if not (marked := _fill(inflection.dialect, forms)):
                continue
            if free := self._join(marked):
                # People type ه for ة, but not the other way round: عملة is no عمله.
                yield from ((loose(spelling), False) for spelling in (free, free.replace("ة", "ه")))
            if entry.takes_pronouns and inflection.kind.endswith("+") and (bound := self._join(f"{marked}=")):
                yield loose(bound), True

    def _join(self, marked: str) -> str | None:
        for pattern, result in self.joins:
            marked = pattern.sub(result, marked)
        return None if EMPTY in marked else marked.translate(_BOUNDARIES)

    def matches(self, form: str) -> list[Match]:
        """Every way to read the word as a false friend with its affixes."""
        if may_be_untidy(form):
            # The clean-up makes these suspects whatever their sense, so an equivalent would get past the screen.
            return []
        word = loose(form.replace(TANWIN, ""))
        return [
            match
            for front in sorted(filter(word.startswith, self.front_texts))
            for back in sorted(filter(word.endswith, self.back_texts))
            if (stem := word[len(front) : len(word) - len(back)]) in self.texts
            for match in self._matches(front, stem, back)
        ]

    def _matches(self, front: str, stem: str, back: str) -> Iterator[Match]:
        fronts = [(first, second) for first, second in self.fronts if first.dialect + second.dialect == front]
        pronouns = [pronoun for pronoun in self.pronouns if pronoun.dialect == back]
        for entry, inflection in self.stems.get((stem, bool(back)), ()):
            fitting = [pronoun for pronoun in pronouns if pronoun.attaches_to(inflection)] if back else [None]
            for conjunction, proclitic in fronts:
                if proclitic.attaches_to(inflection):
                    yield from (Match(entry, conjunction, proclitic, inflection, pronoun) for pronoun in fitting)

    def _equivalents(self, match: Match) -> Iterator[tuple[str, float]]:
        entry, conjunction, proclitic, inflection, pronoun = match
        for forms, share in entry.equivalents:
            marked = _fill(inflection.standard, forms)
            # In the present, كمل and أكمل are one word.
            if marked == _fill(inflection.standard, entry.spellings[0]):
                continue
            stem = marked and self._join(f"{marked}={pronoun.standard}" if pronoun else marked)
            if word := stem and self._join(conjunction.standard + proclitic.standard + stem):
                yield word, share

    def equivalents(self, form: str, trust: Mapping[str, float] | None = None) -> dict[str, float]:
        """What the word stands for, if it has the dialect's sense. The shares that are left go to the word itself.

        `trust` scales the shares of the words of each UPOS.
        """
        weights: dict[str, float] = defaultdict(float)
        for match in self.matches(form):
            if found := list(self._equivalents(match)):
                weight = likelihood(match)
                listed = sum(share for _, share in match.entry.equivalents)
                listed *= trust.get(match.entry.pos, 1) if trust else 1
                # An equivalent that cannot be inflected so leaves its share to the others.
                scale = listed / sum(share for _, share in found)
                for word, share in found:
                    weights[word] += weight * share * scale
                weights[form] += weight * (1 - listed)
        total = sum(weights.values())
        return {word: weight / total for word, weight in weights.items()}


def likelihood(match: Match) -> float:
    """Of two readings of a word, the one with fewer clitics is the likelier."""
    clitics = bool(match.conjunction.dialect) + bool(match.proclitic.dialect) + bool(match.pronoun)
    return match.entry.share * match.inflection.share * match.proclitic.share / 3.0**clitics
