"""Entries become lexemes, and each lexeme the stems that stems.tsv and paradigms.tsv give it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ...lookups.archive import Array, pack_strings
from ...morphology.affixes import EMPTY
from ...morphology.constraints import among
from ...morphology.guessing import expand, with_defaults
from ...morphology.letters import SHADDA, bare, fold, skeleton
from .tables import Entry, citation, table

CLOSED = "closed-class"
TRUST = {CLOSED: 300, "labelled": 4, "wiktionary": 1, "derived": 0.1, "corpus": 0.1}
"""How much likelier a lemma of each source is, before any word is counted."""
BORROWED = 0.15
"""Likewise for a lemma of another variety's lexicon."""
OPEN = ("NOUN", "ADJ", "VERB", "PROPN")
# Letters that the next suffix, or the prefix before, depends on.
FINALS, DENTALS = "اوينت", "دتطضج"


class Stem(NamedTuple):
    text: str
    lexeme: int
    conditions: str
    tag: str
    features: str


@cache
def _rules(pos: str, gender: str, variety: str) -> list[list[tuple[re.Pattern[str], str, str, str, float]]]:
    roles: dict[str, list[tuple[re.Pattern[str], str, str, str, float]]] = {}
    for parts, role, varieties, pattern, stem, paradigm, conditions, share in table("stems"):
        if (among(pos, parts) or among(f"{pos}:{gender}", parts)) and among(variety, varieties):
            roles.setdefault(role, []).append((re.compile(pattern), stem, paradigm, conditions, float(share)))
    return list(roles.values())


@cache
def _paradigm(name: str, variety: str) -> list[tuple[re.Pattern[str], str, str]]:
    rows = [row for row in table("paradigms") if among(name, row[0]) and among(variety, row[1])]
    return [(re.compile(pattern), stem, conditions) for _, _, pattern, stem, conditions in rows]


def _inflecting(stem: str, paradigm: str, variety: str) -> Iterator[tuple[str, str]]:
    for pattern, template, conditions in _paradigm(paradigm, variety):
        if match := pattern.fullmatch(stem):
            yield expand(match, template).replace(SHADDA, ""), conditions
            return


def stems_of(entry: Entry, variety: str) -> Iterator[tuple[str, str, float]]:
    """Text, constraints and share of each stem."""
    lemma, forms = skeleton(entry.lemma), [skeleton(form) for form in entry.forms]
    if entry.pos != "VERB":
        lemma, forms = re.sub(f"{SHADDA}(?=.)", "", lemma), [EMPTY, *map(bare, forms)]
    for form in forms:
        pair = f"{lemma} {form}"
        for role in _rules(entry.pos, entry.gender, variety):
            for pattern, template, paradigm, extra, share in role:
                if match := pattern.fullmatch(pair):
                    for text, conditions in _inflecting(expand(match, template), paradigm, variety):
                        yield text, conditions if extra == EMPTY else f"{conditions} {extra}", share
                    break


class Lexicon:
    """Homographs of one part of speech are one lexeme, across varieties too, unless sense or verb form differs."""

    def __init__(self) -> None:
        self.users: dict[str, dict[str, int]] = {name: {} for name, *_ in table("varieties")}
        """The varieties that inflect the lemmas of each lexicon, and its rank among theirs."""
        for name, lexicons, _ in table("varieties"):
            for rank, lexicon in enumerate(lexicons.split("|")):
                self.users[lexicon][name] = rank
        self.tags = {row[0]: row[1] for row in table("tags")}
        self.numbers: dict[tuple[str, str], int] = {}
        self.entries: list[Entry] = []
        self.lexicons: list[set[str]] = []
        self.stems: dict[Stem, dict[str, float]] = {}
        """The share of each stem in the varieties that have it."""
        self._ranks: dict[tuple[Stem | int, str], int] = {}
        """For a verb, and for each of its stems, the first of a variety's lexicons to have it."""
        self._closed: set[tuple[str, str]] = set()
        self._add_closed_class()
        self._closed_lemmas = set(self.numbers)

    @staticmethod
    def key(entry: Entry) -> tuple[str, str]:
        return (skeleton if entry.pos == "VERB" else bare)(entry.lemma) + "'" * entry.sense, entry.pos

    def _number(self, entry: Entry) -> int:
        number = self.numbers.setdefault(self.key(entry), len(self.entries))
        if number == len(self.entries):
            self.entries.append(entry)
            self.lexicons.append(set())
        first = self.entries[number]
        vowelled = entry.variety == "arb" and first.lemma == skeleton(first.lemma) and entry.source != "corpus"
        self.entries[number] = first._replace(
            lemma=entry.lemma if vowelled and entry.lemma != bare(entry.lemma) else first.lemma,
            root=first.root or entry.root,
            origin=first.origin or entry.origin,
            msa=first.msa or entry.msa,
            rare=first.rare or entry.rare,
        )
        # That a corpus of MSA has a word does not make it MSA.
        if TRUST[entry.source] > TRUST["derived"] or first.source == entry.source:
            self.lexicons[number].add(entry.variety)
        return number

    def _add_closed_class(self) -> None:
        for varieties, spellings, lemma, pos, tag, paradigm, features in table(CLOSED):
            for spelling in spellings.split("|"):
                for variety in (name for name in self.users if among(name, varieties)):
                    number = self._number(Entry(variety, CLOSED, spelling if lemma == "=" else lemma, pos))
                    self._closed.add((fold(bare(spelling)), variety))
                    for text, conditions in _inflecting(bare(spelling), paradigm, variety):
                        self.stems.setdefault(Stem(text, number, conditions, tag, features), {})[variety] = 1.0

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            shadowed = entry.pos not in OPEN and (fold(bare(entry.lemma)), entry.variety) in self._closed
            # A name is listed without its article, which leaves nothing of a closed-class one.
            shadowed |= entry.pos == "PROPN" and (f"ال{bare(entry.lemma)}", entry.pos) in self._closed_lemmas
            if shadowed or entry.pos not in self.tags or (entry.pos == "VERB" and not entry.forms):
                continue
            number = self._number(entry._replace(lemma=citation(entry.lemma, entry.pos)))
            entry = entry._replace(gender=self.entries[number].gender)
            for variety, rank in self.users[entry.variety].items():
                for text, conditions, share in stems_of(entry, variety):
                    stem = Stem(text, number, conditions, self.tags[entry.pos], EMPTY)
                    shares = self.stems.setdefault(stem, {})
                    shares[variety] = max(share * (1 if variety == entry.variety else BORROWED), shares.get(variety, 0))
                    for key in ((stem, variety), (number, variety)) if entry.pos == "VERB" else ():
                        self._ranks[key] = min(rank, self._ranks.get(key, rank))

    def _borrowed(self, stem: Stem) -> int:
        """A bit for each variety that conjugates the verb in its own way, and has this stem only from another."""
        ranks = self._ranks
        return sum(
            (ranks.get((stem, name), 0) > ranks.get((stem.lexeme, name), 0)) << bit
            for bit, name in enumerate(self.users)
        )

    def ordered(self) -> list[Stem]:
        return sorted(self.stems, key=lambda stem: (fold(stem.text), stem))

    def arrays(self, stems: list[Stem]) -> dict[str, Array]:
        """What `Stems` and the analyzer read, but for the scores."""
        kinds: dict[str, int] = {}
        numbers: dict[int, int] = {}
        stem_kinds = []
        for stem in stems:
            last, dental = stem.text[-1] if stem.text[-1] in FINALS else "other", stem.text[0] in DENTALS
            varieties = "|".join(name for name in self.users if name in self.stems[stem])
            conditions = f"{with_defaults(stem.conditions)} variety={varieties} after={last}"
            if "prefixed=yes" in conditions and not dental:
                conditions += " dental=no"
            kind = "\t".join((conditions, self.entries[stem.lexeme].pos, stem.tag, stem.features))
            stem_kinds.append(kinds.setdefault(kind, len(kinds)))
            numbers.setdefault(stem.lexeme, len(numbers))
        entries = [(self.entries[number], "|".join(sorted(self.lexicons[number]))) for number in numbers]
        return {
            "stems": pack_strings(stem.text for stem in stems),
            "kinds": pack_strings(kinds),
            "stem_kinds": np.array(stem_kinds, np.uint16),
            "stem_borrowed": np.array(list(map(self._borrowed, stems)), np.uint8),
            "stem_lexemes": np.diff([numbers[stem.lexeme] for stem in stems], prepend=0).astype(np.int32),
            "lemmas": pack_strings(entry.lemma for entry, _ in entries),
            "details": pack_strings("\t".join((e.pos, e.root, e.origin, e.msa, by, e.source)) for e, by in entries),
        }
