"""What the word models see of a word. Training and inference both call this."""

import re
import unicodedata
import zlib
from collections.abc import Sequence

import numpy as np

from ..lookups.archive import Array

ORDER = 5
KEY_BITS = 30
LONGEST_WORD = 32

# The frequency lists are cut at apostrophes and hyphens in some languages and not in others, so we cut all.
_BREAK = re.compile(r"['’`´\-_./\s\x00-\x1f]+")
# Stretched letters and laughter: sooooo, jajajaja.
_STRETCH = re.compile(r"(..??)\1\1+")
# Joiners, tatweel, Arabic vowel marks and the dot that casefolding leaves of İ: writers add or omit them freely.
_OPTIONAL = re.compile("[\u200c\u200d\u0640\u064b-\u0652\u0307]")
_START, _END = "\x02", "\x03"
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def pieces(word: str) -> list[str]:
    """The word without case or stretching, in one piece or more: `L'ÉTÉÉÉ` gives `l`, `étéé`."""
    word = word[:LONGEST_WORD]
    if not word.isascii():
        word = _OPTIONAL.sub("", unicodedata.normalize("NFKC", word).casefold())
    word = _STRETCH.sub(r"\1\1", word.lower())
    return [word] if word.isalnum() else [piece for piece in _BREAK.split(word) if piece] or [""]


def word_keys(words: Sequence[str]) -> Array:
    checksums = (zlib.crc32(word.encode(errors="replace")) for word in words)
    return np.fromiter(checksums, np.uint32, len(words)) >> np.uint32(32 - KEY_BITS)


def ngram_keys(words: Sequence[str]) -> tuple[Array, Array]:
    """Keys of the character n-grams of the words, laid end to end with boundary marks, and where each word starts.

    `keys[n - 1, i]` is the n-gram that ends at position `i`, or 0 if it would reach into the word before.
    """
    text = _START + (_END + _START).join(words) + _END
    characters = np.frombuffer(text.encode("utf-32-le", errors="replace"), np.uint32).astype(np.uint64)
    inside = characters != ord(_START)
    hashes = np.zeros((ORDER, len(characters)), np.uint64)
    hashes[0] = characters * _MULTIPLIER
    for order in range(1, ORDER):
        before = hashes[order - 1, :-1]
        hashes[order, 1:] = (before ^ characters[1:]) * _MULTIPLIER * (inside[1:] & (before != 0))
    return (hashes >> np.uint64(64 - KEY_BITS)).astype(np.uint32), np.flatnonzero(~inside)
