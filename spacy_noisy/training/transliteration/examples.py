"""Aligned words of several languages, in one inventory of letters and chunks, served as batches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...lookups.archive import Array
from ...transliteration.letters import HISTORY, WINDOW, neighbours, places_in_word, starts_of
from .alignment import UNALIGNED, Aligner
from .corpora import STYLES, TYPED, Pair

# The Unicode blocks from Devanagari to Malayalam are parallel, so their letters can share what is learned.
SHARED_LETTERS = {point: 0x900 + point % 0x80 for point in range(0x980, 0xD80)}
VOWELS = "aeiou"
CHAT_SHARE = 0.08
CHAT_DROP = 0.6


class Batch(NamedTuple):
    """Letters of one language, each with what the network sees and the column it should choose."""

    windows: Array
    histories: Array
    tags: Array
    answers: Array


class LanguageExamples(NamedTuple):
    number: int
    letters: Array
    chunks: Array
    starts: Array
    lengths: Array
    styles: Array
    cumulative_weights: Array
    inventory: Array
    own_letters: dict[int, int]

    @property
    def tag(self) -> int:
        return self.number * len(STYLES) + TYPED


class Examples:
    def __init__(
        self, pairs: Mapping[str, Sequence[Pair]], longest_chunk: int, most_chunks: int, rng: np.random.Generator
    ) -> None:
        every = [pair for own in pairs.values() for pair in own]
        aligner = Aligner(
            [pair.source.translate(SHARED_LETTERS) for pair in every],
            [pair.target.translate(SHARED_LETTERS) for pair in every],
            longest_chunk,
            rng,
        )
        chunks, self.chunks = aligner.align()
        self.alphabet = aligner.alphabet
        self.chunk_ids = {chunk: i for i, chunk in enumerate(self.chunks)}
        self.is_vowel = np.array([False, *(letter in VOWELS for letter in self.alphabet)])
        consonants = (chunk.translate(dict.fromkeys(map(ord, VOWELS))) for chunk in self.chunks)
        self.without_vowels = np.array([self.chunk_ids.get(chunk, UNALIGNED) for chunk in consonants])
        self.languages: dict[str, LanguageExamples] = {}
        first = 0
        for number, (code, own) in enumerate(pairs.items()):
            lengths = aligner.lengths[first : first + len(own)]
            span = slice(aligner.starts[first], aligner.starts[first] + lengths.sum())
            first += len(own)
            letters, own_chunks, starts = aligner.letters[span], chunks[span], starts_of(lengths)
            weights = np.array([pair.weight for pair in own])
            aligned = own_chunks != UNALIGNED
            uses = np.bincount(own_chunks[aligned], np.repeat(weights, lengths)[aligned])
            inventory = np.sort(np.argsort(-uses, kind="stable")[: min(most_chunks, np.count_nonzero(uses))])
            # A pair that needs a rare chunk is mostly a translation or a slip.
            weights *= np.logical_and.reduceat(np.isin(own_chunks, inventory), starts)
            points = sorted(map(ord, set("".join(pair.source + pair.target for pair in own))))
            self.languages[code] = LanguageExamples(
                number,
                letters,
                own_chunks,
                starts,
                lengths,
                np.array([pair.style for pair in own]),
                np.cumsum(weights),
                inventory,
                {SHARED_LETTERS.get(point, point): point for point in points},
            )

    def batch(self, code: str, size: int, rng: np.random.Generator) -> Batch:
        """`size` letters of words drawn by weight. A fixed size lets torch reuse its kernels."""
        own = self.languages[code]
        words = np.searchsorted(own.cumulative_weights, rng.random(size // 3) * own.cumulative_weights[-1], "right")
        lengths = own.lengths[words]
        places = np.repeat(own.starts[words], lengths) + places_in_word(lengths)
        letters, chunks = own.letters[places], own.chunks[places]
        kept = self._drop_vowels(letters, chunks, lengths, own.inventory, rng)
        lengths = np.add.reduceat(kept, starts_of(lengths))
        letters, chunks = letters[kept], chunks[kept]
        return Batch(
            neighbours(letters, lengths, WINDOW)[:size],
            neighbours(chunks + 1, lengths, HISTORY)[:size],
            np.repeat(own.tag + own.styles[words], lengths)[:size],
            np.searchsorted(own.inventory, chunks[:size]),
        )

    def _drop_vowels(
        self, letters: Array, chunks: Array, lengths: Array, inventory: Array, rng: np.random.Generator
    ) -> Array:
        """Imitate chat (`krna` for `karna`) by editing `chunks`, and say which letters stay.

        Latin chunks just lose their vowels. When a Latin letter is dropped, its chunk moves to the consonant before.
        """
        chatty = np.repeat(rng.random(len(lengths)) < CHAT_SHARE, lengths) & (places_in_word(lengths) > 0)
        chatty &= rng.random(len(letters)) < CHAT_DROP
        np.copyto(chunks, self.without_vowels[chunks], where=chatty & np.isin(self.without_vowels[chunks], inventory))
        vowels = self.is_vowel[letters]
        kept = np.ones(len(letters), dtype=bool)
        for i in np.flatnonzero(chatty & vowels & ~np.roll(vowels, 1)):
            joined = self.chunk_ids.get(self.chunks[chunks[i - 1]] + self.chunks[chunks[i]], UNALIGNED)
            if joined in inventory:
                chunks[i - 1], kept[i] = joined, False
        return kept
