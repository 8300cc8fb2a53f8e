"""Scores the native spellings of a typed word: spelling model, channel and word model, in one log-linear sum."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..lookups.archive import Array
from .channel import Channel
from .lexicon import Lexicon
from .search import Speller, Spellings, leaders

# One set of weights serves every language.
SPELLING_WEIGHT = 0.44
CHANNEL_WEIGHT = 0.36
LETTER_WEIGHT = 0.4
# An unknown word is judged by its letters, and counts as this common.
UNKNOWN_BIAS = 4.2
UNKNOWN_LETTER_WEIGHT = 0.25
LETTER_MODEL_WEIGHT = 0.5
UNKNOWN_COMMONNESS = 4.0
# A spelling this likely lends this share of its probability to the words that sound like it.
LIKELY, HOMOPHONE_SHARE = 0.15, 0.01
# The channel is costly, so it only sees the best few rivals, picked as if the frequency weight were this.
SHORTLIST, SHORTLIST_MARGIN, SHORTLIST_FREQUENCY_WEIGHT = 5, 5.0, 0.55
# A third guess at an unknown word is of less use to a reader, or to a context model, than another real word.
MOST_UNKNOWN = 2
SPELLING_FLOOR, CHANNEL_FLOOR = 1e-12, 1e-8


class Scored(NamedTuple):
    """The final score is `fit` plus the caller's frequency weight times `commonness`."""

    spelling: str
    fit: float
    commonness: float


class Ranker:
    def __init__(self, speller: Speller, channel: Channel, lexicon: Lexicon) -> None:
        self.speller = speller
        self.channel = channel
        self.lexicon = lexicon

    def __call__(self, words: Sequence[str]) -> list[list[Scored]]:
        found, breadth = self.spellings(words), self.speller.breadth
        owners = np.repeat(np.arange(len(words)), [len(spellings) for spellings in found])
        natives = [native for spellings in found for native in spellings]
        chances = np.array([chance for spellings in found for chance in spellings.values()])
        fits, commonness, known = self.word_model(natives)
        fits += evidence(chances, 1)

        # Until the channel has spoken, the spelling model stands in for it.
        guesses = fits + evidence(1, chances) + SHORTLIST_FREQUENCY_WEIGHT * commonness
        kept = leaders(owners, np.exp(guesses), SHORTLIST * breadth, np.exp(SHORTLIST_MARGIN) * breadth**3)
        contested = np.flatnonzero(kept & (np.bincount(owners, kept)[owners] > 1))
        fits[contested] += evidence(
            1, self.channel([natives[i] for i in contested.tolist()], [words[i] for i in owners[contested].tolist()])
        )
        unknown = np.flatnonzero(kept & ~known)
        kept[unknown] = leaders(owners[unknown], np.exp(fits[unknown]), MOST_UNKNOWN, np.exp(SHORTLIST_MARGIN))

        ranked: list[list[Scored]] = [[] for _ in words]
        for i in np.flatnonzero(kept).tolist():
            ranked[owners[i]].append(Scored(natives[i], fits.item(i), commonness.item(i)))
        return ranked

    def spellings(self, words: Sequence[str]) -> list[Spellings]:
        """What the search finds, and the known words that sound like the likeliest of that."""
        found = self.speller(words)
        likely = [
            (spellings, native, chance)
            for spellings in found
            for native, chance in spellings.items()
            if chance * self.speller.breadth**2 >= LIKELY
        ]
        rows, nodes = self.lexicon.homophones(self.lexicon.spell([native for _, native, _ in likely]))
        for row, node in zip(rows.tolist(), nodes.tolist(), strict=True):
            spellings, _, chance = likely[row]
            homophone = self.lexicon.word_at(node)
            spellings[homophone] = max(spellings.get(homophone, 0), chance * HOMOPHONE_SHARE)
        return found

    def word_model(self, natives: Sequence[str]) -> tuple[Array, Array, Array]:
        """What the lexicon adds to each word's fit, the word's commonness, and whether it is known."""
        rows = self.lexicon.spell(natives)
        lengths = np.count_nonzero(rows, axis=1)
        commonness = self.lexicon.commonness_of(rows)
        unknown = commonness == 0
        fits = LETTER_WEIGHT * lengths
        fits[unknown] += LETTER_MODEL_WEIGHT * self.lexicon.letter_model.log_probabilities(rows[unknown])
        fits[unknown] += UNKNOWN_BIAS + UNKNOWN_LETTER_WEIGHT * lengths[unknown]
        return fits, np.where(unknown, UNKNOWN_COMMONNESS, commonness), ~unknown


def evidence(native_given_typed: Array | float, typed_given_native: Array | float) -> Array:
    spelling = SPELLING_WEIGHT * np.log(native_given_typed + SPELLING_FLOOR)
    return np.asarray(spelling + CHANNEL_WEIGHT * np.log(typed_given_native + CHANNEL_FLOOR))
