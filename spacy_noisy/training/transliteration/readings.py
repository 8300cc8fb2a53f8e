"""Predicts which spellings people will type most, and which native words each stands for."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...transliteration.search import Speller
from .corpora import Pair
from .examples import VOWELS

NATIVE_WORDS = 20_000
TYPED_WORDS = 17_000
ATTESTED_SHARE = 0.5
HABIT_SHARE = 0.15
# Only everyday words are recognizable, and so get typed, without their vowels.
ABBREVIATED_WORDS = 400
ABBREVIATED_SHARE = 0.03
INNER_VOWELS = re.compile(f"(?<=[^{VOWELS}])[{VOWELS}]+")

Habits = Sequence[tuple[str, str]]
# For each typed word, P(typed | native) of the native words that it may stand for.
Readings = dict[str, dict[str, float]]


def likely_readings(
    romanizer: Speller, frequencies: Mapping[str, float], pairs: Sequence[Pair], habits: Habits
) -> Readings:
    """The most typed spellings of the frequent words, from the romanizer, attested pairs and habits of chat."""
    attested: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for pair in pairs:
        attested[pair.target][pair.source] += pair.weight
    natives = heapq.nlargest(NATIVE_WORDS, frequencies, key=frequencies.__getitem__)
    readings: Readings = defaultdict(lambda: defaultdict(float))
    for rank, (native, guessed) in enumerate(zip(natives, romanizer(natives), strict=True)):
        seen = attested[native]
        shares = [(word, chance * (1 - ATTESTED_SHARE * bool(seen))) for word, chance in guessed.items()]
        shares += [(word, ATTESTED_SHARE * weight / sum(seen.values())) for word, weight in seen.items()]
        for word, share in shares:
            for variant, variant_share in chat_variants(word, habits, abbreviate=rank < ABBREVIATED_WORDS):
                readings[variant][native] += share * variant_share

    def frequency(word: str) -> float:
        return sum(frequencies[native] * chance for native, chance in readings[word].items())

    return {word: readings[word] for word in heapq.nlargest(TYPED_WORDS, filter(None, readings), key=frequency)}


def chat_variants(word: str, habits: Habits, abbreviate: bool) -> Iterator[tuple[str, float]]:
    """`word`, then what each habit makes of it, then it without its first one, two, … runs of vowels."""
    yield word, 1.0
    for pattern, replacement in habits:
        if (variant := re.sub(pattern, replacement, word)) != word:
            yield variant, HABIT_SHARE
    for count in range(len(INNER_VOWELS.findall(word)) if abbreviate else 0):
        yield INNER_VOWELS.sub("", word, count=count + 1), ABBREVIATED_SHARE
