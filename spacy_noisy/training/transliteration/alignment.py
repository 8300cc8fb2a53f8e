"""Monotonic alignment of each source letter to a chunk of zero or more target letters, learned by EM."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...lookups.archive import Array
from ...transliteration.letters import flatten, starts_of

SAMPLE = 60_000
ROUNDS = 8
BATCH = 4096
FLOOR = 1e-9
UNALIGNED = -1


class Aligner:
    """P(chunk | letter) for a set of word pairs, and the likeliest chunk for each of their source letters."""

    def __init__(self, sources: Sequence[str], targets: Sequence[str], longest: int, rng: np.random.Generator) -> None:
        self.longest = longest
        self.alphabet = "".join(sorted(set("".join(sources))))
        self.target_alphabet = "".join(sorted(set("".join(targets))))
        self.letters, self.lengths = flatten(sources, self.alphabet)
        self.starts = starts_of(self.lengths)
        self.target_letters, self.target_lengths = flatten(targets, self.target_alphabet)
        self.target_starts = starts_of(self.target_lengths)
        self.base = len(self.target_alphabet) + 1

        sample = list(self._batches(rng.permutation(len(sources))[:SAMPLE]))
        codes, counts = np.unique(np.concatenate([self._codes(b).ravel() for b in sample]), return_counts=True)
        # The last code stands for every chunk too rare to be worth a column.
        self.codes = np.append(codes[counts >= 3], self.base**longest)
        sizes = np.searchsorted(self.base ** np.arange(longest), self.codes, side="right")
        self.table = np.tile(0.1 ** np.abs(sizes - 1.0), (len(self.alphabet) + 1, 1))
        cells = [self._cells(batch) for batch in sample]
        every_cell = np.concatenate([batch.ravel() for batch in cells])
        for _ in range(ROUNDS):
            uses = np.concatenate([self._expected_uses(batch).ravel() for batch in cells])
            expected = np.bincount(every_cell, uses, self.table.size).reshape(self.table.shape)
            expected[:, -1] = 0
            self.table = expected / (expected.sum(axis=1, keepdims=True) + FLOOR) + FLOOR

    def align(self) -> tuple[Array, list[str]]:
        """A chunk id for every source letter (`UNALIGNED` where a pair is too lopsided), and the chunks."""
        chosen = np.full(len(self.letters), UNALIGNED)
        costs = -np.log(self.table).astype(np.float32)
        for batch in self._batches(np.arange(len(self.lengths))):
            steps, codes = costs.take(self._cells(batch)), self._codes(batch)
            length, _, ends, _ = steps.shape
            best = np.full((length + 1, ends, len(batch)), np.inf, dtype=np.float32)
            best[0, 0] = 0
            sizes = np.zeros(best.shape, dtype=np.int8)
            for i, size in np.ndindex(steps.shape[:2]):
                cost = (best[i] + steps[i, size])[: max(ends - size, 0)]
                np.putmask(sizes[i + 1, size:], cost < best[i + 1, size:], size)
                np.minimum(best[i + 1, size:], cost, out=best[i + 1, size:])
            pairs, end = np.arange(len(batch)), np.full(len(batch), ends - 1)
            for i in reversed(range(length)):
                taken = sizes[i + 1, end, pairs]
                end -= taken
                chosen[self.starts[batch] + i] = codes[taken, end, pairs]
        used = np.unique(chosen[chosen != UNALIGNED])
        return np.where(chosen == UNALIGNED, UNALIGNED, np.searchsorted(used, chosen)), list(map(self._spell, used))

    def _spell(self, code: int) -> str:
        return self._spell(code // self.base) + self.target_alphabet[code % self.base - 1] if code else ""

    def _batches(self, pairs: Array) -> Iterator[Array]:
        """Pairs of one shape, so that a lattice needs no padding."""
        pairs = pairs[self.target_lengths[pairs] <= self.longest * self.lengths[pairs]]
        shapes = self.lengths[pairs] * 1000 + self.target_lengths[pairs]
        for shape in np.unique(shapes):
            alike = pairs[shapes == shape]
            yield from np.array_split(alike, len(alike) // BATCH + 1)

    def _codes(self, batch: Array) -> Array:
        """Each target substring as a number, by size, start and pair."""
        length = self.target_lengths[batch[0]]
        letters = self.target_letters[self.target_starts[batch] + np.arange(length)[:, None]]
        codes = np.zeros((self.longest + 1, length + 1, len(batch)), dtype=np.int64)
        for size in range(1, min(self.longest, length) + 1):
            fitting = length - size + 1
            codes[size, :fitting] = codes[size - 1, :fitting] * self.base + letters[size - 1 :]
        return codes

    def _cells(self, batch: Array) -> Array:
        """The lattice's arcs as indexes into the flat table, by source place, size, start and pair."""
        codes = self._codes(batch)
        columns = np.searchsorted(self.codes, codes)
        columns[self.codes[columns] != codes] = len(self.codes) - 1
        letters = self.letters[self.starts[batch] + np.arange(self.lengths[batch[0]])[:, None]]
        cells: Array = letters[:, None, None] * len(self.codes) + columns
        return cells

    def _expected_uses(self, cells: Array) -> Array:
        arcs = self.table.take(cells)
        length, _, ends, pairs = arcs.shape
        forward, backward = np.zeros((2, length + 1, ends + self.longest, pairs))
        forward[0, 0] = backward[length, ends - 1] = 1
        for i, size in np.ndindex(arcs.shape[:2]):
            forward[i + 1, size : size + ends] += forward[i, :ends] * arcs[i, size]
        for i, size in reversed(list(np.ndindex(arcs.shape[:2]))):
            arcs[i, size] *= backward[i + 1, size : size + ends]
            backward[i, :ends] += arcs[i, size]
        uses: Array = arcs * forward[:-1, None, :ends] / (backward[0, 0] + 1e-300)
        return uses
