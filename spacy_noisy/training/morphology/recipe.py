"""The order of the build: listed words, derived words, then the words that only the corpora have."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from ...lookups.archive import Array, pack_strings
from ...morphology import Morphology
from ...morphology.analyzer import Analyzer
from .corpora import articles, count_words, posts
from .derivation import derive
from .estimation import estimate, starting_weights
from .induction import induce
from .lexicon import CLOSED, Lexicon
from .tables import Entry, labelled_entries, table
from .wiktionary import dialect_entries, msa_entries

TABLES = ("prefixes", "suffixes", "cells", "features", "slips", "varieties", "guesses", "tags")
TRUST = {CLOSED: 300, "labelled": 4, "wiktionary": 1, "derived": 0.1, "corpus": 0.1}
# A post is nearer to what users analyze than an article, and there are far fewer.
POST_WEIGHT = 3
# Words rarer than one in this many teach little, and take most of the time.
RAREST = 3_000_000

Counts = Mapping[str, Mapping[str, float]]


def word_counts(data: Path) -> dict[str, Counter[str]]:
    counts = {}
    for variety, *_ in table("varieties"):
        own = count_words(articles(data, variety))
        own.update({word: POST_WEIGHT * count for word, count in count_words(posts(data, variety)).items()})
        least = own.total() / RAREST
        counts[variety] = Counter({word: count for word, count in own.items() if count >= least})
    return counts


def listed_entries(data: Path) -> list[Entry]:
    folder = data / "ar/wiktionary"
    entries = [*labelled_entries(), *msa_entries(folder), *dialect_entries(folder)]
    return sorted(entries, key=lambda entry: -TRUST[entry.source])


def compile_model(lexicon: Lexicon, counts: Counts | None) -> dict[str, Array]:
    """The model's arrays; without counts, its scores mean nothing."""
    stems = lexicon.ordered()
    arrays = {name: pack_strings("\t".join(row) for row in table(name)) for name in TABLES} | lexicon.arrays(stems)
    arrays |= {"weights": np.zeros(0), "stem_scores": np.zeros((len(lexicon.users), len(stems)), np.uint8)}
    analyzer = Analyzer(arrays)
    arrays["weights"] = np.log10(starting_weights(analyzer))
    if counts is None:
        return arrays
    analyzer.grammar.weights = arrays["weights"].tolist()
    shares = np.array([[lexicon.stems[stem].get(variety, 0) for stem in stems] for variety in lexicon.users])
    trust = np.array([TRUST[lexicon.entries[stem.lexeme].source] for stem in stems])
    return arrays | estimate(analyzer, counts, shares, trust)


def _unexplained(morphology: Morphology, counts: Mapping[str, float], variety: str) -> dict[str, float]:
    varieties = dict.fromkeys((morphology.varieties[0], variety))
    return {word: count for word, count in counts.items() if not any(morphology.analyze(word, v) for v in varieties)}


def _induced(morphology: Morphology, counts: Counts) -> Iterator[Entry]:
    """MSA goes first, so that the dialects add only their own words."""
    known: set[str] = set()
    for variety, own in counts.items():
        unknown = {word: n for word, n in _unexplained(morphology, own, variety).items() if word not in known}
        yield from induce(morphology, unknown, variety)
        known = known or {word for word, count in unknown.items() if count >= 4}


def build(entries: list[Entry], counts: Counts) -> dict[str, Array]:
    lexicon = Lexicon()
    lexicon.add(entries)
    listed = Morphology(compile_model(lexicon, None))
    attested = {word for own in counts.values() for word in own if word.startswith("ال")}
    lexicon.add(derive(entries, {word for word in attested if not listed.analyze(word, listed.varieties[0])}))
    lexicon.add(_induced(Morphology(compile_model(lexicon, counts)), counts))
    return compile_model(lexicon, counts)
