"""Character n-gram vectors in which a word and its spelling in the other script lie close together."""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from zlib import crc32

import numpy as np
import regex

from ..lookups.archive import Array
from .directions import LATIN_WORD, plain_latin, to_latin, to_native
from .languages import language
from .letters import HASH_MULTIPLIER

WIDTH = 2048
BATCH = 256
# What people leave out or double as they please: vowels, `h`, `y`, vowel signs, and repeats.
UNSTABLE = regex.compile(r"[aeiouhy\p{M}]")
REPEATED = regex.compile(r"(.)\1+")

# A row of the result, one of its spellings, and that spelling's weight.
Entry = tuple[int, str, float]


def _skeleton(word: str) -> str:
    return REPEATED.sub(r"\1", UNSTABLE.sub("", word))


def _pairs(word: str, distance: int) -> list[str]:
    marked = f"<{word}>"
    return [first + second for first, second in zip(marked, marked[distance:], strict=False)]


def _placed_letters(word: str) -> list[str]:
    """Each letter with how far along the word it is, on two staggered scales so that a small shift costs little."""
    return [f"{x}{int(3 * (i + 0.5) / len(word) + shift)}" for i, x in enumerate(word) for shift in (0.25, 0.75)]


# Each kind of n-gram, and its share of the similarity between Latin spellings and between native ones.
NGRAMS: list[tuple[Callable[[str], list[str]], float, float]] = [
    (lambda word: _pairs(word, 1), 6.0, 1.0),
    (lambda word: _pairs(word, 2), 0.5, 1.5),
    (lambda word: _pairs(word, 3), 1.5, 0.0),
    (_placed_letters, 6.0, 1.0),
    (lambda word: _pairs(_skeleton(word), 1), 0.5, 3.0),
    (lambda word: [_skeleton(word)], 1.8, 1.2),
    (lambda word: [word], 1.0, 0.5),
]


def embed(words: Iterable[str], lang: str) -> Array:
    """One float32 unit vector per word; the dot product of two is their similarity.

    A vector holds the word's hashed n-grams and those of its likely spellings in the other script.
    """
    if isinstance(words, str):
        raise TypeError(f"embed takes a list of words, not one string: try embed([word], {lang!r})")
    standardize = language(lang).standardize
    texts = [LATIN_WORD.sub(lambda found: plain_latin(found[0]), standardize(word)) for word in words]
    vectors = np.empty((len(texts), WIDTH), dtype=np.float32)
    for start in range(0, len(texts), BATCH):
        vectors[start : start + BATCH] = _embed_batch(texts[start : start + BATCH], lang)
    return vectors


def _embed_batch(texts: Sequence[str], lang: str) -> Array:
    latin: list[Entry] = []
    native: list[Entry] = []
    for direction, own, other in [(to_native(lang), latin, native), (to_latin(lang), native, latin)]:
        found = [(row, word) for row, text in enumerate(texts) for word in direction.split(text)[1::2]]
        for (row, word), candidates in zip(found, direction.convert([word for _, word in found]), strict=True):
            own.append((row, word, 1))
            other += [(row, spelling, sqrt(chance)) for spelling, chance in candidates]
    # Numbers, emoji and other scripts still match themselves.
    spelled = {row for row, _, _ in latin + native}
    native += [(row, text, 1) for row, text in enumerate(texts) if row not in spelled]

    vectors = np.zeros((len(texts), WIDTH))
    for kind, (ngrams, *shares) in enumerate(NGRAMS):
        for entries, share in zip((latin, native), shares, strict=True):
            if share:
                vectors += sqrt(share) * _unit(_hashed(entries, ngrams, kind, len(texts)))
    return _unit(vectors)


def _hashed(entries: Sequence[Entry], ngrams: Callable[[str], list[str]], seed: int, rows: int) -> Array:
    """Weighted n-gram counts in signed buckets, so that collisions cancel out on average."""
    found = [ngrams(word) for _, word, _ in entries]
    sizes = np.array([len(grams) for grams in found], dtype=np.int64)
    checksums = [crc32(gram.encode(errors="surrogatepass"), seed) for grams in found for gram in grams]
    # A CRC is linear, so similar n-grams collide in step unless it is mixed.
    mixed = np.array(checksums, dtype=np.uint64) * HASH_MULTIPLIER >> np.uint64(40)
    signs, buckets = np.divmod(mixed.astype(np.int64), WIDTH)
    cells = np.repeat(np.array([row * WIDTH for row, _, _ in entries], dtype=np.int64), sizes) + buckets
    weights = np.repeat([weight for _, _, weight in entries], sizes) * (signs % 2 * 2 - 1)
    return np.bincount(cells, weights, rows * WIDTH).reshape(rows, WIDTH)


def _unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled
