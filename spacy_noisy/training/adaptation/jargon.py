"""Tells a user's own words from their frequent misspellings. Both are frequent, so that says nothing.

A misspelling stands where its correction would, and takes only a part of that word's uses. Jargon has contexts of its
own, and its rate owes nothing to the word that it resembles.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...lexicon import FREQUENCY, INFORMAL, Lexicon
from ...screens.dictionary import Doubts
from ...selection.context import best
from ...selection.ngrams import EDGE, FIRST_WORD, UNKNOWN, NGrams
from ..counting import count_ngrams
from .usage import Doubt, Text

LEAST_MESSAGES = 5
RIVALS = 200
MOST_READ = 60
"""Occurrences of one form."""
AT_RISK = 0.3
"""A form that is never doubted this much needs no protection, and is not stored."""
SLIP_SHARE = 0.003
"""The share of a word's uses that any misspelling may take, although our text has not seen it."""
TELLING_USES, UNTOLD_FIT = 20, 2.5
"""Fewer uses of a correction do not show where it stands. Its fit then counts as middling at the least, not as poor."""
COMMON_NOISE = 100
LEAST_EXCESS, MOST_EXCESS = 0.8, 4.0
"""Under the least, their text is like ours, and the pipeline knows best."""
BIAS, EXCESS_WEIGHT, FIT_WEIGHT, DOUBT_WEIGHT = 2.1, 0.8, -1.2, -0.7
"""The log odds of jargon. `trial` measures a change to them."""
OWN_EXCESS, LEAD, COMPOUND_LEAD, PLAIN_SLIP = 2.0, 10, 2, 0.9
"""With this excess, a form that is typed so much more than its correction is meant, unless it is a plain slip."""


class Term(NamedTuple):
    form: str
    messages: int
    correction: str
    """What the pipeline was inclined to make of it."""
    excess: float
    """In powers of ten: how much commoner the form is beside the correction in their text than in ours."""
    fit: float
    """How well the correction suits the form's contexts, by their text or by ours: 1 is chance, and 5.3 the best."""
    doubt: float
    """The pipeline's mean probability that the form is ill-formed."""
    lead: float
    """How many times as often as its correction the form is typed."""

    def is_jargon(self) -> bool:
        # A product is often named for what it is, so "tracker" suits the contexts of "trackr".
        lead = COMPOUND_LEAD if self.correction.replace(" ", "") == self.form else LEAD
        if self.lead >= lead and self.excess >= OWN_EXCESS and self.doubt < PLAIN_SLIP:
            return True
        doubt = min(max(self.doubt, AT_RISK), 0.99)
        log_odds = BIAS + EXCESS_WEIGHT * min(self.excess, MOST_EXCESS) + FIT_WEIGHT * self.fit
        return log_odds + DOUBT_WEIGHT * math.log(doubt / (1 - doubt)) > 0


class Rates:
    """How often words and phrases are typed in their text, beside how often our text would have them."""

    def __init__(self, texts: Sequence[Text], lexicon: Lexicon, noisy: Sequence[str]) -> None:
        self.lexicon = lexicon
        self.words = Counter(form for text in texts for form in text.forms)
        self.pairs = Counter(pair for text in texts for pair in pairwise(text.forms))
        self.size = self.words.total()
        common = sorted(noisy, key=self.expected, reverse=True)[:COMMON_NOISE]
        ratios = [(self.words[form] + 1) / (self.expected(form) + 1) for form in common]
        # Every community has its own slang, so the median form is one that it does not use.
        self.noise = float(np.quantile(ratios or [1.0], 0.8))
        """How much more of the plain slang these writers use than ours do. Among careful ones, "u" is a variable."""

    def seen(self, phrase: str) -> int:
        return min((self.pairs[pair] for pair in pairwise(phrase.split(" "))), default=self.words[phrase])

    def expected(self, phrase: str) -> float:
        """For a phrase, that of its rarest word."""
        rows = [self.lexicon.traits[self.lexicon.index.get(word, -1)] for word in phrase.split(" ")]
        zipf = float(min(max(row[FREQUENCY], row[INFORMAL]) for row in rows))
        return self.size * math.pow(10, zipf - 9)

    def excess(self, form: str, correction: str, messages: int) -> float:
        ours = self.expected(form) * (1.0 if self.lexicon.is_known(form) else self.noise)
        # Writers who use a word more than ours do also misspell it more. Some never spell it right.
        uses = max(self.seen(correction), self.expected(correction) if " " not in correction else 0, 1)
        expected = max(ours * max(1, uses / self.expected(correction)), SLIP_SHARE * uses)
        # A standard deviation is taken off the count, so that a few slips are not read as a habit.
        return math.log10(max(messages - math.sqrt(messages), 1) / expected)


def _surroundings(text: Text, place: int) -> list[str | None]:
    """Two words on either side, as they are read."""
    read = {doubt.place: doubt.options[best(doubt.beliefs)] for doubt in text.doubts if abs(doubt.place - place) < 3}
    return [
        read.get(i, text.forms[i]).split(" ")[-(i < place)] if 0 <= i < len(text.forms) else None
        for i in (place - 2, place - 1, place + 1, place + 2)
    ]


def _uses(ngrams: NGrams, phrase: str) -> float:
    """Those of its rarest word. One that is counted only as its ending has none."""
    return min(float(ngrams.unigrams[ngrams.ids[word]]) if word in ngrams.ids else 0.0 for word in phrase.split(" "))


def _fit(ngrams: NGrams, surroundings: Sequence[Sequence[str | None]], correction: str) -> float:
    """Minus the log of the share of words, about as common as the correction, that suit these contexts as well."""
    words = correction.split(" ")
    ends = np.array([ngrams.ids.get(word, UNKNOWN) for word in (words[0], words[-1])])
    if UNKNOWN in ends:
        return 0.0
    # Ids are in order of frequency.
    count = min(RIVALS, len(ngrams.ids))
    rivals = (ends - count // 2).clip(FIRST_WORD, FIRST_WORD + len(ngrams.ids) - count) + np.arange(count)[:, None]
    near = np.array([[EDGE if word is None else ngrams.ids.get(word, UNKNOWN) for word in own] for own in surroundings])
    options, contexts = rivals.repeat(len(near), axis=0), np.tile(near, (count, 1))
    evidence = ngrams.evidence(np.concatenate([contexts[:, :2], options, contexts[:, 2:]], axis=1))
    # Each side is judged by its word and by that word's class.
    left, right = (evidence[:, side:4:2].reshape(count, -1).sum(axis=1) for side in (0, 1))
    own = left[rivals[:, 0] == ends[0]] + right[rivals[:, 1] == ends[1]]
    return -math.log(max((left + right >= own).sum(), 1) / count)


def _terms(texts: Sequence[Text], lexicon: Lexicon, doubts: Doubts, ours: NGrams, least: int) -> Iterator[Term]:
    """The forms that the pipeline may change, and that are commoner than our text would have them."""
    uses: dict[str, list[tuple[Text, Doubt]]] = defaultdict(list)
    for text in texts:
        for form, last in {doubt.options[0]: doubt for doubt in text.doubts}.items():
            uses[form].append((text, last))
    # With its capital, an unseen word is spared as a name. Those uses still speak for the ones without.
    unseen = {form for form in uses if form not in lexicon.index}
    spread = Counter(form for text in texts for form in unseen.intersection(text.forms))
    rates = Rates(texts, lexicon, doubts.noisy)
    theirs = NGrams(count_ngrams([text.forms for text in texts], lambda word: True))
    for form, found in uses.items():
        sample, messages = found[:: 1 + len(found) // MOST_READ], spread[form] or len(found)
        if messages < least or form.isdigit() or all(1 - doubt.beliefs[0] < AT_RISK for _, doubt in sample):
            continue
        weights: Counter[str] = Counter()
        for _, own in sample:
            weights.update(dict(zip(own.options[1:], own.beliefs[1:], strict=True)))
        ((correction, _),) = weights.most_common(1)
        if (excess := rates.excess(form, correction, messages)) >= LEAST_EXCESS:
            surroundings = [_surroundings(text, doubt.place) for text, doubt in sample]
            fit = max(_fit(ngrams, surroundings, correction) for ngrams in (ours, theirs))
            if max(_uses(ngrams, correction) for ngrams in (ours, theirs)) < TELLING_USES:
                fit = max(fit, UNTOLD_FIT)
            lead = messages / max(rates.seen(correction), 1)
            yield Term(form, messages, correction, excess, fit, weights.total() / len(sample), lead)


def find_jargon(texts: Sequence[Text], lexicon: Lexicon, doubts: Doubts, ours: NGrams, least: int) -> list[Term]:
    """Most frequent first."""
    terms = filter(Term.is_jargon, _terms(texts, lexicon, doubts, ours, least))
    return sorted(terms, key=lambda term: (-term.messages, term.form))
