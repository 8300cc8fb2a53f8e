"""The first pass: a form's likely readings, without context."""

from collections.abc import Callable, Sequence
from math import log

import numpy as np
from blis.py import gemm

from ..lookups.archive import Array, Arrays, unpack_strings
from ..morphology import Analysis, Morphology
from .lattice import Cut, affix_features, stem_features
from .shapes import Reading, Shape

PRIOR_STEP = 0.125
"""Priors are rounded to these steps, which also hides how a sum's last bits vary with the batch."""
LEAST_ODDS = 0.03
MOST_CUTS, MOST_ANALYSES = 4, 3
RIVAL_MARGIN = 2.5
"""Of analyses that agree in cuts and tags, those this many nats behind the first are dropped."""
INDEFINITE, DEFINITE = "Definite=Ind", "Definite=Def"

Label = tuple[str, str]
"""A stem's tag and its UPOS."""


def feature_ids(cuts: Sequence[Cut], id_of: Callable[[str], int]) -> Array:
    features = (
        (*affix_features("<", cut.prefixes), *affix_features(">", cut.suffixes), *stem_features(cut.stem))
        for cut in cuts
    )
    return np.array([list(map(id_of, own)) for own in features])


class Vocabulary(dict[str, int]):
    """The ids of a network's features. All that it was not trained on have id 0."""

    def __init__(self, packed: Array) -> None:
        features = unpack_strings(packed)
        super().__init__(zip(features, range(1, len(features) + 1), strict=True))

    def __missing__(self, feature: str) -> int:
        return 0


class CutScorer:
    """A network that scores each label on each cut."""

    def __init__(self, arrays: Arrays) -> None:
        self.ids = Vocabulary(arrays["features"])
        self.labels: list[Label] = [(tag, pos) for tag, pos in map(str.split, unpack_strings(arrays["labels"]))]
        self.embeddings = arrays["embeddings"].astype(np.float32)
        self.layers = [(arrays[f"weights.{n}"].astype(np.float64), arrays[f"bias.{n}"]) for n in range(3)]

    def __call__(self, cuts: Sequence[Cut], dense: Array) -> Array:
        rows: Array = dense.astype(np.float64)
        for number, (weights, bias) in enumerate(self.layers):
            rows = gemm(np.maximum(rows, 0.0), weights)
            rows += bias
            if not number:
                rows += self.embeddings[feature_ids(cuts, self.ids.__getitem__).T].sum(axis=0)
        return rows


def _analyses(shape: Shape, stem: str, cuts: Sequence[Cut]) -> Sequence[Analysis]:
    """Those of the lexicon that have this stem and come nearest to this part of speech."""
    found = [
        analysis
        for cut in cuts
        if cut.stem == stem
        for analysis in cut.analyses
        if (analysis.pos in ("VERB", "AUX")) == (shape.tag == "V")
    ]
    found = [analysis for analysis in found if analysis.pos == shape.pos] or found
    return sorted(found, key=lambda analysis: -analysis.score)


def readings_of(
    morphology: Morphology, form: str, cuts: Sequence[Cut], labels: Sequence[Label], scores: Array
) -> list[Reading]:
    """Likeliest first. `scores` has a row for each cut and a column for each label."""
    flat = scores.ravel() - scores.max()
    likely = np.flatnonzero(flat > log(LEAST_ODDS))
    steps = sorted(zip([-round(score / PRIOR_STEP) for score in flat[likely].tolist()], likely.tolist(), strict=True))
    readings = []
    for behind, cell in steps[:MOST_CUTS]:
        cut = cuts[cell // len(labels)]
        shape = Shape(cut.prefixes, cut.suffixes, *labels[cell % len(labels)])
        listed = _analyses(shape, cut.stem, cuts)
        analyses = listed or morphology.guess(shape.morphemes(form))
        rivals: dict[tuple[str, str], float] = {}
        for analysis in analyses:
            if (gap := (analyses[0].score - analysis.score) * log(10)) < RIVAL_MARGIN and len(rivals) < MOST_ANALYSES:
                rivals.setdefault((analysis.lemma, analysis.features), gap)
        if shape.pos == "NOUN" and "CASE" not in cut.suffixes and INDEFINITE in analyses[0].features:
            # Only the next word shows whether a bare noun is in the construct state.
            rivals.setdefault((analyses[0].lemma, analyses[0].features.replace(INDEFINITE, DEFINITE)), PRIOR_STEP)
        for (lemma, features), gap in rivals.items():
            prior = -PRIOR_STEP * (behind + round(gap / PRIOR_STEP))
            readings.append(Reading(Shape(*shape[:4], features, "" if listed else "?"), lemma, prior))
    return readings


class FrequentForms:
    """The readings of the frequent forms, worked out at build time by a committee and the labels themselves."""

    def __init__(self, arrays: Arrays) -> None:
        forms = unpack_strings(arrays["forms"])
        self.index = dict(zip(forms, range(len(forms)), strict=True))
        self.starts = np.append(0, arrays["counts"].cumsum()).astype(np.int32).data
        self.shapes = [Shape(*line.split("\t")) for line in unpack_strings(arrays["shapes"])]
        self.lemmas = unpack_strings(arrays["lemmas"])
        self.columns = [arrays[name].data for name in ("shape_ids", "lemma_ids", "steps")]

    def get(self, form: str) -> list[Reading] | None:
        if (at := self.index.get(form)) is None:
            return None
        shapes, lemmas, steps = self.columns
        return [
            Reading(self.shapes[shapes[i]], self.lemmas[lemmas[i]], -PRIOR_STEP * steps[i])
            for i in range(self.starts[at], self.starts[at + 1])
        ]
