"""English words as each script writes them: by their sound, which English spelling hides (`user`, `try`, `vpn`)."""

import re
from collections.abc import Mapping, Sequence
from importlib.metadata import distribution
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import wordfreq

from ...transliteration.lexicon import Lexicon
from ...transliteration.search import Speller
from .alignment import Aligner
from .corpora import Pair

ENGLISH_WORDS = 10_000
# How much of a romanized text is English. Its commonest words are grammar, which is seldom borrowed.
ENGLISH_SHARE = 0.15
FREQUENCY_CAP = 5e-4
# Being a known word counts for a spelling. Being a very common one does not: that is a native homophone.
FREQUENCY_WEIGHT = 0.7
COMMONNESS_CAP = 9.0
SMALLEST_SHARE = 0.1
# Shorter matches between a lexicon and English are mostly chance.
SHORTEST_EXAMPLE = 4
INITIALISM = re.compile("[^aeiouy]{2,4}")
FIRST_SYMBOL = 0xE000


class Loanword(NamedTuple):
    share: float
    frequency: float


def pronunciations(rng: np.random.Generator) -> dict[str, str]:
    """CMUdict, one character per sound. A vowel also shows its letter, since Indian English has no schwa."""
    path = distribution("pocketsphinx").locate_file("pocketsphinx/model/en-us/cmudict-en-us.dict")
    rows = (line.split() for line in Path(str(path)).read_text("utf-8").splitlines())
    phones = {word: sounds for word, *sounds in rows if word.isalpha()}
    names = {letter: phones[letter] for letter in map(chr, range(ord("b"), ord("z") + 1))}
    for word in _common_english():
        if word not in phones and INITIALISM.fullmatch(word):
            phones[word] = [sound for letter in word for sound in names[letter]]

    inventory = sorted({sound for sounds in phones.values() for sound in sounds})
    ids = {sound: chr(i + ord("A")) for i, sound in enumerate(inventory)}
    vowels = {ids[sound] for sound in inventory if sound[0] in "AEIOU"}
    chosen, chunks = Aligner(list(phones), ["".join(map(ids.__getitem__, s)) for s in phones.values()], 3, rng).align()
    symbols: dict[str, str] = {}
    aligned, found = iter(chosen.tolist()), {}
    for word, sounds in phones.items():
        parts = [chunks[chunk] if chunk >= 0 else "" for chunk in islice(aligned, len(word))]
        tagged = [
            sound + letter * (sound in vowels) for letter, part in zip(word, parts, strict=True) for sound in part
        ]
        if len(tagged) == len(sounds):
            found[word] = "".join(symbols.setdefault(sound, chr(FIRST_SYMBOL + len(symbols))) for sound in tagged)
    return found


def pronounced_pairs(pairs: Sequence[Pair], sounds: Mapping[str, str]) -> list[Pair]:
    """The pairs whose Latin side is an English word, with its sound in place of its spelling."""
    return [
        Pair(sounds[pair.source], pair.target, pair.weight)
        for pair in pairs
        if pair.source in sounds and len(pair.source) >= SHORTEST_EXAMPLE
    ]


def loanwords(speller: Speller, lexicon: Lexicon, sounds: Mapping[str, str]) -> dict[str, dict[str, Loanword]]:
    """Native spellings of the common English words, from a `speller` of sounds."""
    english = {word: frequency for word, frequency in _common_english().items() if word in sounds}
    found = {}
    for word, spellings in zip(english, speller([sounds[word] for word in english]), strict=True):
        if spellings:
            commonness = lexicon.commonness_of(lexicon.spell(list(spellings)))
            odds = np.array(list(spellings.values())) * np.exp(FREQUENCY_WEIGHT * commonness.clip(max=COMMONNESS_CAP))
            found[word] = {
                native: Loanword(share, share * ENGLISH_SHARE * min(english[word], FREQUENCY_CAP))
                for native, share in zip(spellings, (odds / odds.sum()).tolist(), strict=True)
                if share >= SMALLEST_SHARE
            }
    return found


def _common_english() -> dict[str, float]:
    frequencies = wordfreq.get_frequency_dict("en")
    return {w: frequencies[w] for w in wordfreq.top_n_list("en", ENGLISH_WORDS) if w.isascii() and w.isalpha()}
