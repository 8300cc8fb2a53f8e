"""Builds a lexicon from word frequencies, word lists, raw text and the right side of labelled posts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from ..letters import bare
from ..lexicon import (
    ABBREVIATION,
    ACCEPTED,
    CAPITALIZED,
    FOREIGN,
    FREQUENCY,
    INFORMAL,
    NAME,
    TRAIT_STEP,
    TRAITS,
    WORD,
    Lexicon,
)
from ..lookups.archive import Array, Arrays, pack_strings
from ..lookups.store import Store
from ..message import Message
from ..scanning.scanner import fold
from ..sources import PairCounts
from ..sources.spelling import unstretch
from .posts import Post, count_pairs
from .variant.material import MOST_FREQUENT, Material, zipf

MOST_TARGETS = 80_000
UNCOUNTED = 2.5
"""The Zipf frequency of a word that is known to be one, and that no count has."""
LEAST_TEXT = 300_000
"""Counts are read as if from at least this many words: once in a short text does not make a word common."""
ENGLISH, COMMON_ENGLISH = "en/lexicon.npz", 15_000
"""English words turn up in the messages of every language."""
NAME_GAP = 1.5
"""An English name that is commoner here by this Zipf frequency is an ordinary word: Sabah, sabah."""
OUTNUMBERED = 0.4
"""By this Zipf frequency, a spelling with diacritics shows the one without to be no word."""

is_storable = re.compile(r"(?!.*\d{3})[^\W\d_][^\s<]{0,31}").fullmatch


def count_spellings(messages: Iterable[Message], careful: bool = True) -> dict[str, Counter[str]]:
    """How words and pairs are written inside sentences; if `careful`, only by writers who use capitals as usual."""
    singles: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for message in messages:
        inner = [
            text if kind == "word" and not message.opens_sentence(i) else ""
            for i, (text, kind) in enumerate(zip(message.texts, message.kinds, strict=True))
        ]
        if not careful or (message.text[:1].isupper() and 2 * sum(map(str.islower, inner)) >= len(inner) - 1):
            singles.update(inner)
            pairs.update(pairwise(inner))
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in [*singles.items(), *((" ".join(pair), n) for pair, n in pairs.items() if all(pair))]:
        if spelling:
            spellings[fold(spelling)][spelling.replace("’", "'")] += count
    return spellings


def pack_lexicon(
    runs: Sequence[Sequence[str]], traits: Array, spellings: Iterable[str], sounds: Iterable[str]
) -> Arrays:
    """The archive of a `Lexicon`, from its three runs of forms."""
    return {
        "forms": pack_strings(form for run in runs for form in run),
        "sounds": pack_strings(sounds),
        "counts": np.array([len(runs[0]), len(runs[0]) + len(runs[1])]),
        "traits": np.asfortranarray((traits / TRAIT_STEP).round().clip(0, 255).astype(np.uint8)),
        "spellings": pack_strings(sorted(spelling for spelling in spellings if not spelling.islower())),
    }


def _share(seen: Mapping[str, float], capitals: bool) -> float:
    """Of the spellings, the share with any capital, or with nothing else."""
    chosen = (n for text, n in seen.items() if (text.isupper() and len(text) > 1 if capitals else not text.islower()))
    return sum(chosen) / sum(seen.values())


class Vocabulary:
    """What does not depend on the labelled posts is worked out once, since each fold needs a lexicon of its own."""

    def __init__(self, material: Material, texts: Sequence[Message], is_cased: bool) -> None:
        self.meanings = material.meanings
        self.words = material.words | {
            word for shares in self.meanings.values() for meaning in shares for word in meaning.split(" ")
        }
        self.words = set(filter(is_storable, self.words))
        self.frequencies = material.frequencies
        listed = filter(is_storable, sorted(self.frequencies, key=lambda form: -self.frequencies[form]))
        self.listed = set(list(listed)[:MOST_FREQUENT])
        # wordfreq writes ß as ss, and a final sigma like any other.
        self.listed |= {
            form for form in material.spellings if form != form.casefold() and form.casefold() in self.listed
        }
        self.dictionary = self.words | self.listed.intersection(material.dictionary)
        self.typed = Counter(form for message in texts for form in message.forms)
        self.written = count_spellings(texts)
        english = Store().model(ENGLISH, Lexicon)
        self.english = english.targets[:COMMON_ENGLISH]
        self.foreign = dict(zip(english.forms, english.traits[:, FREQUENCY].round(1).tolist(), strict=False))
        self.tabled = {
            form: seen
            for form, seen in material.spellings.items()
            if form in self.listed or form in self.words or form in self.typed
        }
        self.names = {form: 0.2 + 3.8 * _share(seen, False) for form, seen in self.tabled.items()}
        if is_cased:  # Names are much the same in every language.
            self.tabled = {
                form: {text: 1.0}
                for form, text in english.spellings.items()
                if form in self.listed
                and len(form) > 3
                and self.frequencies.get(form, 0) - self.foreign.get(form, 0) < NAME_GAP
            } | self.tabled
            self.names = dict.fromkeys(self.tabled, 2.5) | self.names
        self.initials = {form: _share(seen, True) for form, seen in self.tabled.items()}

    def lexicon(self, posts: Sequence[Post], hidden: Container[str] = ()) -> Arrays:
        """The `hidden` forms are left out, to stand for the words that a lexicon lacks."""
        labelled = [Message(post.standard) for post in posts if not post.invented]
        right = Counter(form for message in labelled for form in message.forms)
        pairs = count_pairs([post for post in posts if not post.invented])
        typed = self.typed + Counter({form: round(sum(counts.values())) for form, counts in pairs.items()})
        raw = self.typed + Counter(form for post in posts if post.invented for form in Message(post.standard).forms)
        counted, total = raw + right, raw.total() + right.total() + LEAST_TEXT
        # A form that the raw text has once may be anyone's name or typo.
        own = {form for form in (*right, *(form for form in raw if raw[form] > 1)) if is_storable(form)}
        if self.listed:  # So may one that the labels have once, and a frequency list lacks.
            written_out = {
                word for form, counts in pairs.items() for text in counts.keys() - {form} for word in text.split()
            }
            own = {form for form in own if counted[form] > 1 or form in self.frequencies or form in written_out}
        frequency = {form: self.frequencies.get(form.casefold(), 0.0) for form in self.listed | own | self.words}
        for form in own | self.words:
            estimate = max(zipf(counted[form] / total), UNCOUNTED)
            frequency[form] = frequency[form] or (UNCOUNTED if self.listed and not raw[form] else estimate)
        known = self._standard(frequency, right, pairs)
        ranked = sorted(known, key=lambda form: (-round(frequency[form], 1), form))
        others = {
            *frequency,
            *self.english,
            *(form for form in pairs if is_storable(form) and pairs[form].keys() != {form}),
        } - known
        runs = [ranked[:MOST_TARGETS], ranked[MOST_TARGETS:], sorted(others)]
        # Beyond the targets, only a dictionary or a label makes a form a word.
        runs[2] = sorted([*runs[2], *(form for form in runs[1] if form not in self.dictionary and not right[form])])
        runs[1] = sorted(form for form in runs[1] if form in self.dictionary or right[form])
        runs = [[form for form in run if form not in hidden] for run in runs]

        written = count_spellings(labelled, careful=False)
        for form, seen in self.written.items():
            written[form] += seen
        written = {form: seen for form, seen in written.items() if " " not in form}
        capitalized = {form: max(name - 0.2, 0) for form, name in self.names.items()}
        for form, seen in written.items():
            guess = capitalized.get(form, 1.0) / 4
            capitalized[form] = 4 * (_share(seen, False) * seen.total() + guess) / (seen.total() + 1)
        columns: dict[int, Mapping[str, float]] = {
            FREQUENCY: {form: round(value, 1) for form, value in frequency.items()},
            INFORMAL: {form: zipf(count / total) for form, count in typed.items()},
            FOREIGN: self.foreign,
            WORD: dict.fromkeys(self.dictionary, 2.0),
            NAME: {form: round(value * 4) / 4 for form, value in self.names.items()},
            ABBREVIATION: {
                form: round(4 * share)
                for form, share in (
                    self.initials | {form: _share(seen, True) for form, seen in written.items()}
                ).items()
            },
            CAPITALIZED: {form: 0.25 + round(value * 4) / 4 for form, value in capitalized.items()},
            ACCEPTED: {form: 1 + math.log10(count) for form, count in right.items()},
        }
        forms = [form for run in runs for form in run]
        traits = np.array([[columns[trait].get(form, 0.0) for form in forms] for trait in range(len(TRAITS))]).T
        spelled: dict[str, Mapping[str, float]] = {**self.tabled, **written}
        usual = (
            max(seen, key=seen.__getitem__)
            for form, seen in spelled.items()
            if form in frequency and capitalized[form] > 2 and form not in hidden
        )
        return pack_lexicon(runs, traits, usual, ())

    def _standard(self, frequency: Mapping[str, float], right: Container[str], pairs: PairCounts) -> set[str]:
        """Counts are no dictionary. They hold stretched words, dropped diacritics and all that labels correct."""
        marked: dict[str, float] = defaultdict(float)
        for form, own in frequency.items():
            if (plain := bare(form)) != form:
                marked[plain] = max(marked[plain], own)
        doubtful = {form for form, own in marked.items() if own - frequency.get(form, own) >= OUTNUMBERED}
        doubtful |= {form for form in frequency if unstretch(form) != form}
        doubtful |= {form for form, counts in pairs.items() if form not in counts}
        doubtful |= {form for form, shares in self.meanings.items() if sum(shares.values()) > 0.75}
        return {form for form in frequency if form not in doubtful or form in self.dictionary or form in right}
