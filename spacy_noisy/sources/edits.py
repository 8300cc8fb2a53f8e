"""Words within a few keystrokes of the form."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from . import Proposals, Propose, Resources, Source
from .spelling import is_spelled, unstretch

# Two edits turn any shorter form into dozens of words.
SHORTEST_FOR_TWO_EDITS = 5


@dataclass
class Levenshtein(Source):
    """becuase → because. A swap of neighbours counts as one edit.

    Words are indexed by length and first letter and, for slips in the first letter, by length and last two.
    """

    distance: int = 2
    precedence = 3

    def open(self, resources: Resources) -> Propose:
        heads: dict[tuple[str, int], list[str]] = defaultdict(list)
        tails: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in resources.lexicon.targets:
            heads[word[0], len(word)].append(word)
            tails[word[-2:], len(word)].append(word)

        def propose(form: str) -> Proposals:
            if not is_spelled(form):
                return {}
            form = unstretch(form)
            reach = self.distance if len(form) >= SHORTEST_FOR_TWO_EDITS else 1
            found = {}
            for index, key, edits in ((heads, form[0], reach), (tails, form[-2:], 1)):
                for length in range(len(form) - edits, len(form) + edits + 1):
                    if bucket := index.get((key, length)):
                        for word, distance, _ in extract(form, bucket, scorer=OSA.distance, score_cutoff=edits, limit=8):
                            found[word] = 1 / (1 + distance)
            return found

        return partial(map, propose)
