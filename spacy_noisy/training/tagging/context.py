"""Trains the second pass, on readings from a first pass that never saw the sentence."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from ...lookups.archive import Array, Arrays, pack_strings
from ...tagging.context import AROUND, PER_READING, PRIORS, READINGS, Encoder
from ...tagging.shapes import Reading
from ..fitting import rows_of
from .examples import Label, Segmented, Sentence
from .lemmas import bare
from .optimizing import Growing, embedding_table, log_sum_by_group, optimize, summed

WIDTH = 32
MISTAKEN_DIALECTS = 0.15


def _verdicts(readings: Sequence[Reading], label: Label, is_dialect: bool) -> list[bool]:
    """Which readings are right."""
    right = [label.allows(reading.shape) for reading in readings]
    if isinstance(label, Segmented):
        # Such a label has no UPOS. The treebank teaches that for MSA; in a dialect the likeliest stands.
        if is_dialect and any(right):
            return [reading.shape[:4] == readings[right.index(True)].shape[:4] for reading in readings]
        return right
    merits = [
        (ok, bare(lemma) == bare(label.lemma), len(label.features.intersection(shape.features.split("|"))))
        for ok, (shape, lemma, _) in zip(right, readings, strict=True)
    ]
    return [merit[0] and merit == max(merits) for merit in merits]


def fit_chooser(folds: Iterable[tuple[Sequence[Sentence], Mapping[str, list[Reading]]]], dialects: list[str]) -> Arrays:
    """The arrays of a `Chooser`."""
    ids, choose = Growing(), random.Random(0)
    encoder = Encoder(ids.id_of)
    contexts, queries, priors, rights, counts, weights = [], list[int](), list[float](), [], [], []
    for sentences, readings in folds:
        encoded = {form: encoder(form, readings.get(form, ())) for s in sentences for form, _ in s.words}
        for sentence in sentences:
            words = [encoded[form] for form, _ in sentence.words]
            dialect = choose.choice(dialects) if choose.random() < MISTAKEN_DIALECTS else sentence.dialect
            is_dialect = sentence.dialect != "arb"
            # This feature soaks up where the model's labels of a dialect stray from QCRI's; it is never set again.
            origin = ids["<model>"] if sentence.model_labelled and is_dialect else 0
            for at, (form, label) in enumerate(sentence.words):
                if label and words[at][PRIORS] and any(verdicts := _verdicts(readings[form], label, is_dialect)):
                    contexts.append([*encoder.around(words, [at]), ids[dialect], origin])
                    queries += words[at][READINGS]
                    priors += words[at][PRIORS]
                    rights += verdicts
                    counts.append(len(words[at][PRIORS]))
                    weights.append(sentence.weight)
    features, renumbered = ids.prune([np.array(contexts), np.array(queries)], 4)
    around = torch.from_numpy(renumbered[np.array(contexts).reshape(-1, AROUND + 2)])
    own = torch.from_numpy(renumbered[np.array(queries).reshape(-1, PER_READING)])
    prior, right, weight = torch.tensor(priors), torch.tensor(rights), torch.tensor(weights)
    sizes = np.array(counts)
    starts, table = sizes.cumsum() - sizes, embedding_table(features, WIDTH, 0.02)

    def loss(batch: Array) -> Any:
        rows = torch.from_numpy(rows_of(starts[batch], sizes[batch]))
        groups = torch.from_numpy(np.arange(len(batch)).repeat(sizes[batch]))
        fits = summed(table, around[batch], 0.15).tanh()[groups] * summed(table, own[rows], 0.15)
        scores = (fits.sum(-1) + prior[rows])[:, None]
        fit = log_sum_by_group(scores.masked_fill(~right[rows, None], -40), groups, len(batch))
        return ((log_sum_by_group(scores, groups, len(batch)) - fit) * weight[batch]).mean()

    optimize([table], loss, len(sizes), epochs=6, rate=0.012, decay=0.5)
    return {"features": pack_strings(features), "embeddings": table.detach().numpy().astype(np.float16)}
