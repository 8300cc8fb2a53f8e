"""From word frequencies to the arrays of a `WordModel`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...detection.features import ORDER, ngram_keys, word_keys
from ...detection.tables import pack_table
from ...detection.word_model import NGRAM_STEP, UNSEEN_CHARACTER, WORD_STEP, WordModel
from ...lookups.archive import Array, pack_strings
from .frequencies import Frequencies, commonest
from .recipes import Recipe

SPELLING_WORDS = 100_000
DISCOUNT = 0.9
# No corpus lists every word that people type.
UNSEEN_SHARE = 0.03
RANKED_WORDS = 150_000

Column = tuple[Array, Array]


@dataclass(frozen=True)
class Profile:
    """One language's share of a model: keys and values for two tables, and the log probability of unlisted words."""

    recipe: Recipe
    ngrams: Column
    words: Column
    unlisted: float


def estimate(recipe: Recipe, frequencies: Frequencies) -> Profile:
    """A spelling model, and the frequencies of the words that it underrates most."""
    words = commonest(frequencies, RANKED_WORDS)
    ngrams = spelling_weights(words[:SPELLING_WORDS], recipe.ngrams)
    nothing = np.zeros(0, np.uint32)
    speller = WordModel(pack_model([Profile(recipe, ngrams, (nothing, nothing), 0.0)]))
    spelled = np.exp(speller.spelling(words)[:, 0].astype(np.float64))
    frequency = np.array([frequencies[word] for word in words])
    gain = frequency * np.log1p(frequency / (UNSEEN_SHARE * spelled + np.finfo(np.float32).tiny))
    chosen = np.argsort(-gain, kind="stable")[: recipe.words]
    unlisted = 1 - frequency[chosen].sum() + UNSEEN_SHARE
    steps = np.round(np.log(frequency + unlisted * spelled) / WORD_STEP).clip(-127, 0)
    keys, first = np.unique(word_keys(words)[chosen], return_index=True)
    return Profile(recipe, ngrams, (keys, steps[chosen][first]), round(np.log(unlisted) / NGRAM_STEP) * NGRAM_STEP)


def pack_model(profiles: Sequence[Profile]) -> dict[str, Array]:
    return {
        "languages": pack_strings(profile.recipe.language for profile in profiles),
        "scripts": pack_strings(profile.recipe.script for profile in profiles),
        "priors": np.array([profile.recipe.prior for profile in profiles], np.float32),
        "unlisted": np.array([profile.unlisted for profile in profiles], np.float32),
        **pack_table("word", [profile.words for profile in profiles]),
        **pack_table("ngram", [profile.ngrams for profile in profiles]),
    }


def spelling_weights(words: Sequence[str], size: int) -> Column:
    """A character model with absolute discounting, as n-gram keys and weights that add up to its log probability.

    An n-gram's weight is its gain over backing off, plus the price of backing off from it as a context.
    """
    keys, starts = ngram_keys(words)
    distinct, index, counts = np.unique(keys, return_inverse=True, return_counts=True)
    index = index.reshape(keys.shape)
    # A count threshold keeps every part of an n-gram that it keeps, which the additive form relies on.
    kept = (counts > (np.sort(counts)[-size] if len(counts) > size else 0)) & (distinct != 0)
    predicted = np.delete(np.arange(keys.shape[1]), starts)
    weights = np.zeros(len(distinct))
    unigrams = index[0, predicted]
    probability = np.where(kept[unigrams], counts[unigrams] / len(predicted), np.exp(UNSEEN_CHARACTER))
    weights[unigrams] = np.log(probability) - UNSEEN_CHARACTER
    for order in range(1, ORDER):
        ngrams, contexts = index[order, predicted], index[order - 1, predicted - 1]
        share = kept[ngrams] * (counts[ngrams] - DISCOUNT) / counts[contexts]
        backoff = 1 - np.bincount(contexts, share / counts[ngrams], len(distinct))
        backed_off = backoff[contexts] * probability
        probability = share + backed_off
        weights[ngrams] = np.log(probability / backed_off)
        weights += np.log(backoff)
    steps = np.round(weights / NGRAM_STEP).clip(-127, 127)
    return distinct[kept & (steps != 0)], steps[kept & (steps != 0)]
