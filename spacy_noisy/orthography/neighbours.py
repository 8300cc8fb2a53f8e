"""Words of the vocabulary that are near an unknown one, by an edit distance weighted for Arabic."""

import re
from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import OSA, Levenshtein

from ..lookups.store import Store
from ..lookups.tables import read_rows
from ..morphology import Analysis, Morphology
from ..morphology.affixes import EMPTY
from ..morphology.guessing import expand
from ..morphology.letters import fold
from ..morphology.stems import LOWEST_SCORE, SCORE_STEP
from .notation import compiled, number_of

OTHER_EDIT, EDGE, SWAP, DOUBLING = 3.8, 4.4, 3.2, 1.8
DEAREST, AFFIX_LETTER = 4.5, 0.5
LEAST_FREQUENCY, LEAST_FREQUENCY_FOR_TYPOS = 2.5, 4.0
SHORTEST_STEM = 3
MOST_WEIGHED, MOST_CHECKED = 6, 2
_DOUBLED = re.compile(r"(.)\1+")


class Neighbours:
    """Stems are found by their consonants, with confusable ones as one; frequent stems also by any one edit."""

    def __init__(self, store: Store, confusions: str, regular: str, morphology: Morphology, varieties: str) -> None:
        self.morphology, self.varieties = morphology, varieties
        self._asked = morphology.allowed(varieties)
        self.regular = [(compiled(stem, regular), base) for stem, base in read_rows(store, regular, 2)]
        self.costs: dict[tuple[str, str], float] = {}
        merged: dict[str, str] = {}
        for letters, cost in read_rows(store, confusions, 2):
            group = [fold(letter).strip(EMPTY) for letter in letters.split()]
            self.costs |= {
                (one, other): number_of(cost, confusions) for one in group for other in group if one != other
            }
            if not any(letter in merged for letter in group if letter):
                merged |= {letter: group[0] for letter in group if letter}
        self._cheapest = min([DOUBLING, *self.costs.values()])
        self._outline = str.maketrans(merged)
        stems, columns = morphology.stems, [morphology.varieties.index(name) for name in varieties.split("|")]
        steps = np.max([np.frombuffer(stems.scores[column], np.uint8) for column in columns], axis=0)
        frequencies = steps * SCORE_STEP + LOWEST_SCORE
        self.frequency: dict[str, float] = {}
        order = np.argsort(frequencies, kind="stable")
        for row in order[frequencies[order] >= LEAST_FREQUENCY].tolist():
            self.frequency[fold(stems.texts[row])] = frequencies.item(row)
        index: dict[str, list[str]] = {}
        for stem, frequency in self.frequency.items():
            if len(stem) >= SHORTEST_STEM:
                for key in self._keys(stem, frequency >= LEAST_FREQUENCY_FOR_TYPOS):
                    index.setdefault(key, []).append(stem)
        # Unlike lists, tuples of strings cost the garbage collector nothing.
        self.index = {key: tuple(own) for key, own in index.items()}

    def _keys(self, stem: str, typos: bool) -> list[str]:
        keys = ["~" + _DOUBLED.sub(r"\1", stem.translate(self._outline))]
        if typos and len(stem) > SHORTEST_STEM:
            keys += [stem, *(stem[:place] + stem[place + 1 :] for place in range(len(stem)))]
        return keys

    def distance(self, typed: str, meant: str) -> float:
        """The cost, in powers of ten, of typing one folded spelling for another."""
        edits = Levenshtein.editops(typed, meant)
        if len(edits) == 2 and OSA.distance(typed, meant) == 1:
            return SWAP
        total = 0.0
        for step in edits:
            edit, source, target = step.tag, step.src_pos, step.dest_pos
            pair = "" if edit == "insert" else typed[source], "" if edit == "delete" else meant[target]
            doubled = edit == "delete" and pair[0] * 2 in typed[max(source - 1, 0) : source + 2]
            # A letter more or less at either end is more often an affix, or another word, than a slip.
            at_edge = edit != "replace" and (source in (0, len(typed)) or target == len(meant))
            total += DOUBLING if doubled else EDGE if at_edge else self.costs.get(pair, OTHER_EDIT)
        return total

    def _is_regular(self, stem: str) -> bool:
        """Whether it is a verbal noun, participle or nisba of a stem that the lexicon has."""
        bases = (expand(match, base) for pattern, base in self.regular if (match := pattern.fullmatch(stem)))
        listed = self.morphology.stems.rows
        return stem not in listed and any(base in listed for base in bases)

    def __call__(self, word: str, least: float) -> Iterator[tuple[float, Analysis]]:
        """Readings of the nearest words, with the distance taken off their scores; few are below `least`."""
        key, near_stems = fold(word), []
        for start, end, mask in self.morphology.grammar.splits(key):
            if end - start >= SHORTEST_STEM and self.morphology.grammar.constraints.holds(mask & self._asked):
                # Each letter outside the stem makes the whole word rarer.
                typed, affixes = key[start:end], AFFIX_LETTER * (len(key) - end + start)
                if self._is_regular(typed):
                    return
                for stem in {stem for own in self._keys(typed, True) for stem in self.index.get(own, ())}:
                    score = self.frequency[stem] - affixes
                    if score - self._cheapest > least and 0 < (edits := OSA.distance(typed, stem)) <= 2:
                        near_stems.append((score, edits, start, end, stem))
        promise = {}
        for score, _, start, end, stem in sorted(near_stems, key=lambda s: (2 * s[1] - s[0], s))[:MOST_WEIGHED]:
            if (cost := self.distance(key[start:end], stem)) <= DEAREST and score - cost > least:
                promise[score - cost, word[:start] + stem + word[end:]] = cost
        for guess, near in sorted(promise, reverse=True)[:MOST_CHECKED]:
            for reading in self.morphology.analyze(
                near, self.varieties, beam=1, least=least + promise[guess, near] - 1
            )[:2]:
                # Names and loans have many right spellings.
                if reading.pos == "PROPN" or self.morphology.lexeme(reading).source == "corpus":
                    continue
                # The stem was folded, so its slips are not the writer's.
                yield reading.score + self.morphology.slip_cost(near, reading.form) - promise[guess, near], reading
