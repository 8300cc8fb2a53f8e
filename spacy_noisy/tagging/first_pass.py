"""The first pass: a form's likely readings, without context."""

from collections.abc import Sequence
from math import log

import numpy as np
from blis.py import gemm

from ..caching import StringCache
from ..lookups.archive import Array, Arrays, unpack_strings
from ..morphology import Analysis, Morphology
from .features import IdOf, ids_of, numbered
from .lattice import Cut, affix_features, stem_features
from .shapes import Reading, Shape

PRIOR_STEP = 0.125
"""Priors are rounded to these steps, which also hides how a sum's last bits vary with the batch."""
LEAST_ODDS = 0.03
MOST_CUTS, MOST_ANALYSES = 4, 3
RIVAL_MARGIN = 2.5
"""Of analyses that agree in cuts and tags, those this many nats behind the first are dropped."""
STANDARD_FAVOUR, WE_FAVOUR = 0.3, 0.7
_WE_DID = "Aspect=Perf|Number=Plur|Person=1|Voice=Act"
INDEFINITE, DEFINITE = "Definite=Ind", "Definite=Def"

Label = tuple[str, str]
"""A stem's tag and its UPOS."""


class CutEncoder:
    """The ids of each cut's features."""

    def __init__(self, id_of: IdOf) -> None:
        self.prefixes = StringCache(lambda chain: ids_of(id_of, affix_features("<", chain)))
        self.suffixes = StringCache(lambda chain: ids_of(id_of, affix_features(">", chain)))
        self.stems = StringCache(lambda stem: ids_of(id_of, stem_features(stem)), size=10_000)

    def __call__(self, cuts: Sequence[Cut]) -> Array:
        ids: list[int] = []
        for prefixes, suffixes, stem, _ in cuts:
            ids += self.prefixes[prefixes] + self.suffixes[suffixes] + self.stems[stem]
        return np.array(ids).reshape(len(cuts), -1)


class CutScorer:
    """A network that scores each label on each cut."""

    def __init__(self, arrays: Arrays) -> None:
        self.encode = CutEncoder(numbered(arrays["features"]).get)
        self.labels: list[Label] = [(tag, pos) for tag, pos in map(str.split, unpack_strings(arrays["labels"]))]
        self.embeddings = arrays["embeddings"].astype(np.float32)
        self.layers = [(arrays[f"weights.{n}"].astype(np.float64), arrays[f"bias.{n}"]) for n in range(3)]

    def __call__(self, cuts: Sequence[Cut], dense: Array) -> Array:
        rows: Array = dense.astype(np.float64)
        for number, (weights, bias) in enumerate(self.layers):
            rows = gemm(np.maximum(rows, 0.0), weights)
            rows += bias
            if not number:
                rows += self.embeddings.take(self.encode(cuts).T, axis=0).sum(axis=0)
        return rows


def _favoured(analysis: Analysis) -> Analysis:
    """Frequencies from unlabelled text cannot part readings that are always spelled alike. Of such, the likelier are
    the MSA word, and "we wrote" rather than "he wrote us"."""
    favour = STANDARD_FAVOUR * (analysis.variety == "arb") + WE_FAVOUR * analysis.features.startswith(_WE_DID)
    return analysis._replace(score=analysis.score + favour) if favour else analysis


def _analyses(
    morphology: Morphology, form: str, shape: Shape, stem: str, cuts: Sequence[Cut]
) -> tuple[list[Analysis], bool]:
    """Those that come nearest to the shape, likeliest first, and whether their lemmas are the lexicon's."""
    found = [
        ((suffixes == shape.suffixes, analysis.pos == shape.pos), analysis)
        for _, suffixes, own, analyses in cuts
        if analyses and own == stem
        for analysis in analyses
        if (analysis.pos in ("VERB", "AUX")) == (shape.tag == "V")
    ]
    if not found:
        return morphology.guess(shape.morphemes(form)), False
    best = max(fit for fit, _ in found)
    listed = sorted((_favoured(analysis) for fit, analysis in found if fit == best), key=lambda own: -own.score)
    if shape.tag != "V":  # Context tells a verb's person, and so its lemma, but has nothing to tell two nouns by.
        listed = [analysis for analysis in listed if analysis.lemma == listed[0].lemma]
    # Suffixes of other tags give the stem's lemma, but not the word's features: مدرستي is a dual, or "my school".
    return listed if best[0] else [morphology.guess(shape.morphemes(form))[0]._replace(lemma=listed[0].lemma)], True


def readings_of(
    morphology: Morphology, form: str, cuts: Sequence[Cut], labels: Sequence[Label], scores: Array
) -> list[Reading]:
    """Likeliest first. `scores` has a row for each cut and a column for each label."""
    flat = scores.ravel() - scores.max()
    likely = np.flatnonzero(flat > log(LEAST_ODDS))
    steps = sorted(zip([-round(score / PRIOR_STEP) for score in flat[likely].tolist()], likely.tolist(), strict=True))
    readings = []
    for behind, cell in steps[:MOST_CUTS]:
        prefixes, suffixes, stem, _ = cuts[cell // len(labels)]
        shape = Shape(prefixes, suffixes, *labels[cell % len(labels)])
        analyses, listed = _analyses(morphology, form, shape, stem, cuts)
        rivals: dict[tuple[str, str], float] = {}
        for analysis in analyses:
            if (gap := (analyses[0].score - analysis.score) * log(10)) < RIVAL_MARGIN and len(rivals) < MOST_ANALYSES:
                rivals.setdefault((analysis.lemma, analysis.features), gap)
        if shape.pos == "NOUN" and "CASE" not in suffixes and INDEFINITE in analyses[0].features:
            # Only the next word shows whether a bare noun is in the construct state.
            rivals.setdefault((analyses[0].lemma, analyses[0].features.replace(INDEFINITE, DEFINITE)), PRIOR_STEP)
        for (lemma, features), gap in rivals.items():
            prior = -PRIOR_STEP * (behind + round(gap / PRIOR_STEP))
            readings.append(Reading(Shape(*shape[:4], features, "" if listed else "?"), lemma, prior))
    return readings


class FrequentForms:
    """The readings of the frequent forms, worked out at build time by a committee and the labels themselves."""

    def __init__(self, arrays: Arrays) -> None:
        self.index = numbered(arrays["forms"])
        self.starts = np.cumulative_sum(arrays["counts"], dtype=np.int32, include_initial=True).data
        self.shapes = [Shape(*line.split("\t")) for line in unpack_strings(arrays["shapes"])]
        self.lemmas = tuple(unpack_strings(arrays["lemmas"]))
        self.columns = [arrays[name].data for name in ("shape_ids", "lemma_ids", "steps")]

    def get(self, form: str) -> list[Reading] | None:
        if (at := self.index.get(form)) is None:
            return None
        shapes, lemmas, steps = self.columns
        return [
            Reading(self.shapes[shapes[i]], self.lemmas[lemmas[i]], -PRIOR_STEP * steps[i])
            for i in range(self.starts[at - 1], self.starts[at])
        ]
