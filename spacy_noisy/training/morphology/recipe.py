"""The order of the build: listed words, derived words, then the words that only the corpora have."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from ...lookups.archive import Array, pack_strings
from ...morphology import Morphology
from ...morphology.affixes import ENDING
from ...morphology.analyzer import Analyzer
from ...morphology.grammar import STEM
from ...morphology.letters import bare, skeleton
from .corpora import articles, count_words, posts, treebank_lemmas
from .derivation import derive
from .estimation import estimate, starting_weights
from .homographs import pattern_counts, told_apart, with_genders
from .induction import induce
from .lexicon import OPEN, TRUST, Lexicon
from .tables import Entry, citation, labelled_entries, table
from .wiktionary import dialect_entries, msa_entries

TABLES = ("prefixes", "suffixes", "cells", "features", "slips", "varieties", "guesses", "tags")
TREEBANK_TRUST = 20
INDUCED_BIAS, BORROWED_BIAS, RARE_BIAS = 0.15, 0.4, 0.15
# A post is nearer to what users analyze than an article, and there are far fewer.
POST_WEIGHT = 3
# Words rarer than one in this many teach little, and take most of the time.
RAREST = 3_000_000

# In powers of ten, and on the Zipf scale.
SURPRISE, PLAUSIBLE = 2.0, 1.0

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
    treebank = treebank_lemmas(data)
    entries = [*labelled_entries(), *msa_entries(folder, pattern_counts(treebank)), *dialect_entries(folder)]
    nouns = [entry for entry in entries if entry.pos == "NOUN" and entry.variety == "arb" and entry.source != "derived"]
    plurals = {citation(form, "NOUN") for noun in nouns for form in noun.forms if bare(form) != f"{bare(noun.lemma)}ة"}
    headwords = {bare(noun.lemma) for noun in nouns}

    def tidy(entry: Entry) -> Entry:
        """Only a noun for a person, which has a plural in -ūn, keeps a feminine that is a headword too."""
        lemma, forms = bare(entry.lemma), list(map(bare, entry.forms))
        if entry.pos != "NOUN" or f"{lemma}ون" in forms or f"{lemma}ة" not in headwords:
            return entry
        return entry._replace(forms=tuple(form for form in forms if form != f"{lemma}ة"))

    # Wiktionary has some plurals as headwords of their own. The pattern fuʿūl makes verbal nouns too.
    plurals = {plural for plural in plurals if not re.fullmatch(".ُ.ُو.", plural)}
    kept = [
        e for e in entries if not (e.source != "labelled" and e.pos == "NOUN" and not e.forms and e.lemma in plurals)
    ]
    uses: Counter[tuple[str, str]] = Counter()
    vowelled: dict[tuple[str, str], str] = {}
    for (lemma, pos), count in treebank.most_common():
        uses[key := Lexicon.key(Entry("arb", "", lemma, pos))] += count
        if lemma != skeleton(lemma):
            vowelled.setdefault(key, citation(lemma, pos))
    # Of homographs, the treebank knows which is the common one.
    kept = [
        e._replace(
            uses=uses[key := Lexicon.key(e)], lemma=vowelled.get(key, e.lemma) if e.variety == "arb" else e.lemma
        )
        for e in kept
    ]
    return sorted(map(tidy, with_genders(list(told_apart(kept)))), key=lambda entry: -TRUST[entry.source])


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
    trust = np.array(
        [TRUST[(own := lexicon.entries[stem.lexeme]).source] + TREEBANK_TRUST * own.uses for stem in stems]
    )
    induced = np.array([lexicon.entries[stem.lexeme].source == "corpus" for stem in stems])
    listed = np.array([[variety in lexicon.lexicons[stem.lexeme] for stem in stems] for variety in lexicon.users])
    bias = np.where(induced, INDUCED_BIAS, 1) * np.where(listed, 1, BORROWED_BIAS)
    # A homograph that is rare in MSA may be a dialect's own word.
    rare = np.array([lexicon.entries[stem.lexeme].rare for stem in stems])
    bias *= np.where(rare & np.vstack([listed[0], ~listed[1:]]), RARE_BIAS, 1)
    return arrays | estimate(analyzer, counts, shares, trust, bias)


def _unexplained(morphology: Morphology, counts: Mapping[str, float], variety: str) -> dict[str, float]:
    """Words without a reading, and words much too frequent for the only one they have, which is then chance."""
    varieties, total = dict.fromkeys((morphology.varieties[0], variety)), sum(counts.values())
    unexplained = {}
    for word, count in counts.items():
        best = max((found[0].score for v in varieties if (found := morphology.analyze(word, v))), default=-math.inf)
        # A dialect's corpus is too small, and too freely spelled, to tell.
        if best == -math.inf or (
            len(varieties) == 1 and best < min(math.log10(count / total) + 9 - SURPRISE, PLAUSIBLE)
        ):
            unexplained[word] = count
    return unexplained


def _is_plural(entry: Entry, morphology: Morphology) -> bool:
    """Whether a lemma is spelled as a sound feminine plural that the lexicon has."""
    readings = morphology.analyze(entry.lemma) if entry.lemma.endswith("ات") else []
    return any(found.slots == (STEM, ENDING) and "Number=Plur" in found.features for found in readings)


def _induced(morphology: Morphology, counts: Counts) -> Iterator[Entry]:
    """MSA goes first, so that the dialects add only their own words."""
    known: set[str] = set()
    for variety, own in counts.items():
        unknown = {word: n for word, n in _unexplained(morphology, own, variety).items() if word not in known}
        yield from (entry for entry in induce(morphology, unknown, variety) if not _is_plural(entry, morphology))
        known = known or {word for word, count in unknown.items() if count >= 4}


def _is_phrase(entry: Entry, morphology: Morphology) -> bool:
    """Whether a listed function word is a preposition and pronoun, a negated word, or a phrase with an article."""
    return any(
        reading.form == bare(entry.lemma)
        and (
            (reading.pos == "ADP" and "object" in reading.slots)
            or {"particle", "negation"} <= set(reading.slots)
            or (reading.slots[:2] == ("marker", "article") and re.match("(.ال|لل)...", reading.form))
        )
        for reading in morphology.analyze(entry.lemma, entry.variety)
    )


def build(entries: list[Entry], counts: Counts) -> dict[str, Array]:
    lexicon = Lexicon()
    lexicon.add(entry for entry in entries if entry.pos in OPEN)
    listed = Morphology(compile_model(lexicon, None))
    attested = {
        word for own in counts.values() for word, count in own.items() if count > 1 and re.match("ال|ي|ت", word)
    }
    lexicon.add(derive(entries, {word for word in attested if not listed.analyze(word, listed.varieties[0])}))
    derived = Morphology(compile_model(lexicon, None))
    lexicon.add(entry for entry in entries if entry.pos not in OPEN and not _is_phrase(entry, derived))
    lexicon.add(_induced(Morphology(compile_model(lexicon, counts)), counts))
    return compile_model(lexicon, counts)
