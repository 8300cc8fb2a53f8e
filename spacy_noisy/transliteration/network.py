"""The spelling network on numpy: for each letter of a word, the probability of each chunk of the other script."""

import numpy as np

from ..lookups.archive import Array, Arrays, unpack_strings
from .letters import HISTORY, WINDOW, neighbours

# Activations are rounded to this many steps per unit. Products of whole numbers are exact in any order of
# summing, so a word's result depends neither on its batch nor on the BLAS library.
STEPS = 64
# BLAS runs a product this small on the calling thread. A larger one wakes threads that then spin.
TILE_ROWS, TILE_COLUMNS = 16, 32
LONGEST_WORD = 64


class Linear:
    """A layer with 8-bit weights, from activations counted in `STEPS` to outputs counted in `STEPS`."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        weight = arrays[f"{name}.weight"]
        self.scale = arrays[f"{name}.scale"]
        self.bias = arrays[f"{name}.bias"] * STEPS
        tiles = np.pad(weight, [(0, 0), (0, -weight.shape[1] % TILE_COLUMNS)]).reshape(len(weight), -1, TILE_COLUMNS)
        self.tiles = np.ascontiguousarray(tiles.swapaxes(0, 1), dtype=np.float32)

    def __call__(self, inputs: Array) -> Array:
        rows, width = inputs.shape
        padded = np.zeros((rows + -rows % TILE_ROWS, width), dtype=np.float32)
        np.rint(inputs, out=padded[:rows])
        product = np.empty((len(padded) // TILE_ROWS, TILE_ROWS, len(self.tiles), TILE_COLUMNS), dtype=np.float32)
        np.matmul(padded.reshape(-1, 1, TILE_ROWS, width), self.tiles, out=product.swapaxes(1, 2))
        outputs = product.reshape(len(padded), -1)[:rows, : len(self.scale)]
        outputs *= self.scale
        outputs += self.bias
        return outputs


class SpellingNetwork:
    def __init__(self, arrays: Arrays) -> None:
        self.alphabet = "".join(unpack_strings(arrays["alphabet"]))
        self.readable = frozenset(self.alphabet)
        self.chunks = unpack_strings(arrays["chunks"])
        self.window = _tables(arrays, "letters", "window", len(WINDOW))
        self.history = _tables(arrays, "chosen", "history", len(HISTORY))
        depth = sum(name.startswith("expand.") and name.endswith(".weight") for name in arrays)
        self.blocks = [(Linear(arrays, f"expand.{i}"), Linear(arrays, f"contract.{i}")) for i in range(depth)]
        self.summary = Linear(arrays, "summary")
        self.choices = Linear(arrays, "choices")

    def can_read(self, word: str) -> bool:
        return 0 < len(word) <= LONGEST_WORD and self.readable.issuperset(word)

    def encode(self, letters: Array, lengths: Array) -> Array:
        """A vector for each letter, in the light of its word."""
        states = _look_up(self.window, neighbours(letters, lengths, WINDOW))
        around = neighbours(np.arange(1, len(letters) + 1), lengths, (-1, 0, 1))
        with_edge = np.zeros((len(states) + 1, states.shape[1]), dtype=np.float32)
        for expand, contract in self.blocks:
            with_edge[1:] = _normalize(states)
            hidden = expand(with_edge.take(around, axis=0).reshape(len(states), -1))
            states += contract(np.maximum(hidden, 0, out=hidden))
        return self.summary(_normalize(states))

    def predict(self, encoded: Array, histories: Array) -> Array:
        """P(chunk) for each encoded letter, given the last chunks chosen (counted from 1)."""
        hidden = _look_up(self.history, histories)
        hidden += encoded
        odds = self.choices(np.maximum(hidden, 0, out=hidden))
        odds -= odds.max(axis=1, keepdims=True)
        odds *= 1 / STEPS
        # The floor keeps exp away from denormal numbers, which are slow.
        np.exp(np.maximum(odds, -60, out=odds), out=odds)
        odds /= odds.sum(axis=1, keepdims=True)
        return odds


def _tables(arrays: Arrays, symbols: str, layer: str, places: int) -> Array:
    """A layer over concatenated embeddings, multiplied out into one table per place."""
    weight = arrays[f"{layer}.weight"] * arrays[f"{layer}.scale"]
    tables: Array = np.einsum(
        "se,pew->psw", arrays[symbols].astype(np.float32), weight.reshape(places, -1, weight.shape[1])
    )
    tables[0] += arrays[f"{layer}.bias"]
    # `take` would copy a table that is not contiguous, on every call.
    return np.ascontiguousarray(tables * np.float32(STEPS))


def _look_up(tables: Array, symbols: Array) -> Array:
    total: Array = tables[0].take(symbols[:, 0], axis=0)
    for place in range(1, len(tables)):
        total += tables[place].take(symbols[:, place], axis=0)
    return total


def _normalize(states: Array) -> Array:
    centred: Array = states - states.sum(axis=1, keepdims=True) / states.shape[1]
    centred *= STEPS / np.sqrt(np.square(centred).sum(axis=1, keepdims=True) / states.shape[1] + 1e-5)
    return centred
