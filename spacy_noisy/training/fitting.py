"""Trains the network that scores options, on groups of options of which one is right."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np
from thinc.api import Adam, Linear, Model, Relu, chain, fix_random_seed

from ..lookups.archive import Array, Arrays
from ..network import Network, softmax_by_group


class Groups(NamedTuple):
    rows: Array
    sizes: Array
    targets: Array
    """Per row, the weight of the examples in which it was the right option."""


def join_groups(parts: Sequence[Groups]) -> Groups:
    parts = [part for part in parts if len(part.sizes)]
    if not parts:
        raise ValueError("There is too little data to learn from: no word has a candidate.")
    return Groups(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def rows_of(starts: Array, sizes: Array) -> Array:
    rows: Array = np.arange(sizes.sum()) + (starts - (sizes.cumsum() - sizes)).repeat(sizes)
    return rows


def _set_weights(layers: Sequence[Model[Any, Any]], network: Arrays, mean: Array, scale: Array) -> None:
    """The layers read standardized rows with hints, and the network reads plain ones without."""
    for number, layer in enumerate(layers):
        weights, bias = network[f"weights.{number}"], network[f"bias.{number}"]
        if number == 0:
            weights = np.pad(weights, ((0, len(mean) - len(weights)), (0, 0)))
            weights, bias = weights * scale[:, None], bias + mean @ weights
        for name, values in (("W", weights.T), ("b", bias)):
            layer.set_param(name, cast("Any", np.array(values, dtype=np.float32, order="C")))


def fit_network(
    groups: Groups,
    *,
    hidden: Sequence[int],
    epochs: int,
    hints: int = 0,
    dropout: float = 0.2,
    seed: int = 0,
    start: Arrays | None = None,
) -> Arrays:
    """The arrays of a `Network`.

    The last `hints` columns say where an example came from. They soak up what is peculiar to that origin, and the
    network that is returned reads them as zero. Learning goes on from the network `start`, if one is given.
    """
    fix_random_seed(seed)
    random = np.random.default_rng(seed)
    mean, scale = groups.rows.mean(axis=0), groups.rows.std(axis=0) + 0.2
    rows = ((groups.rows - mean) / scale).astype(np.float32)
    dense: list[Model[Any, Any]] = [*(Relu(width, dropout=dropout) for width in hidden), Linear(1)]
    model = chain(dense[0], dense[1], *dense[2:]).initialize(X=rows[:2])
    layers = [node for node in model.walk(order="dfs_pre") if node.has_param("W")]
    if start:
        _set_weights(layers, start, mean, scale)
    optimizer = Adam(0.003, L2=0.02, use_averages=False)
    starts = groups.sizes.cumsum() - groups.sizes
    for epoch in range(epochs):
        optimizer.learn_rate = (0.002 if start else 0.004) * (1 - epoch / epochs) ** 1.5
        for batch in np.array_split(random.permutation(len(starts)), max(len(starts) // 128, 1)):
            sizes = groups.sizes[batch]
            chosen = rows_of(starts[batch], sizes)
            scores, backprop = model.begin_update(rows[chosen])
            targets = groups.targets[chosen]
            weights = np.add.reduceat(targets, sizes.cumsum() - sizes).repeat(sizes)
            gradient = softmax_by_group(scores[:, 0], sizes) * weights - targets
            backprop((gradient / len(batch)).astype(np.float32)[:, None])
            model.finish_update(optimizer)
    arrays = {"layers": np.array(len(layers))}
    for number, layer in enumerate(layers):
        weights, bias = np.array(layer.get_param("W")).T, np.array(layer.get_param("b"))
        if number == 0:
            # A feature that never varied has learned nothing, and must not speak when it does vary.
            weights = weights / scale[:, None] * (np.ptp(rows, axis=0).astype(bool) | bool(start))[:, None]
            weights, bias = weights[: len(weights) - hints], bias - mean @ weights
        arrays |= {f"weights.{number}": weights.astype(np.float32), f"bias.{number}": bias.astype(np.float32)}
    return arrays


def fit_committee(
    groups: Groups,
    *,
    hidden: Sequence[int],
    epochs: int,
    hints: int,
    members: int = 4,
    seed: int = 0,
    start: Arrays | None = None,
) -> Arrays:
    """One network that copies the mean verdict of several: as steady as they are together, and as quick as one."""
    rows = np.ascontiguousarray(groups.rows[:, : groups.rows.shape[1] - hints], dtype=np.float64)
    fit = partial(fit_network, hidden=hidden, epochs=epochs, start=start)
    fitted = (fit(groups, hints=hints, seed=seed + n) for n in range(members))
    verdicts = np.mean([Network(arrays).probabilities(rows, groups.sizes) for arrays in fitted], axis=0)
    return fit(Groups(rows, groups.sizes, verdicts), dropout=0.0, seed=seed)
