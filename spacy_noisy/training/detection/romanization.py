"""Turns the word frequencies of a native script into those of its romanization.

A lexicon gives the spellings of its words. Those of other words are sampled from a character model learned on it.
"""

import random
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache

from .frequencies import Frequencies, commonest, mixture, normalized

Lexicon = Mapping[str, Mapping[str, float]]

LONGEST_CHUNK = 4
ALIGNED_PAIRS = 24_000
ROUNDS = 16
UNSEEN_CHUNK = 0.02
TRUSTED_CONTEXT = 4
ROMANIZED_WORDS = 60_000
# Frequent words need more samples, for each of their spellings to get its share.
SAMPLES_PER_FREQUENCY = 400_000
MOST_SAMPLES = 100
# Of sampled spellings against the lexicon's, and of an attested sample against another.
SAMPLED_WEIGHT = 0.25
ATTESTED_WEIGHT = 10


def romanized(frequencies: Frequencies, lexicon: Lexicon, attested: Container[str], rng: random.Random) -> Frequencies:
    """`attested` holds spellings from related languages too, which supply the vowels that Arabic script omits."""
    speller = Speller([(native, latin) for native, spellings in lexicon.items() for latin in spellings], rng)
    result: Frequencies = defaultdict(float)
    for word in commonest(frequencies, ROMANIZED_WORDS):
        frequency = frequencies[word]
        shares = [(1.0, lexicon[word])] if word in lexicon else []
        weight = SAMPLED_WEIGHT if shares else 1.0
        samples = Counter(speller.sample(word, min(MOST_SAMPLES, 1 + int(weight * frequency * SAMPLES_PER_FREQUENCY))))
        shares.append(
            (weight, {latin: n * (ATTESTED_WEIGHT if latin in attested else 1) for latin, n in samples.items()})
        )
        for latin, share in mixture(*shares).items():
            result[latin] += frequency * share
    return normalized(result)


class Speller:
    """The Latin letters that each native character gives in its context, learned by stochastic EM."""

    def __init__(self, pairs: Sequence[tuple[str, str]], rng: random.Random) -> None:
        self._rng = rng
        self._chunks: dict[tuple[str, ...], list[str]] = defaultdict(list)
        pairs = rng.sample(pairs, min(len(pairs), ALIGNED_PAIRS))
        # Short words have few alignments, so they start the model off well.
        shortest = sorted(pairs, key=lambda pair: len(pair[0]))[: len(pairs) // ROUNDS]
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for _ in range(ROUNDS):
            counts = self._count([(native, self._align(native, latin, counts)) for native, latin in shortest])
        for native, latin in pairs:
            for position, chunk in enumerate(self._align(native, latin, counts)):
                counts[native[position]][chunk] += 1
                for context in _contexts(native, position):
                    self._chunks[context].append(chunk)

    def sample(self, word: str, count: int) -> list[str]:
        columns = []
        for position in range(len(word)):
            seen = (self._chunks.get(context, ()) for context in _contexts(word, position))
            chunks = next((chunks for chunks in seen if len(chunks) >= TRUSTED_CONTEXT), [""])
            columns.append(self._rng.choices(chunks, k=count))
        return ["".join(chunks) for chunks in zip(*columns, strict=True)]

    @staticmethod
    def _count(alignments: Sequence[tuple[str, list[str]]]) -> dict[str, Counter[str]]:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for native, chunks in alignments:
            for character, chunk in zip(native, chunks, strict=False):
                counts[character][chunk] += 1
        return counts

    def _align(self, native: str, latin: str, counts: Mapping[str, Counter[str]]) -> list[str]:
        """A chunk of `latin` for each native character, drawn by its probability; none if they cannot be aligned."""

        def arcs(position: int, end: int) -> list[float]:
            """The weight of reaching `end` by a chunk of each length."""
            seen, before = counts[native[position]], forward[position]
            return [
                before[end - size] * (seen.get(latin[end - size : end], 0) + UNSEEN_CHUNK ** max(size, 1))
                for size in range(min(end, LONGEST_CHUNK) + 1)
            ]

        forward = [[1.0] + [0.0] * len(latin)]
        for position in range(len(native)):
            forward.append([sum(arcs(position, end)) for end in range(len(latin) + 1)])
        if not forward[-1][-1]:
            return []
        chunks, end = [], len(latin)
        for position in reversed(range(len(native))):
            weights = arcs(position, end)
            (size,) = self._rng.choices(range(len(weights)), weights)
            chunks.append(latin[end - size : end])
            end -= size
        return chunks[::-1]


def _contexts(word: str, position: int) -> Iterator[tuple[str, ...]]:
    """Widest first. Whether an inherent vowel is written depends on the vowel signs up to two characters on."""
    before, character, after, later = list(f" {word}  "[position : position + 4])
    yield before, character, after, _kind(later)
    yield _kind(before), character, after, _kind(later)
    yield _kind(before), character, _kind(after), _kind(later)
    yield character, _kind(after)
    yield (character,)


@cache
def _kind(character: str) -> str:
    """Letter, vowel sign, virama or word boundary."""
    return f"{unicodedata.category(character)[0]}{unicodedata.combining(character)}"
