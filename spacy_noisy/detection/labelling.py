"""Labels for the words of one script, among the languages that share it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..caching import LONGEST_KEY
from ..lookups.archive import Array
from .scripts import UNDETERMINED
from .switching import best_path
from .word_model import WordModel

CACHE_SIZE = 30_000
# Bounds the arrays that scoring and decoding make, however long a message is.
WORDS_AT_ONCE = 1000
# Writers borrow content words, hardly ever function words, so a loan counts as no commoner than this (in nats).
COMMONEST_LOAN = -8.0
# Any word may be a name, a quotation or a typo, which limits what one word can prove.
STRAY_COST = 11.0
CAPITALIZED_STRAY_COST = 6.0
# A word that scores below this per character in every language is keyboard mashing, and proves nothing.
GIBBERISH = -4.0

Labels = tuple[list[str], list[str]]
"""For each word, the language of the clause around it; and each word's own."""


@dataclass(frozen=True)
class Mixing:
    """How a variant expects languages to mix. Costs and priors are in nats."""

    priors: Mapping[str, float]
    switch_cost: float
    donors: Mapping[str, float]


class Labeller:
    """Chooses among some columns of a word model."""

    def __init__(self, model: WordModel, columns: Sequence[int], mixing: Mixing) -> None:
        self._model = model
        self._columns = np.array(columns)
        self.languages = [model.languages[column] for column in columns]
        self._priors = np.array([mixing.priors.get(language, 0.0) for language in self.languages], np.float64)
        self._priors += model.priors[self._columns]
        self._priors -= self._priors.max()
        self._loan_costs = np.array([mixing.donors.get(language, np.inf) for language in self.languages], np.float32)
        self._switch_cost = mixing.switch_cost
        self._cache: dict[str, bytes] = {}

    def __call__(self, messages: Sequence[Sequence[str]]) -> list[Labels]:
        evidence = self._evidence({word for words in messages for word in words})
        found = []
        for words in messages:
            clauses, labels = [], []
            for start in range(0, len(words), WORDS_AT_ONCE):
                window = self._label(b"".join(map(evidence.__getitem__, words[start : start + WORDS_AT_ONCE])))
                clauses += window[0]
                labels += window[1]
            found.append((clauses, labels))
        return found

    def lead(self, words: Sequence[str], language: str) -> float:
        """How much better `language` explains the words than the best other language for each, in nats."""
        evidence, column = self._evidence(set(words)), self.languages.index(language)
        scores = self._rows(b"".join(map(evidence.__getitem__, words)))[:, :-2]
        return float((scores[:, column] - np.delete(scores, column, axis=1).max(axis=1)).sum(dtype=np.float64))

    def _rows(self, evidence: bytes) -> Array:
        return np.frombuffer(evidence, np.float32).reshape(-1, len(self.languages) + 2)

    def _label(self, evidence: bytes) -> Labels:
        rows = self._rows(evidence)
        scores, loans, donors = rows[:, :-2], rows[:, -2], rows[:, -1]
        path = best_path(np.maximum(scores, loans[:, None]), self._priors, self._switch_cost)
        if path is None:
            return [UNDETERMINED] * len(rows), [UNDETERMINED] * len(rows)
        clauses = [self.languages[state] for state in path]
        labels = clauses.copy()
        for index in np.flatnonzero(loans > scores[np.arange(len(path)), path]).tolist():
            labels[index] = self.languages[int(donors[index])]
        return clauses, labels

    def _evidence(self, words: set[str]) -> dict[str, bytes]:
        # The caller reads a dict of its own, since another thread may empty the cache at any time.
        evidence = {word: self._cache.get(word, b"") for word in words}
        missing = [word for word, row in evidence.items() if not row]
        for start in range(0, len(missing), WORDS_AT_ONCE):
            chunk = missing[start : start + WORDS_AT_ONCE]
            if len(self._cache) >= CACHE_SIZE:
                self._cache.clear()
            for word, row in zip(chunk, self._weigh(chunk), strict=True):
                evidence[word] = row.tobytes()
                if len(word) <= LONGEST_KEY:
                    self._cache[word] = evidence[word]
        return evidence

    def _weigh(self, words: Sequence[str]) -> Array:
        """For each word: its score in each language, its best score as a loan, and the donor of that loan."""
        scores = self._model.log_probabilities(words)[:, self._columns]
        borrowed = np.minimum(scores, COMMONEST_LOAN)
        loans = borrowed - self._loan_costs
        strays = borrowed.max(axis=1) - [CAPITALIZED_STRAY_COST if word.istitle() else STRAY_COST for word in words]
        best = scores.max(axis=1)
        is_gibberish = best < [GIBBERISH * (len(word) + 1) for word in words]
        scores = np.maximum(scores, np.where(is_gibberish, best, strays)[:, None])
        return np.column_stack([scores, loans.max(axis=1), loans.argmax(axis=1)]).astype(np.float32)
