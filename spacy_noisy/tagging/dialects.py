"""Tells the variety of a message, by a linear model over its words and their beginnings and endings."""

from collections.abc import Sequence

import numpy as np

from ..detection.scripts import UNDETERMINED
from ..lookups.archive import Arrays, unpack_strings
from .features import Ids, ids_of, numbered

LEAST_MARGIN = 0.15
"""In nats. With less between the two likeliest varieties, neither is named."""


def dialect_features(form: str) -> tuple[str, ...]:
    return form, f"{form[:2]}-", f"{form[:3]}-", f"{form[:4]}-", f"-{form[-2:]}", f"-{form[-3:]}", f"-{form[-4:]}"


class Dialects:
    def __init__(self, arrays: Arrays) -> None:
        self.names = unpack_strings(arrays["names"])
        self.ids = numbered(arrays["features"])
        self.weights, self.bias = arrays["weights"].astype(np.float32), arrays["bias"]

    def encode(self, form: str) -> Ids:
        return ids_of(self.ids.get, dialect_features(form))

    def __call__(self, ids: Sequence[int]) -> str:
        scores = self.weights.take(ids, axis=0).sum(axis=0) / len(ids) ** 0.5 + self.bias
        (second, _), (best, name) = sorted(zip(scores.tolist(), self.names, strict=True))[-2:]
        return name if best - second >= LEAST_MARGIN else UNDETERMINED
