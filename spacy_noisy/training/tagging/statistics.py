"""Counts each stem in the frames that tell where a word is cut, and what part of speech it is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from ...lookups.archive import Arrays, pack_strings
from ...morphology.letters import bare
from ...tagging.letters import loose

_WORD_OR_STOP = re.compile("[\u0621-\u063a\u0641-\u064a]+|[.،:]")
_DIVIDED = "_ ال_ _ة ال_ة _ات _ين _ا _ها _ت _وا و_ ب_ ي_ س_"
_INFORMAL = "_ ال_ _ة _ين _ك _ني _ت _وا ب_ ي_"
_PREPOSITIONS = frozenset(["في", "من", "علي", "الي", "عن"])
_BEFORE_VERBS = frozenset(["قد", "وقد", "لم", "الذي", "التي", "حيث", "لا", "ثم"])
LEAST_SEEN = 4
LONGEST_STEM = 10


def words_of(text: str) -> list[str]:
    """The Arabic words without their marks, and the stops between them."""
    return _WORD_OR_STOP.findall(bare(text))


def count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in words_of(text) if word.isalpha())


def count_places(texts: Iterable[str]) -> list[Counter[str]]:
    """How often a stem agrees with the word before as an adjective would, follows a preposition, stands where a verb
    would, and comes before a definite word."""
    agreeing, governed, verbal, annexed = places = [Counter[str]() for _ in range(4)]
    for text in texts:
        for before, word in pairwise(words_of(loose(text))):
            if word.startswith("ال"):
                annexed[before.removesuffix("ة")] += 1
                if before.startswith("ال"):
                    agreeing[word[2:].removesuffix("ة")] += 1
            elif word[-1] == before[-1] == "ة":
                agreeing[word[:-1]] += 1
            if before in _PREPOSITIONS:
                governed[word.removeprefix("ال").removesuffix("ة")] += 1
            elif before in _BEFORE_VERBS:
                verbal[word] += 1
    return places


def _in_frames(counts: Mapping[str, float], frames: str) -> list[dict[str, float]]:
    plain: dict[str, float] = {}
    for word, count in counts.items():
        plain[loose(word)] = plain.get(loose(word), 0) + count
    return [
        {
            word[len(head) : len(word) - len(tail)]: count
            for word, count in plain.items()
            if word.startswith(head) and word.endswith(tail) and len(word) > len(head + tail)
        }
        for head, tail in (frame.split("_") for frame in frames.split())
    ]


def stem_statistics(formal: Mapping[str, float], informal: Mapping[str, float], places: list[Counter[str]]) -> Arrays:
    columns: list[Mapping[str, float]] = [*_in_frames(formal, _DIVIDED), *_in_frames(informal, _INFORMAL)]
    totals: dict[str, float] = {}
    for column in columns:
        for stem, count in column.items():
            totals[stem] = totals.get(stem, 0) + count
    stems = sorted(stem for stem, total in totals.items() if total >= LEAST_SEEN and len(stem) <= LONGEST_STEM)
    counts = np.array([[column.get(stem, 0) for stem in stems] for column in [*columns, *places]], dtype=np.float32)
    return {"stems": pack_strings(stems), "statistics": np.log2(1 + counts).round().astype(np.uint8)}
