"""The small feed-forward network that scores options, and turns the scores of each group into probabilities."""

import numpy as np
from blis.py import gemm

from .lookups.archive import Array, Arrays


def softmax_by_group(scores: Array, sizes: Array) -> Array:
    starts = np.cumsum(sizes) - sizes
    weights = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
    probabilities: Array = weights / np.add.reduceat(weights, starts).repeat(sizes)
    return probabilities


class Network:
    def __init__(self, arrays: Arrays) -> None:
        self.layers = [
            (np.ascontiguousarray(arrays[f"weights.{layer}"], dtype=np.float64), arrays[f"bias.{layer}"])
            for layer in range(int(arrays["layers"]))
        ]

    def probabilities(self, rows: Array, sizes: Array) -> Array:
        """`rows` holds the options of one group after another; `sizes` says how many each has."""
        # BLIS stays on one thread, where numpy's BLAS would spin up others for these small products.
        for layer, (weights, bias) in enumerate(self.layers):
            rows = gemm(np.maximum(rows, 0.0) if layer else rows, weights)
            rows += bias
        # Sums may differ in their last bits with the shape of the batch; rounding hides that.
        return softmax_by_group(rows[:, 0], sizes).round(4)
