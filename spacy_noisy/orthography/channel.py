"""What a typed word may be a spelling of. Scores are on the Zipf scale, and costs in powers of ten."""

import math
import re
from operator import itemgetter
from typing import NamedTuple

from ..lookups.store import Store
from ..morphology import Analysis, Morphology
from ..morphology.guessing import expand
from ..morphology.letters import fold
from .convention import Convention, Register
from .notation import compiled, number_of, rows_for, text_of

BEAM = 1.3
MOST_READINGS = 5
CORPUS_COST = 1.2
"""The corpora are misspelled too, so a lemma that only they have counts for less."""
DERIVED_COST = 1.2
"""A lemma that only a template has made is a poor reason to change a last letter."""
UNLISTED_SCORE, LETTER_COST = 5.7, 1.0
"""The score of a word that the lexicon lacks falls with the length of its stem."""
LEAST_SCORE, NEW_WORD = -3.0, 0.5
"""A short word's reading below the first is chance. Below the second, its stem may be one that the lexicon lacks."""
HIGHEST_SCORE, FALL_BY_LETTER = 7.4, 0.35
"""Hardly any word of a given length scores more."""
CLEAR = 1.5
"""A reading this far ahead of another leaves no doubt."""
HAMZA = re.compile("[أإآ]").search

Scored = tuple[float, Analysis]


class Readings(NamedTuple):
    """Likeliest first."""

    found: list[Scored]
    known: bool
    """Whether the vocabulary has the word, hamza and dots aside."""
    unlisted: float
    """The score of the word as one that the lexicon lacks, unless `found` has such readings."""


def unlisted_score(word: str) -> float:
    return UNLISTED_SCORE - LETTER_COST * len(word)


def _best(found: list[Scored]) -> float:
    return max(found, key=itemgetter(0))[0] if found else -math.inf


class Channel:
    def __init__(self, store: Store, convention: Convention, morphology: Morphology) -> None:
        morphology.allowed(convention.variety)
        self.morphology, self.caution = morphology, convention.caution
        self.standard = morphology.varieties[0]
        self.varieties = f"{self.standard}|{convention.variety}"
        self.variants: list[tuple[re.Pattern[str], str, float]] = [
            (compiled(pattern, convention.variants), text_of(meant), number_of(cost, convention.variants))
            for pattern, meant, cost in rows_for(store, convention.variants, 4, convention.variety)
        ]
        self.from_corpus = morphology.stems.of_source("corpus")
        self.derived = morphology.stems.of_source("derived")
        # The index by ear is built on first use, which should not be the first message.
        morphology.analyze("", by_ear=True)
        self._beam = BEAM + max(self.caution, CORPUS_COST)

    def listed(self, word: str) -> list[Scored]:
        """A lemma from the corpora may itself be misspelled, so it corrects no consonant."""
        found, least = [], min(LEAST_SCORE, unlisted_score(word) - CLEAR)
        for reading in self.morphology.analyze(word, self.varieties, by_ear=True, beam=self._beam, least=least - 1):
            score = reading.score + self.caution * (reading.form == word)
            if reading.lexeme in self.from_corpus:
                score -= CORPUS_COST if fold(reading.form) == fold(word) else math.inf
            elif reading.lexeme in self.derived and reading.pos == "NOUN" and reading.form[-1] != word[-1]:
                score -= DERIVED_COST
            if score > least:
                found.append((score, reading))
        return found

    def _variants(self, word: str, best: float) -> list[Scored]:
        found, room = [], HIGHEST_SCORE - FALL_BY_LETTER * len(word) - best
        for pattern, meant, cost in self.variants:
            for match in pattern.finditer(word) if cost < room else ():
                other = word[: match.start()] + expand(match, meant) + word[match.end() :]
                least = max(best - BEAM, LEAST_SCORE) + cost
                found += [
                    (reading.score - cost, reading)
                    for reading in self.morphology.analyze(other, self.varieties, by_ear=True, beam=BEAM, least=least)
                    # A last letter is not mistaken twice over.
                    if (match.end() < len(word) or reading.form[-1] == other[-1])
                    and reading.lexeme not in self.from_corpus
                ]
        return found

    def __call__(self, word: str) -> Readings:
        found, key, unlisted = self.listed(word), fold(word), unlisted_score(word)
        known = any(reading.form == word or fold(reading.form) == key for _, reading in found)
        if len(word) > 2:
            found += self._variants(word, _best(found))
        # A long word is rare for its affixes alone, and its stem is no less certain for that.
        if _best(found) < min(NEW_WORD, unlisted + 2 * CLEAR):
            guesses = self.morphology.guess_word(word, self.varieties, LETTER_COST, BEAM)
            found += [(UNLISTED_SCORE + guess.score, guess) for guess in guesses]
            unlisted = -math.inf
        found.sort(key=itemgetter(0), reverse=True)
        least = _best(found) - BEAM
        return Readings([scored for scored in found[:MOST_READINGS] if scored[0] > least], known, unlisted)

    def register(self, word: str, readings: Readings) -> Register:
        if not readings.found or (best := readings.found[0][1]).lexeme < 0:
            return Register.UNCLEAR
        if best.variety == self.standard and best.form == word:
            return Register.STANDARD
        score = readings.found[0][0] - self.caution * (best.form == word)
        in_standard = self.morphology.analyze(word, self.standard, beam=CLEAR, least=score - 2 * CLEAR)
        own = [found for found in in_standard if found.form == word]
        if any(
            found.score > score - CLEAR or (found.lexeme, found.slots) == (best.lexeme, best.slots) for found in own
        ):
            return Register.STANDARD
        # Careful writers differ over hamza, but do not leave it out.
        if best.lexeme in self.from_corpus or (HAMZA(word) and fold(best.form) == fold(word)):
            return Register.UNCLEAR
        rival = max([unlisted_score(word), *(found.score + CLEAR / 2 for found in own)])
        return Register.INFORMAL if score > rival + CLEAR else Register.UNCLEAR
