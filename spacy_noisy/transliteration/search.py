"""Beam search over the spelling network for many words at once, steered by a lexicon if there is one."""

from collections.abc import Sequence

import numpy as np

from ..lookups.archive import Array
from .letters import EDGE, HISTORY, flatten, starts_of
from .lexicon import ROOT, Lexicon
from .network import SpellingNetwork

BATCH = 128
# Per word: how many paths survive on their spelling alone, and how many with the lexicon's help.
FREE_BEAM, STEERED_BEAM = 4, 6
# A path is dropped when it is this many times less likely than its word's best.
FREE_MARGIN, STEERED_MARGIN, WIDEST_MARGIN = 100, 1000, 50_000
# Without a reward for length and a cap on frequency, short common words crowd out the rest.
LETTER_BONUS = 0.7
PROMISE_CAP = 8.0

Spellings = dict[str, float]


class Speller:
    """P(target spelling | word), for the likeliest spellings and those that are common words.

    A `breadth` above 1 widens the search: a little more accurate, and slower.
    """

    def __init__(self, network: SpellingNetwork, lexicon: Lexicon | None = None, breadth: int = 1) -> None:
        self.breadth = breadth
        self.network = network
        self.lexicon = lexicon
        self.chunks = ["", *network.chunks]
        self.chunk_letters = lexicon.spell(network.chunks) if lexicon else np.empty(0)
        self.chunk_sizes = np.array([len(chunk) for chunk in network.chunks])

    def __call__(self, words: Sequence[str]) -> list[Spellings]:
        """A word that is empty, too long or outside the network's alphabet gets no spellings."""
        found: dict[str, Spellings] = {word: {} for word in words}
        waiting = sorted(filter(self.network.can_read, found), key=len)
        for start in range(0, len(waiting), BATCH):
            self._search(waiting[start : start + BATCH], found)
        return [found[word] for word in words]

    def _search(self, words: list[str], found: dict[str, Spellings]) -> None:
        letters, lengths = flatten(words, self.network.alphabet)
        encoded, starts = self.network.encode(letters, lengths), starts_of(lengths)
        # One row per live path, sorted by word. Words are sorted by length, so finished paths come first.
        owners = np.arange(len(words))
        chances = np.ones(len(words))
        nodes = np.full(len(words), ROOT)
        sizes = np.zeros(len(words))
        paths = np.full((len(words), len(HISTORY)), EDGE, dtype=np.int16)
        slack = self.breadth**3
        for place in range(lengths[-1]):
            odds = self.network.predict(encoded[starts[owners] + place], paths[:, HISTORY.start :])
            best = best_of_word(owners, chances * odds.max(axis=1))
            floors = (best / chances / slack / (WIDEST_MARGIN if self.lexicon else FREE_MARGIN)).astype(np.float32)
            parents, chunks = np.divmod(np.flatnonzero(odds >= floors[:, None]), odds.shape[1])
            owners, chances, nodes = owners[parents], chances[parents] * odds[parents, chunks], nodes[parents]
            ending = lengths[owners] == place + 1
            kept = leaders(owners, chances, FREE_BEAM * self.breadth, FREE_MARGIN * slack)
            if self.lexicon:
                nodes = self.lexicon.walk(nodes, self.chunk_letters[chunks])
                sizes = sizes[parents] + self.chunk_sizes[chunks]
                promise = np.where(ending, self.lexicon.commonness[nodes], self.lexicon.best_below[nodes])
                kept |= leaders(
                    owners,
                    chances * np.exp(promise.clip(max=PROMISE_CAP) + LETTER_BONUS * sizes),
                    STEERED_BEAM * self.breadth,
                    STEERED_MARGIN * slack,
                )
                sizes = sizes[kept & ~ending]
            paths = np.column_stack([paths[parents[kept]], chunks[kept] + 1])
            owners, chances, nodes = owners[kept], chances[kept], nodes[kept]
            done = np.count_nonzero(ending[kept])
            for owner, chance, path in zip(*(a[:done].tolist() for a in (owners, chances, paths)), strict=True):
                if spelling := "".join([self.chunks[chunk] for chunk in path]):
                    spellings = found[words[owner]]
                    spellings[spelling] = spellings.get(spelling, 0) + chance
            owners, chances, nodes, paths = owners[done:], chances[done:], nodes[done:], paths[done:]


def best_of_word(owners: Array, scores: Array) -> Array:
    """For each path, the highest score among the paths of the same word. `owners` is sorted."""
    best = np.zeros(owners.max(initial=0) + 1)
    np.maximum.at(best, owners, scores)
    return best[owners]


def leaders(owners: Array, scores: Array, beam: int, margin: float) -> Array:
    """Which paths are among their word's `beam` best, and within `margin` of its very best."""
    kept: Array = scores * margin >= best_of_word(owners, scores)
    close = np.flatnonzero(kept)
    rivals = owners[close]
    ranks = np.arange(len(close)) - rivals.searchsorted(rivals)
    kept[close[np.lexsort((-scores[close], rivals))[ranks >= beam]]] = False
    return kept
