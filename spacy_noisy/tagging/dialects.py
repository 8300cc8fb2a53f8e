"""Tells the variety of a message, by a linear model over its words and their beginnings and endings."""

from collections.abc import Sequence

import numpy as np

from ..lookups.archive import Arrays, unpack_strings
from .first_pass import Vocabulary


def dialect_features(form: str) -> tuple[str, ...]:
    return form, f"{form[:2]}-", f"{form[:3]}-", f"{form[:4]}-", f"-{form[-2:]}", f"-{form[-3:]}", f"-{form[-4:]}"


class Dialects:
    def __init__(self, arrays: Arrays) -> None:
        self.names = unpack_strings(arrays["names"])
        self.ids = Vocabulary(arrays["features"])
        self.weights, self.bias = arrays["weights"].astype(np.float32), arrays["bias"]

    def encode(self, form: str) -> list[int]:
        return list(map(self.ids.__getitem__, dialect_features(form)))

    def __call__(self, ids: Sequence[int]) -> str:
        scores = self.weights.take(ids, axis=0).sum(axis=0) / len(ids) ** 0.5 + self.bias
        return self.names[scores.argmax()]
