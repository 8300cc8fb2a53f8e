"""Replacements that are listed form by form: written in a table, learned from labels, or mined from raw text."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from ..lookups.archive import Arrays, pack_strings, unpack_strings
from ..lookups.store import Store
from ..lookups.tables import read_meanings
from . import Evidence, PairCounts, Proposals, Propose, Resources, Source
from .spelling import skeleton


@dataclass
class Table(Source):
    """A file with rows of form, meaning and, optionally, the share of the form's uses that have that meaning."""

    file: str
    vouches = True
    precedence = 0

    def settings(self, store: Store) -> object:
        return read_meanings(store, self.file)

    def open(self, resources: Resources) -> Propose:
        meanings = read_meanings(resources.store, self.file)

        def propose(form: str) -> Proposals:
            shares = meanings.get(form)
            return {form: max(0.0, 1 - sum(shares.values())), **shares} if shares else {}

        return partial(map, propose)


@dataclass
class Pairs(Source):
    """What the training labels made of the form. The strength is the share, shrunk when there were few."""

    precedence = 1

    def key(self, form: str) -> str:
        return form

    def strengths(self, evidence: Evidence) -> PairCounts:
        lexicon = evidence.lexicon
        return {
            form: {word: count / (sum(counts.values()) + 1) for word, count in counts.items()}
            for form, counts in evidence.pairs.items()
            # What the lexicon leaves out and the labels leave alone may be someone's user name.
            if not lexicon.by_letters or form in lexicon.index or counts.keys() != {form}
        }

    def learn(self, evidence: Evidence) -> Arrays:
        table = dict(sorted(self.strengths(evidence).items()))
        rows = ("\t".join(f"{word}\t{strength:.3f}" for word, strength in row.items()) for row in table.values())
        return {"forms": pack_strings(table), "rows": pack_strings(rows)}

    def open(self, resources: Resources) -> Propose:
        rows = dict(zip(*(unpack_strings(resources.learned[name]) for name in ("forms", "rows")), strict=True))

        def propose(form: str) -> Proposals:
            cells = rows[key].split("\t") if (key := self.key(form)) in rows else []
            return dict(zip(cells[::2], map(float, cells[1::2]), strict=True))

        return partial(map, propose)


@dataclass
class Lookalikes(Pairs):
    """What the labels made of forms that differ from this one only in diacritics and repeated letters."""

    precedence = 4

    def key(self, form: str) -> str:
        return skeleton(form)

    def strengths(self, evidence: Evidence) -> PairCounts:
        pooled: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for form, counts in evidence.pairs.items():
            for word, count in counts.items():
                pooled[skeleton(form)][word] += count
        changed = {key: counts for key, counts in pooled.items() if any(skeleton(word) != key for word in counts)}
        return super().strengths(evidence._replace(pairs=changed))


@dataclass
class Mined(Pairs):
    """Similar words that fit the contexts in which unlabelled text has the form."""

    precedence = 9

    def strengths(self, evidence: Evidence) -> PairCounts:
        return evidence.mined
