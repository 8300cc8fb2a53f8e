"""Teaches a trained first pass to weigh more sources, and leaves it as it was wherever they are silent."""

import numpy as np
from thinc.api import Adam

from ...lookups.archive import Arrays
from ...network import softmax_by_group
from ...selection.similarity import source_columns
from ..fitting import Groups, rows_of

STEPS, GROUPS_PER_STEP = 400, 128


def widen(network: Arrays, groups: Groups, added: int, sources: int, seed: int) -> Arrays:
    """Of the `sources` whose features are in `groups`, the last `added` are new. Only their weights are learned."""
    columns, silence = source_columns(groups.rows.shape[1], sources, range(sources - added, sources))
    old = np.delete(np.arange(groups.rows.shape[1]), columns)
    layers = [(network[f"weights.{n}"], network[f"bias.{n}"]) for n in range(int(network["layers"]))]
    fixed, heard = groups.rows[:, old] @ layers[0][0] + layers[0][1], groups.rows[:, columns] - silence
    learned = np.zeros((len(columns), fixed.shape[1]), dtype=np.float32)
    optimizer, random = Adam(0.003, L2=0.02, use_averages=False), np.random.default_rng(seed)
    starts = groups.sizes.cumsum() - groups.sizes
    speaking = np.flatnonzero(np.add.reduceat(np.abs(heard).sum(axis=1), starts) > 1e-6)
    for _ in range(STEPS if len(speaking) else 0):
        batch = random.choice(speaking, GROUPS_PER_STEP)
        sizes = groups.sizes[batch]
        chosen = rows_of(starts[batch], sizes)
        outputs = [fixed[chosen] + heard[chosen] @ learned]
        for weights, bias in layers[1:]:
            outputs.append(np.maximum(outputs[-1], 0) @ weights + bias)
        targets = groups.targets[chosen]
        totals = np.add.reduceat(targets, sizes.cumsum() - sizes).repeat(sizes)
        gradient = (softmax_by_group(outputs[-1][:, 0], sizes) * totals - targets)[:, None] / GROUPS_PER_STEP
        for (weights, _), output in zip(layers[:0:-1], outputs[-2::-1], strict=True):
            gradient = gradient @ weights.T * (output > 0)
        learned, _ = optimizer((0, "W"), learned, (heard[chosen].T @ gradient).astype(np.float32))
    first = np.empty((groups.rows.shape[1], fixed.shape[1]), dtype=np.float32)
    first[old], first[columns] = layers[0][0], learned
    return {**network, "weights.0": first, "bias.0": (layers[0][1] - silence @ learned).astype(np.float32)}
