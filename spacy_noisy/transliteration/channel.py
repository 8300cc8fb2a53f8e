"""The probability that a network spells a word in one given way, summed over alignments."""

from collections.abc import Sequence

import numpy as np

from ..lookups.archive import Array
from .letters import EDGE, HISTORY, flatten, starts_of
from .network import SpellingNetwork
from .search import best_of_word

# An alignment is dropped when it is this many times less likely than its pair's best.
MARGIN = 200
MISFIT = -1


class Channel:
    """With a romanizing network, this is the noisy channel's P(as typed | native word)."""

    def __init__(self, network: SpellingNetwork) -> None:
        self.network = network
        self.ids = {chunk: i for i, chunk in enumerate(network.chunks)}
        self.sizes = range(max(map(len, network.chunks)) + 1)

    def __call__(self, sources: Sequence[str], targets: Sequence[str]) -> Array:
        totals = np.zeros(len(sources))
        pairs = [i for i, source in enumerate(sources) if self.network.can_read(source)]
        if pairs:
            totals[pairs] = self._sum_paths([sources[i] for i in pairs], [targets[i] for i in pairs])
        return totals

    def _sum_paths(self, sources: list[str], targets: list[str]) -> Array:
        letters, lengths = flatten(sources, self.network.alphabet)
        encoded, starts = self.network.encode(letters, lengths), starts_of(lengths)
        fitting, cursors, ends = self._fitting_chunks(targets)
        totals = np.zeros(len(sources))
        owners, chances = np.arange(len(sources)), np.ones(len(sources))
        histories = np.full((len(sources), len(HISTORY)), EDGE)
        for place in range(lengths.max()):
            if not len(owners):
                break
            odds = self.network.predict(encoded[starts[owners] + place], histories)
            parents, sizes = np.nonzero(fitting[cursors] != MISFIT)
            chunks = fitting[cursors[parents], sizes]
            owners, cursors = owners[parents], cursors[parents] + sizes
            chances = chances[parents] * odds[parents, chunks]
            ending = lengths[owners] == place + 1
            np.add.at(totals, owners, chances * (ending & (cursors == ends[owners])))
            kept = ~ending & (chances * MARGIN >= best_of_word(owners, chances))
            histories = np.column_stack([histories[parents[kept], 1:], chunks[kept] + 1])
            owners, cursors, chances = owners[kept], cursors[kept], chances[kept]
        return totals

    def _fitting_chunks(self, targets: list[str]) -> tuple[Array, Array, Array]:
        """The chunk of each size that starts at each place of the targets, and where each target starts and ends."""
        firsts: dict[str, int] = {}
        text = ""
        for target in dict.fromkeys(targets):
            firsts[target] = len(text)
            # No chunk holds a line break, so none runs on into the next target.
            text += f"{target}\n"
        padded, find = text + "\n" * len(self.sizes), self.ids.get
        fitting = [[find(padded[i : i + size], MISFIT) for i in range(len(text))] for size in self.sizes]
        starts = np.array([firsts[target] for target in targets])
        return np.array(fitting).T, starts, starts + [len(target) for target in targets]
