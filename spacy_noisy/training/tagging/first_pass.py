"""Trains the network that scores each label on each cut of a form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch

from ...lookups.archive import Array, Arrays, pack_strings
from ...morphology import Morphology
from ...tagging.first_pass import CutEncoder
from ...tagging.lattice import Cut, Lattice
from ...tagging.shapes import Shape
from ..fitting import rows_of
from .examples import Label, Segmented, Sentence
from .optimizing import Growing, embedding_table, log_sum_by_group, optimize, summed

# The UPOS that a stem of each tag may have; the first is the usual one. QCRI calls most semi-prepositions nouns.
POS_OF_TAG = {
    "NOUN": "NOUN PROPN ADP ADV DET PART",
    "ADJ": "ADJ PROPN ADV",
    "V": "VERB AUX",
    "PREP": "ADP",
    "PRON": "PRON",
    "PART": "PART PRON SCONJ ADP ADV INTJ",
    "CONJ": "CCONJ ADP",
    "ADV": "ADV",
    "NUM": "NUM",
    "FUT_PART": "PART",
    "DET": "DET",
}
LABELS = [(tag, pos) for tag, choices in POS_OF_TAG.items() for pos in choices.split()]
LEXICON_WEIGHT = 0.1
"""Where a label has no UPOS, the analyzer's counts for this much."""
NO_NAME_WEIGHT = 0.3
_NAMES = np.array([pos == "PROPN" for _, pos in LABELS])
TRUST = 0.8
"""The network's opinion of a form is worth this many labelled uses of it."""

LabelCounts = Mapping[str, Mapping[Label, float]]


class Described(NamedTuple):
    cuts: list[Cut]
    ids: Array
    dense: Array


def count_labels(sentences: Iterable[Sentence]) -> LabelCounts:
    counts: dict[str, dict[Label, float]] = defaultdict(lambda: defaultdict(float))
    for sentence in sentences:
        for form, label in sentence.words:
            if label:
                counts[form][label] += sentence.weight
    return dict(counts)


def affix_chains(counts: LabelCounts) -> Arrays:
    """Those that at least two forms have."""
    labels = [label for own in counts.values() for label in own if isinstance(label, Segmented)]
    sides = {"prefixes": Counter(label[0] for label in labels), "suffixes": Counter(label[1] for label in labels)}
    return {side: pack_strings(sorted(chain for chain in seen if seen[chain] > 1)) for side, seen in sides.items()}


@cache
def _allowed_labels(prefixes: str, suffixes: str, label: Label) -> list[bool]:
    return [label.allows(Shape(prefixes, suffixes, *own)) for own in LABELS]


def allowed(cuts: Sequence[Cut], label: Label) -> Array:
    general = label if isinstance(label, Segmented) else label._replace(lemma="", features=frozenset())
    return np.array([_allowed_labels(*cut[:2], general) for cut in cuts])


def _as_listed(cuts: Sequence[Cut], label: Segmented, mask: Array) -> Array:
    """The cell of `mask` that has the analyzer's UPOS, or else the tag's usual one."""
    choices = POS_OF_TAG[label.tag].split()
    listed = [analysis.pos for analysis in cuts[int(mask.any(axis=1).argmax())][3]]
    pos = next(pos for pos in [*listed, *choices] if pos in choices)
    cell: Array = mask & np.array([own == pos for _, own in LABELS])
    return cell


def with_labels(scores: Array, cuts: Sequence[Cut], labels: Mapping[Label, float]) -> Array:
    """Mix the form's own labels into its scores. Each is shared among the cells that it allows."""
    prior = np.exp(scores - scores.max()) + 1e-9
    mixed = prior = prior / prior.sum()
    masks = [(mask, count) for label, count in labels.items() if (mask := allowed(cuts, label)).any()]
    # A name in the treebank (البيت الأبيض) must not make a name of every use of a common word.
    for label, count in labels.items():
        if not isinstance(label, Segmented) or (mask := allowed(cuts, label)).sum() < 2:
            continue
        if not (_as_listed(cuts, label, mask) & _NAMES).any():
            masks.append((mask & ~_NAMES, count * NO_NAME_WEIGHT))
    for _ in range(3):
        mixed = TRUST * prior + sum(count * mixed * mask / (mixed * mask).sum() for mask, count in masks)
    logs: Array = np.log(mixed)
    return logs


class Describer:
    """Holds what the network sees of each form, with one numbering of the features."""

    def __init__(self, lattice: Lattice, morphology: Morphology) -> None:
        self.lattice, self.morphology, self.ids = lattice, morphology, Growing()
        self.encode = CutEncoder(self.ids.id_of)

    def __call__(self, form: str, labels: Iterable[Label] = ()) -> Described:
        more = [label[:2] for label in labels if isinstance(label, Segmented)]
        cuts = self.lattice.cuts(form, self.morphology, more)
        return Described(cuts, self.encode(cuts), self.lattice.dense([form], [cuts]))


class Example(NamedTuple):
    described: Described
    target: Array
    """Per cut and label: whether it is allowed or, for a student, its probability."""
    weight: float = 1.0


def labelled_examples(counts: LabelCounts, described: Mapping[str, Described]) -> list[Example]:
    """Weights grow slowly with counts: the network is for the rare forms."""
    examples = []
    for form, labels in counts.items():
        cuts, total = described[form].cuts, sum(labels.values())
        for label, count in labels.items():
            if not (mask := allowed(cuts, label)).any():
                continue
            examples.append(Example(described[form], mask, weight := count / total * min(total, 30) ** 0.5))
            if isinstance(label, Segmented) and mask.sum() > 1:
                examples.append(Example(described[form], _as_listed(cuts, label, mask), LEXICON_WEIGHT * weight))
    return examples


def fit_scorer(
    examples: Sequence[Example], ids: Growing, widths: tuple[int, int], epochs: int, student: bool = False
) -> Arrays:
    """The arrays of a `CutScorer`."""
    sizes = np.array([len(example.target) for example in examples])
    starts = sizes.cumsum() - sizes
    right = (e.described.ids[e.target.sum(axis=1) > 0.5] for e in examples)
    affixes = (e.described.ids[:, :6].repeat(2) for e in examples)
    features, renumbered = ids.prune([*right, *affixes], 5 if student else 2)
    own_ids = torch.from_numpy(renumbered[np.concatenate([example.described.ids for example in examples])])
    dense = torch.from_numpy(np.concatenate([example.described.dense for example in examples]))
    targets = torch.from_numpy(np.concatenate([example.target for example in examples]))
    weights = torch.tensor([example.weight for example in examples])
    table = embedding_table(features, widths[0], 0.05)
    shapes = (dense.shape[1], *widths, len(LABELS))
    layers = [torch.nn.Linear(shapes[n], shapes[n + 1]) for n in range(3)]
    dropout = 0.0 if student else 0.2

    def loss(batch: Array) -> Any:
        rows = torch.from_numpy(rows_of(starts[batch], sizes[batch]))
        groups = torch.from_numpy(np.arange(len(batch)).repeat(sizes[batch]))
        hidden = (layers[0](dense[rows]) + summed(table, own_ids[rows], dropout)).relu()
        scores = layers[2](layers[1](torch.nn.functional.dropout(hidden, dropout)).relu())
        if student:
            fit = torch.zeros(len(batch)).index_add(0, groups, (scores * targets[rows]).sum(-1))
        else:
            fit = log_sum_by_group(scores.masked_fill(~targets[rows], -40), groups, len(batch))
        return ((log_sum_by_group(scores, groups, len(batch)) - fit) * weights[batch]).mean()

    parameters = [table, *(parameter for layer in layers for parameter in layer.parameters())]
    optimize(parameters, loss, len(examples), epochs=epochs, rate=0.008, decay=0.02 if student else 0.1)
    arrays = {
        "features": pack_strings(features),
        "labels": pack_strings(map(" ".join, LABELS)),
        "embeddings": table.detach().numpy().astype(np.float16),
    }
    for number, layer in enumerate(layers):
        arrays[f"weights.{number}"] = np.ascontiguousarray(layer.weight.detach().numpy().T)
        arrays[f"bias.{number}"] = layer.bias.detach().numpy()
    return arrays
