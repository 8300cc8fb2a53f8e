"""The second pass: chooses among a word's readings by its neighbours and the message's dialect."""

from collections.abc import Sequence
from functools import cache
from typing import Final

import numpy as np

from ..lookups.archive import Array, Arrays
from .features import IdOf, Ids, ids_of, numbered
from .letters import loose
from .shapes import Reading, Shape, unchain

AROUND, PER_READING = 10, 8
"""How many features describe a word's neighbours, and one of its readings."""


Encoded = tuple[Ids, Ids, Ids, Ids, Ids, tuple[float, ...]]
"""A word's features: as the neighbour two and one places before, one and two after; then, if it has several readings,
their features and their priors. Bare tuples of numbers cost the garbage collector nothing."""
READINGS: Final = 4
PRIORS: Final = 5


class Encoder:
    def __init__(self, id_of: IdOf) -> None:
        self.id_of = id_of
        self.as_neighbour, self.as_reading = cache(self._as_neighbour), cache(self._as_reading)
        self.edge = self("<edge>", ())

    def _as_neighbour(self, shape: Shape) -> tuple[Ids, ...]:
        before, after = ("+".join(tag for _, tag in unchain(chain)) for chain in shape[:2])
        near = (f"<{before} {shape.tag}", f">{shape.tag} {after}", f"{shape.pos} {shape.features}")
        sides = {"ll": near[:1], "l": near, "r": near, "rr": near[:1]}
        return tuple(ids_of(self.id_of, (f"{side} {name}" for name in names)) for side, names in sides.items())

    def _as_reading(self, shape: Shape) -> Ids:
        before, after = ("+".join(tag for _, tag in unchain(chain)) for chain in shape[:2])
        names = (f"<{shape.prefixes}", f">{shape.suffixes}", shape.tag, shape.pos, f"{before}_{shape.tag}_{after}")
        return ids_of(self.id_of, (*names, f"?{shape.features}"))

    def __call__(self, form: str, readings: Sequence[Reading]) -> Encoded:
        """A piece that is no Arabic word has no readings, and its form is a placeholder."""
        id_of, plain = self.id_of, loose(form)
        far_left, left, right, far_right = self.as_neighbour(readings[0].shape if readings else Shape("", "", form, ""))
        own: Ids = ()
        priors: tuple[float, ...] = ()
        for shape, _, prior in readings if len(readings) > 1 else ():
            lexical = id_of(f"{plain} {shape.tag} {shape.suffixes}", 0), id_of(f"{plain} {shape.pos}", 0)
            own += self.as_reading(shape) + lexical
            priors += (prior,)
        return far_left, (*left, id_of(f"l={plain}", 0)), (*right, id_of(f"r={plain}", 0)), far_right, own, priors

    def around(self, words: Sequence[Encoded], places: Sequence[int]) -> list[int]:
        padded, ids = [self.edge, self.edge, *words, self.edge, self.edge], list[int]()
        for at in places:
            ids += padded[at][0] + padded[at + 1][1] + padded[at + 3][2] + padded[at + 4][3]
        return ids


class Chooser:
    """A reading's score is its prior, plus how well the sum of its embeddings fits the sum of its context's."""

    def __init__(self, arrays: Arrays) -> None:
        self.ids = numbered(arrays["features"])
        self.encoder = Encoder(self.ids.get)
        self.embeddings: Array = arrays["embeddings"].astype(np.float32)

    def __call__(self, words: Sequence[Encoded], dialect: str) -> list[int]:
        """The number of each word's reading."""
        choices = [0] * len(words)
        if not (places := [at for at, word in enumerate(words) if word[PRIORS]]):
            return choices
        own: list[int] = []
        for at in places:
            own += words[at][READINGS]
        around = np.array(self.encoder.around(words, places)).reshape(-1, AROUND).T
        contexts = np.tanh(self.embeddings.take(around, axis=0).sum(axis=0) + self.embeddings[self.ids.get(dialect, 0)])
        readings = self.embeddings.take(np.array(own).reshape(-1, PER_READING).T, axis=0).sum(axis=0)
        sizes = [len(words[at][PRIORS]) for at in places]
        fits = iter((contexts.repeat(sizes, axis=0) * readings).sum(axis=1).tolist())
        for at in places:
            scores = [prior + next(fits) for prior in words[at][PRIORS]]
            choices[at] = scores.index(max(scores))
        return choices
