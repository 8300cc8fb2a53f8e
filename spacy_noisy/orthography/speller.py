"""The spellings of a word in a convention: its list of function words first, then its rules on each reading."""

import math
import re
import weakref
from collections.abc import Iterable, Mapping
from typing import Any

from ..caching import LONGEST_KEY, StringCache
from ..lookups.store import Store
from ..morphology import Morphology
from ..morphology.affixes import EMPTY
from ..sources.cleanup import tidy
from .attested import Attested
from .channel import Channel, Readings, Scored
from .convention import Convention, Frequent, Register, Spelling
from .notation import number_of, rows_for
from .rules import Rules

ARABIC = re.compile("[\u0621-\u0652\u0670-\u06d3\u0750-\u077f\ufb50-\ufdf2\ufe70-\ufefc]").search
LATIN = re.compile("[a-z]").search
LAUGHTER = re.compile("(?=.*[هخ]{3})[هخ]*[^اأآ]?[هخ]*").fullmatch
"""With one stray letter at most. After an alif it is a stretched sigh."""
DOUBTFUL = 2.5
"""Below this Zipf frequency, an unknown word may be a typo."""
UNATTESTED = 2.0
"""A word that is more frequent than this is in the lists of attested words."""
LEAST_SHARE = 0.06
SPACED = frozenset(["negation", "dative"])
CONJUNCTION, TATWEEL = "و", "\u0640"
_LITERAL = str.maketrans("أإآٱپڤگݣڨ", "اااابفڭڭڭ")


def shares(odds: dict[str, float]) -> dict[str, float]:
    """Without the options that context would hardly ever choose, so that most words need none."""
    least = LEAST_SHARE * max(odds.values())
    kept = {text: own for text, own in odds.items() if own >= least}
    total = sum(kept.values())
    return {text: round(own / total, 2) for text, own in kept.items()}


def is_literal(typed: str, written: str) -> bool:
    """Whether a spelling has the letters as typed, but for a hamza on alif and the shape of P, V and G."""
    return typed == written or typed.translate(_LITERAL) == written.translate(_LITERAL)


def _function_words(store: Store, convention: Convention) -> dict[str, dict[str, float]]:
    words: dict[str, dict[str, float]] = {}
    for spellings, standard, cell in rows_for(store, convention.words, 4, convention.variety):
        share = 1.0 if cell == EMPTY else number_of(cell, convention.words)
        words.setdefault(standard, {standard: 1.0})
        words |= {typed: shares({typed: 1 - share} | {standard: share}) for typed in spellings.split("|")}
    # With two letters, the conjunction too often spells another word.
    joined = {
        CONJUNCTION + typed: {CONJUNCTION + text: share for text, share in options.items()}
        for typed, options in words.items()
        if len(typed) > 2
    }
    return joined | words


class Speller:
    def __init__(self, store: Store, convention: Convention) -> None:
        self.morphology = store.model(convention.morphology, Morphology)
        self.channel = Channel(store, convention, self.morphology)
        self.rules = Rules(store, convention.rules, convention.variety, self.morphology)
        self.attested = store.model(convention.attested, Attested)
        self.words = _function_words(store, convention)
        self.frequent = store.model(convention.frequent, Frequent) if convention.frequent else None
        if self.frequent and self.frequent.digest != convention.digest(store):
            self.frequent = None
        self.spellings = StringCache(self._spell)

    def written(self, readings: Iterable[Scored]) -> dict[str, float]:
        """The frequency of each spelling of the readings."""
        odds: dict[str, float] = {}
        for score, reading in readings:
            text = self.rules.write(reading)
            odds[text] = odds.get(text, 0) + 10**score
        return odds

    def _by_rule(self, word: str, readings: Readings) -> dict[str, float]:
        # A lone letter is an initial, a label or a particle.
        odds = self.written(readings.found if len(word) > 1 else [])
        if not odds or readings.unlisted > -math.inf:
            own = self.rules.finish(word)
            odds[own] = odds.get(own, 0) + 10 ** min(readings.unlisted, UNATTESTED) if odds else 1.0
        return odds

    def _with_attested(self, word: str, readings: Readings, odds: dict[str, float]) -> dict[str, float]:
        """The word as typed gains the uses that the corpora have of it, beyond those of a misspelling."""
        rivals = [text for text in odds if not is_literal(word, text)]
        if not rivals or not readings.found:
            return odds
        # CODA leaves out a hamza that the corpora write.
        forms = {*rivals, *(own.form for _, own in readings.found if not is_literal(word, own.form))}
        # The web writes dialect too, and hardly ever spaces its clitics by a convention.
        is_spacing = not SPACED.isdisjoint(readings.found[0][1].slots) and rivals[0][-1] == word[-1]
        if not (surplus := self.attested.surplus(word, forms, web=not is_spacing)):
            return odds
        own = max(odds.keys() - rivals, key=lambda text: (odds[text], text), default=self.rules.finish(word))
        return odds | {own: odds.get(own, 0) + surplus}

    def _spell(self, form: str) -> Spelling:
        if self.frequent and (spelling := self.frequent.get(form)):
            return spelling
        if len(form) > LONGEST_KEY:
            return Spelling({}, form, False)
        if LAUGHTER(form):
            return Spelling({form: 1.0}, form, True)
        word = tidy(form, self.morphology)
        if word != form:
            clean = self.spellings[word]
            return (
                clean if word == form.replace(TATWEEL, "") else clean._replace(known=False, register=Register.INFORMAL)
            )
        # A writer who adds vowels means that spelling, and a word in two scripts has none.
        if not word.isalpha() or TATWEEL in word or LATIN(word):
            return Spelling({word: 1.0}, word, bool(self.morphology.analyze(word, self.channel.varieties)))
        readings = self.channel(word)
        register = self.channel.register(word, readings)
        if listed := self.words.get(word):
            is_sure = register == Register.UNCLEAR and word not in listed
            return Spelling(listed, word, True, Register.INFORMAL if is_sure else register)
        odds = self._with_attested(word, readings, self._by_rule(word, readings))
        score = math.log10(sum(odds.values()))
        is_doubtful = readings.found and not readings.known and score < DOUBTFUL
        return Spelling(shares(odds), word, readings.known, register, score if is_doubtful else None)


_open: weakref.WeakValueDictionary[tuple[str, str | None], Speller] = weakref.WeakValueDictionary()


def open_speller(store: Store, settings: Mapping[str, Any]) -> Speller:
    """The screen and the sources of one convention share a speller, so that each word is worked out once."""
    convention = Convention.of(settings)
    key = convention.digest(store), convention.frequent
    if convention.frequent:
        store.read(convention.frequent)
    speller = _open.get(key)
    if speller is None:
        speller = _open[key] = Speller(store, convention)
    return speller
