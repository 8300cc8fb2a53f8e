"""Candidate sources: each proposes what a form may stand for. A config lists them by their registered names."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..lexicon import Lexicon
from ..lookups.archive import Arrays
from ..lookups.store import Store

Proposals = Mapping[str, float]
"""Candidates with the strength of the source's belief, about 0 to 1. It may include the form itself."""
Propose = Callable[[Sequence[str]], Iterable[Proposals]]
PairCounts = Mapping[str, Mapping[str, float]]
"""How often each form was labelled with each replacement, itself included."""


class Resources:
    def __init__(self, store: Store, lexicon: Lexicon | None = None, learned: Arrays | None = None) -> None:
        self.store, self._lexicon, self._learned = store, lexicon, learned

    @property
    def lexicon(self) -> Lexicon:
        if self._lexicon is None:
            raise ValueError("This source needs a generator that has a `lexicon` and a trained `model`.")
        return self._lexicon

    @property
    def learned(self) -> Arrays:
        """What this source's `learn` returned at build time."""
        if self._learned is None:
            raise ValueError("This source needs a generator that has a trained `model`.")
        return self._learned


class Evidence(NamedTuple):
    lexicon: Lexicon
    pairs: PairCounts
    mined: PairCounts
    """For forms of the unlabelled text, how well each similar word fits their contexts."""


class Source:
    """Holds settings only; `open` loads what it needs and returns the function that proposes."""

    searches = False
    """Whether it searches the lexicon by spelling alone, and learns from nothing else. Only the best of such
    candidates go on to be ranked."""

    vouches = False
    """Whether its candidates go on to the selector however unlikely they are without context."""

    precedence = 5
    """Of several sources that propose a word, the edit names the one with the lowest precedence."""

    def learn(self, evidence: Evidence) -> Arrays:
        return {}

    def open(self, resources: Resources) -> Propose:
        """This base class proposes nothing: it stands in for a source that a config has left out."""
        return lambda forms: [{}] * len(forms)

    def settings(self, store: Store) -> object:
        """All that the proposals depend on besides the model, as JSON data."""
        return [type(self).__name__, vars(self)]
