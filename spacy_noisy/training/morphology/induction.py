"""Lemmas for the frequent words that no entry explains: those that describe the most words most briefly."""

import heapq
import re
from collections.abc import Iterator, Mapping

from ...morphology import Morphology
from ...morphology.letters import fold
from .tables import Entry

LETTER_COST = 1.0
"""About what it costs, in powers of ten, to spell out one letter of a new word."""
FEWEST_USES = 4
FEWEST_FORMS = {"VERB": 3, "ADJ": 2}
SHORTEST_STEM = 3
STRETCHED = re.compile(r"(.)\1\1|اا|ة.")

Hypothesis = tuple[str, str, tuple[str, ...]]


def _hypotheses(morphology: Morphology, word: str, variety: int) -> Iterator[tuple[Hypothesis, float]]:
    grammar = morphology.grammar
    for start, end, mask in grammar.splits(fold(word)):
        stem = word[start:end]
        for number, open_class in enumerate(morphology.open_classes if len(stem) >= SHORTEST_STEM else ()):
            if grammar.constraints.holds(mask & open_class.kind.mask):
                weights = [
                    weight
                    for layout in morphology.guessed_layouts(word[:start], number, word[end:])
                    if layout.suffix == word[end:] and layout.prefix == word[:start]
                    for option, weight in layout.weights
                    if option in (variety, 0)
                ]
                if weights and (entry := open_class.entry(stem)):
                    yield (entry[0], open_class.kind.pos, entry[1]), max(weights) + LETTER_COST * len(word)


def induce(morphology: Morphology, unknown: Mapping[str, float], variety: str) -> Iterator[Entry]:
    gains: dict[Hypothesis, dict[str, float]] = {}
    for word in sorted(unknown):
        if not STRETCHED.search(word):
            for hypothesis, gain in _hypotheses(morphology, word, morphology.varieties.index(variety)):
                own = gains.setdefault(hypothesis, {})
                own[word] = max(gain, own.get(word, gain))
    explained: set[str] = set()

    def loss(hypothesis: Hypothesis) -> float:
        saved = sum(gain for word, gain in gains[hypothesis].items() if word not in explained and gain > 0)
        return LETTER_COST * len(hypothesis[0].removesuffix("ة")) - saved

    queue = [(loss(h), h) for h, words in gains.items() if sum(map(unknown.__getitem__, words)) >= FEWEST_USES]
    heapq.heapify(queue)
    while queue:
        listed, hypothesis = heapq.heappop(queue)
        lemma, pos, forms = hypothesis
        words = [word for word in gains[hypothesis] if word not in explained]
        if len(words) < FEWEST_FORMS.get(pos, 1) or sum(map(unknown.__getitem__, words)) < FEWEST_USES:
            continue
        if (now := loss(hypothesis)) > listed:
            heapq.heappush(queue, (now, hypothesis))
            continue
        explained.update(words)
        plurals = tuple(f"{lemma}ين" for word in words if pos == "NOUN" and word.endswith(f"{lemma}ون"))
        yield Entry(variety, "corpus", lemma, pos, forms or plurals[:1])
