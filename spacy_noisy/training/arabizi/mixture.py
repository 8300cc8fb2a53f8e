"""The word model that tells Arabizi from the languages it is mixed with."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ...detection.scripts import LATIN
from ...lookups.archive import Arrays
from ..detection.estimation import estimate, pack_model
from ..detection.frequencies import Frequencies, as_pieces, count_words, mixture, normalized
from ..detection.recipes import Recipe
from ..detection.sources import Sources
from .corpora import Word, labelled
from .romanization import romanized

ARABIZI = Recipe("ar", LATIN, ["arabizi"], prior=0, words=30_000, ngrams=20_000)
OTHERS = [
    Recipe("fr", LATIN, ["wordfreq:fr"], prior=0, words=40_000, ngrams=15_000),
    Recipe("en", LATIN, ["english"], prior=0, words=40_000, ngrams=10_000),
    Recipe("es", LATIN, ["wordfreq:es"], prior=-6, words=10_000, ngrams=5000),
]
TYPED_TOKENS = 300_000
# The shares of the treebank's words, and of words typed by rule.
TREEBANK, BY_RULE = 0.3, 0.3


def typed_by_rule(frequencies: Mapping[str, float], chance: random.Random) -> Frequencies:
    words = chance.choices(list(frequencies), list(frequencies.values()), k=TYPED_TOKENS)
    return dict(Counter(romanized(words, chance)))


def build_mixture(data: Path, sentences: Iterable[Sequence[Word]], by_rule: Frequencies) -> Arrays:
    sources, words = Sources(data), defaultdict(list)
    for sentence in sentences:
        for word in sentence:
            words[word.lang].append(word.text)
    treebank = {lang: as_pieces(count_words(words[lang]), LATIN) for lang in ("ar", "fr")}
    others = {recipe.language: sources.frequencies(recipe) for recipe in OTHERS}
    others["fr"] = mixture((1 - TREEBANK, others["fr"]), (TREEBANK, treebank["fr"]))
    parts = [(1 - TREEBANK - BY_RULE, sources.frequencies(ARABIZI)), (TREEBANK, treebank["ar"])]
    # The corpora hold unmarked French, and rules type it by chance, so only a label vouches for such a word.
    vouched = labelled("maghrebi") | labelled("eastern")
    arabizi = normalized(
        {
            word: frequency
            for word, frequency in mixture(*parts, (BY_RULE, as_pieces(by_rule, LATIN))).items()
            if word in vouched or max(others["fr"].get(word, 0), others["en"].get(word, 0)) < frequency
        }
    )
    return pack_model([estimate(ARABIZI, arabizi), *(estimate(recipe, others[recipe.language]) for recipe in OTHERS)])
