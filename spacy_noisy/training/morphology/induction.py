"""Lemmas for the frequent words that no entry explains: those that describe the most words most briefly."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import log10

from ...morphology import Morphology
from ...morphology.grammar import STEM
from ...morphology.letters import bare
from .tables import Entry

FEWEST_USES = 4
FEWEST_FORMS = {"VERB": 3}
MISTYPED = re.compile(r"(.)\1\1|اا|ة.|..[اأإ]ل.*ال....")

Hypothesis = tuple[str, str]


class Spelling:
    """What it costs, in powers of ten, to spell out a new lemma: a model of letter triples."""

    def __init__(self, lemmas: Iterable[str]) -> None:
        self.counts: Counter[str] = Counter()
        for lemma in lemmas:
            padded = f"^^{lemma}$"
            self.counts.update(padded[end - size : end] for end in range(2, len(padded) + 1) for size in (0, 1, 2))
            self.counts.update(padded[start : start + 3] for start in range(len(padded) - 2))

    def cost(self, lemma: str) -> float:
        padded, counts, total = f"^^{lemma}$", self.counts, 0.0
        for start in range(len(padded) - 2):
            triple = padded[start : start + 3]
            pair = (counts[triple[1:]] + 0.1) / (counts[triple[1]] + 4)
            total -= log10((counts[triple] + 20 * pair) / (counts[triple[:2]] + 20))
        return total


def induce(morphology: Morphology, unknown: Mapping[str, float], variety: str) -> Iterator[Entry]:
    spelling = Spelling(map(bare, morphology.stems.lemmas))
    gains: dict[Hypothesis, dict[str, float]] = {}
    presents: dict[str, list[str]] = {}
    for word in sorted(unknown):
        if not MISTYPED.search(word):
            alone = spelling.cost(word)
            for guess in morphology.guess_word(word, f"{morphology.varieties[0]}|{variety}"):
                if guess.form == word:
                    # The more often a word recurs, the less its rare affixes look like chance.
                    gain = alone + guess.score * (1 + log10(unknown[word]) / 2)
                    own = gains.setdefault((guess.lemma, guess.pos), {})
                    own[word] = max(gain, own.get(word, gain))
                    if "Aspect=Imp" in guess.features and "Person=3" in guess.features:
                        stem, _ = guess.morphemes[guess.slots.index(STEM)]
                        presents.setdefault(guess.lemma, []).append(f"ي{stem[1:]}")
    explained: set[str] = set()

    def loss(hypothesis: Hypothesis) -> float:
        saved = sum(gain for word, gain in gains[hypothesis].items() if word not in explained and gain > 0)
        return spelling.cost(hypothesis[0]) - saved

    queue = [(loss(h), h) for h, words in gains.items() if sum(map(unknown.__getitem__, words)) >= FEWEST_USES]
    heapq.heapify(queue)
    while queue:
        listed, hypothesis = heapq.heappop(queue)
        lemma, pos = hypothesis
        words = [word for word in gains[hypothesis] if word not in explained]
        if len(words) < FEWEST_FORMS.get(pos, 1) or sum(map(unknown.__getitem__, words)) < FEWEST_USES:
            continue
        if (now := loss(hypothesis)) > listed:
            heapq.heappush(queue, (now, hypothesis))
            continue
        forms = [f"{lemma}ون" for word in words if pos == "NOUN" and word.endswith(f"{lemma}ون")]
        if pos == "VERB":
            # Without a present, a past is too like a noun.
            if lemma not in presents:
                continue
            forms = [max(presents[lemma], key=len)]
        explained.update(words)
        # Egyptians write a final ي without its dots.
        lemma = lemma if pos == "VERB" else re.sub("(?<=....)ى$", "ي", lemma)
        yield Entry(variety, "corpus", lemma, pos, tuple(forms[:1]))
