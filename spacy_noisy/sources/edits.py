"""Words within a few keystrokes of the form."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from ..lookups.archive import Arrays
from . import Evidence, Proposals, Propose, Resources, Source
from .spelling import is_spelled, unstretch

# Two edits turn any shorter form into dozens of words.
SHORTEST_FOR_TWO_EDITS = 5
MOST_FOUND = 16
_LENGTH_BITS = 6


def _letter_set(word: str) -> int:
    return sum({1 << ord(char) % 32 for char in word})


def _buckets(word: str) -> tuple[int, int]:
    """Numbers for the word's first letter and for its last two; those of one length and the next are consecutive."""
    length = min(len(word), (1 << _LENGTH_BITS) - 1)
    head, tail = ord(word[0]), ord(word[-2:][0]) << 21 | ord(word[-1])
    return head << _LENGTH_BITS | length, tail << _LENGTH_BITS | length


@dataclass
class Levenshtein(Source):
    """becuase → because. A swap of neighbours counts as one edit.

    Words are indexed by length and first letter and, for slips in the first letter, by length and last two. Only
    those with nearly the form's set of letters are compared with it.
    """

    distance: int = 2
    searches = True
    precedence = 3

    def learn(self, evidence: Evidence) -> Arrays:
        words = evidence.lexicon.targets
        buckets = np.array([_buckets(word) for word in words]).ravel()
        order = buckets.argsort(kind="stable")
        letters = np.array([_letter_set(word) for word in words], dtype=np.uint32)
        return {"buckets": buckets[order], "words": (order // 2).astype(np.int32), "letters": letters}

    def open(self, resources: Resources) -> Propose:
        targets, buckets, words = resources.lexicon.targets, resources.learned["buckets"], resources.learned["words"]
        letters = resources.learned["letters"][words]

        def propose(form: str) -> Proposals:
            if not is_spelled(form):
                return {}
            form = unstretch(form)
            reach = self.distance if len(form) >= SHORTEST_FOR_TWO_EDITS else 1
            head, tail = _buckets(form)
            a, b, c, d = buckets.searchsorted((head - reach, head + reach + 1, tail - 1, tail + 2)).tolist()
            own, found = _letter_set(form), {}
            for start, end, edits in ((a, b, reach), (c, d, 1)):
                # One edit changes the set by two letters at most, and two edits seldom by more than three.
                close = words[start:end][np.bitwise_count(letters[start:end] ^ own) <= edits + 1]
                choices = [targets[number] for number in close.tolist()]
                for word, distance, _ in extract(
                    form, choices, scorer=OSA.distance, score_cutoff=edits, limit=MOST_FOUND
                ):
                    found[word] = 1 / (1 + distance)
            return found

        return partial(map, propose)
