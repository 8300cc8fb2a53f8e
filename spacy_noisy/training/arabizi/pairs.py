"""Pairs of an Arabizi form and its Arabic spelling: labelled, taken from dictionaries, and made by rule."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rapidfuzz import process

from ..detection.frequencies import words_of
from ..transliteration.corpora import LONGEST_WORD, MINED, TYPED, Pair
from . import corpora
from .corpora import ARABIC_WORD, plain_arabic, typed_form
from .romanization import romanized

TYPED_WORD = re.compile(f"[a-z2356789]{{1,{LONGEST_WORD}}}")
UNSTABLE = re.compile(r"[aeiouwy2]|(.)(?=\1)")
# The forms of a table that no corpus counts.
EASTERN_COUNT = 2
# Each kind's share of the training examples.
LABELLED, VARIED, DICTIONARY, VOWELLED, GUESSED = 0.12, 0.25, 0.08, 0.15, 0.4
VARIATIONS = 12
GUESSED_WORDS = 200_000
# Rare words teach as much about spelling as common ones, so frequencies are flattened.
FLATTENING = 0.4


def labelled_pairs(data: Path) -> list[Pair]:
    """Weighted by their counts, with the two Maghrebi corpora given the same size."""
    moroccan = Counter(map(typed_form, words_of("\n".join(corpora.doda_sentences(data)))))
    sentences = corpora.narabizi_sentences(data)
    algerian = Counter(typed_form(word.text) for words in sentences for word in words if word.lang == "ar")
    scale = algerian.total() / moroccan.total()
    return [
        *(
            Pair(typed, arabic, algerian[typed] + scale * max(moroccan[typed], 1))
            for typed, arabic in corpora.labelled("maghrebi").items()
        ),
        *(Pair(typed, arabic, EASTERN_COUNT) for typed, arabic in corpora.labelled("eastern").items()),
    ]


def transcriptions(entries: Sequence[Sequence[str]]) -> Iterator[tuple[str, str]]:
    """An entry lists its forms in no order, so each transcription goes to the nearest form with its consonants."""
    flat = [form for entry in entries for form in entry]
    careful = dict(zip(flat, romanized(flat), strict=True))
    for entry in entries:
        arabic = [form for form in entry if ARABIC_WORD.fullmatch(plain_arabic(form))]
        for latin in (form for form in entry if not ARABIC_WORD.search(form)):
            consonants = UNSTABLE.sub("", careful[latin])
            alike = {form: careful[form] for form in arabic if UNSTABLE.sub("", careful[form]) == consonants}
            if nearest := process.extractOne(careful[latin], alike):
                yield plain_arabic(nearest[2]), latin


def training_pairs(
    data: Path, labelled: Sequence[Pair], frequencies: Mapping[str, float], chance: random.Random
) -> list[Pair]:
    def typed(words: Sequence[tuple[str, str]], share: float, style: int) -> list[Pair]:
        forms = romanized([source for _, source in words], chance)
        return [
            Pair(form, arabic, share / len(words), style)
            for form, (arabic, _) in zip(forms, words, strict=True)
            if TYPED_WORD.fullmatch(form) and ARABIC_WORD.fullmatch(arabic.replace(" ", ""))
        ]

    dictionary = [*transcriptions(list(corpora.dialect_entries(data))), *corpora.pronunciations(data)]
    # Nobody types the case and mood endings.
    paused = dict.fromkeys(form.rstrip("\u064c\u064d\u064e\u064f\u0650") for form in corpora.vowelled_forms(data))
    vowelled = [(plain, form) for form in paused if (plain := plain_arabic(form)) in frequencies]
    weights = [frequency**FLATTENING for frequency in frequencies.values()]
    guessed = chance.choices(list(frequencies), weights, k=GUESSED_WORDS)
    return [
        *(pair._replace(weight=LABELLED / len(labelled)) for pair in labelled),
        *typed([(pair.target, pair.source) for pair in labelled] * VARIATIONS, VARIED, TYPED),
        *typed(dictionary * VARIATIONS, DICTIONARY, TYPED),
        *typed(vowelled * 2, VOWELLED, MINED),
        *typed([(word, word) for word in guessed], GUESSED, MINED),
    ]
