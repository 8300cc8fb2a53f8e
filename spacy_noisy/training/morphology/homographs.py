"""Which of the nouns and adjectives that are spelled alike is meant, and which gender its plurals have."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ...morphology.affixes import EMPTY
from ...morphology.letters import bare
from .tables import Entry, citation, read_table

NOMINAL = ("NOUN", "ADJ")


def pattern(lemma: str) -> str:
    """The vowels and servile letters, which words of one template share."""
    return re.sub("(?!^[مأت])[^\u064b-\u0652اوية]", "ف", lemma)


def pattern_counts(lemmas: Mapping[tuple[str, str], int]) -> Counter[tuple[str, str]]:
    """How many lemmas of each part of speech have each template."""
    return Counter((pattern(citation(lemma, pos)), pos) for lemma, pos in lemmas)


def _listed() -> dict[str, list[Entry]]:
    listed: dict[str, list[Entry]] = {}
    for lemma, pos, forms in read_table(Path(__file__).parent / "homographs.tsv"):
        earlier = listed.setdefault(bare(lemma), [])
        sense = sum(entry.pos == pos for entry in earlier)
        plurals = () if forms == EMPTY else tuple(forms.split("|"))
        earlier.append(Entry("arb", "labelled", lemma, pos, plurals, sense=sense, rare=sense > 0))
    return listed


def told_apart(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The rows of homographs.tsv, then the entries as those rows correct them."""
    listed, entries = _listed(), list(entries)
    uses = {(bare(entry.lemma), entry.pos): entry.uses for entry in entries if entry.uses}
    for letters, rows in listed.items():
        yield from (r._replace(uses=0 if r.rare else uses.get((letters, r.pos), 0)) for r in rows if r.pos in NOMINAL)
    plurals = {form for rows in listed.values() for row in rows for form in row.forms}
    for entry in entries:
        if entry.variety == "arb" and entry.pos in NOMINAL:
            entry = entry._replace(forms=tuple(form for form in entry.forms if bare(form) not in plurals))
        if entry.pos not in NOMINAL or not (rows := listed.get(bare(entry.lemma), [])):
            yield entry
            continue
        usual = next((row for row in rows if row.pos == entry.pos), None)
        claimed = {form for row in rows if row is not usual for form in row.forms}
        entry = entry._replace(forms=tuple(form for form in entry.forms if bare(form) not in claimed))
        if entry.variety != "arb":
            yield entry
        else:
            yield entry._replace(lemma=usual.lemma) if usual else entry._replace(rare=True, uses=0)


def with_genders(entries: list[Entry]) -> list[Entry]:
    """A noun is `feminine` if it is listed so, and `either` if it has a plural in -ūn or a feminine of its own."""
    feminine = {word for (word,) in read_table(Path(__file__).parent / "feminine.tsv")}
    either = set()
    for entry in entries:
        lemma, forms = bare(entry.lemma), set(map(bare, entry.forms))
        # In Wiktionary -īn may be the dual, and after a doubled n, -ūn is a broken plural.
        endings = ("ة", "ون", "ين") if entry.source == "labelled" else ("ة", "ون")
        if entry.pos == "NOUN" and len(lemma) > 2 and any(lemma + ending in forms for ending in endings):
            either.add((lemma, entry.sense))

    def gender(entry: Entry) -> str:
        lemma = bare(entry.lemma)
        return "feminine" if lemma in feminine else "either" if (lemma, entry.sense) in either else ""

    return [entry._replace(gender=gender(entry)) if entry.pos == "NOUN" else entry for entry in entries]
