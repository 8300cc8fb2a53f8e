"""The second pass: chooses among a word's readings by its neighbours and the message's dialect."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from ..lookups.archive import Array, Arrays
from .first_pass import Vocabulary
from .letters import loose
from .shapes import Reading, Shape, unchain

Ids = tuple[int, ...]
AROUND, PER_READING = 10, 8
"""How many features describe a word's neighbours, and one of its readings."""


class Encoded:
    """A word's features: as a neighbour one or two places to the left or right, and of each of its readings."""

    __slots__ = ("far_left", "far_right", "left", "priors", "readings", "right")

    far_left: Ids
    left: Ids
    right: Ids
    far_right: Ids
    readings: Ids
    priors: list[float]


class Encoder:
    def __init__(self, id_of: Callable[[str], int]) -> None:
        self.id_of = id_of
        self.as_neighbour, self.as_reading = cache(self._as_neighbour), cache(self._as_reading)
        self.edge = self("<edge>", ())

    def _as_neighbour(self, shape: Shape) -> tuple[Ids, ...]:
        before, after = ("+".join(tag for _, tag in unchain(chain)) for chain in shape[:2])
        near = (f"<{before} {shape.tag}", f">{shape.tag} {after}", f"{shape.pos} {shape.features}")
        sides = {"ll": near[:1], "l": near, "r": near, "rr": near[:1]}
        return tuple(tuple(self.id_of(f"{side} {name}") for name in names) for side, names in sides.items())

    def _as_reading(self, shape: Shape) -> Ids:
        before, after = ("+".join(tag for _, tag in unchain(chain)) for chain in shape[:2])
        names = (f"<{shape.prefixes}", f">{shape.suffixes}", shape.tag, shape.pos, f"{before}_{shape.tag}_{after}")
        return tuple(map(self.id_of, (*names, f"?{shape.features}")))

    def __call__(self, form: str, readings: Sequence[Reading]) -> Encoded:
        """A piece that is no Arabic word has no readings, and its form is a placeholder."""
        encoded, id_of, plain = Encoded(), self.id_of, loose(form)
        first = readings[0].shape if readings else Shape("", "", form, "")
        encoded.far_left, left, right, encoded.far_right = self.as_neighbour(first)
        encoded.left, encoded.right = (*left, id_of(f"l={plain}")), (*right, id_of(f"r={plain}"))
        encoded.readings, encoded.priors = (), []
        for shape, _, prior in readings if len(readings) > 1 else ():
            own = id_of(f"{plain} {shape.tag} {shape.suffixes}"), id_of(f"{plain} {shape.pos}")
            encoded.readings += self.as_reading(shape) + own
            encoded.priors.append(prior)
        return encoded

    def around(self, words: Sequence[Encoded], places: Sequence[int]) -> list[int]:
        padded, ids = [self.edge, self.edge, *words, self.edge, self.edge], []
        for at in places:
            ids += padded[at].far_left + padded[at + 1].left + padded[at + 3].right + padded[at + 4].far_right
        return ids


class Chooser:
    """A reading's score is its prior, plus how well the sum of its embeddings fits the sum of its context's."""

    def __init__(self, arrays: Arrays) -> None:
        self.ids = Vocabulary(arrays["features"])
        self.encoder = Encoder(self.ids.__getitem__)
        self.embeddings: Array = arrays["embeddings"].astype(np.float32)

    def __call__(self, words: Sequence[Encoded], dialect: str) -> list[int]:
        """The number of each word's reading."""
        choices = [0] * len(words)
        if not (places := [at for at, word in enumerate(words) if word.priors]):
            return choices
        own: list[int] = []
        for at in places:
            own += words[at].readings
        around = np.array(self.encoder.around(words, places)).reshape(-1, AROUND).T
        contexts = np.tanh(self.embeddings.take(around, axis=0).sum(axis=0) + self.embeddings[self.ids[dialect]])
        readings = self.embeddings.take(np.array(own).reshape(-1, PER_READING).T, axis=0).sum(axis=0)
        sizes = [len(words[at].priors) for at in places]
        fits = iter((contexts.repeat(sizes, axis=0) * readings).sum(axis=1).tolist())
        for at in places:
            scores = [prior + next(fits) for prior in words[at].priors]
            choices[at] = scores.index(max(scores))
        return choices
