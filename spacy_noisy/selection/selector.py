"""The selector: the ranker's second pass, which weighs each option, the word as typed among them, in its context."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..lookups.archive import Array
from ..lookups.store import Store
from ..message import ConfusionSet, Message
from ..network import Network
from .context import Encoded, best, context_rows, describe_slots, encode
from .habits import habit_rows
from .ngrams import NGrams
from .routes import Languages, RoutedStage

CACHED_SETS = 50_000
CONTEXT_WORDS = 2
SURE = 0.98
"""Context hardly ever overturns such a prior, unless capitals mark a name, so it is not read."""

Job = tuple[Message, list[int]]
"""A message, and the numbers of the slots to decide."""


def is_settled(found: ConfusionSet) -> bool:
    """Whether there is nothing to choose: one candidate, and the form as typed is ruled out."""
    return len(found.options) == 2 and not found.priors[0]


class Reader:
    """Turns the slots of one language into the ranker's rows."""

    def __init__(self, ngrams: NGrams, habits: bool = False) -> None:
        self.ngrams, self.habits = ngrams, habits
        self.cache: dict[ConfusionSet, Encoded] = {}

    def encode(self, found: ConfusionSet) -> Encoded:
        encoded = self.cache.get(found)
        if encoded is None:
            if len(self.cache) >= CACHED_SETS:
                self.cache.clear()
            encoded = self.cache[found] = encode(found, self.ngrams)
        return encoded

    def rows(self, jobs: Sequence[Job]) -> tuple[Array, Array]:
        slots, options = [], []
        for message, wanted in jobs:
            encoded = [self.encode(found) for _, found in message.slots]
            slots += describe_slots(message, encoded, wanted, self.ngrams)
            options += [encoded[slot] for slot in wanted]
        rows, sizes = context_rows(slots, options, self.ngrams)
        return np.concatenate([rows, habit_rows(jobs)], axis=1) if self.habits else rows, sizes


class Ranker:
    """`habits` says whether the model was trained with the features of `habit_rows`."""

    def __init__(self, store: Store, ngrams: str, model: str, habits: bool = False) -> None:
        self.reader = Reader(store.model(ngrams, NGrams), habits)
        self.network = store.model(model, Network)

    def decide(self, jobs: Sequence[Job]) -> list[Job]:
        """Update the beliefs, and return the slots next to one whose reading has changed."""
        flat = tuple(self.network.probabilities(*self.reader.rows(jobs)).tolist())
        at, unsettled = 0, []
        for message, wanted in jobs:
            turned = set()
            for slot in wanted:
                old = message.beliefs[slot]
                new = message.beliefs[slot] = flat[at : at + len(old)]
                at += len(old)
                if len(wanted) > 1 and best(old) != best(new):
                    place = message.slots[slot][0].first
                    turned |= {*range(place - CONTEXT_WORDS, place), *range(place + 1, place + CONTEXT_WORDS + 1)}
            if turned and (again := [slot for slot in wanted if message.slots[slot][0].first in turned]):
                unsettled.append((message, again))
        return unsettled


class Selector(RoutedStage[Ranker]):
    def __init__(self, store: Store, languages: Languages) -> None:
        super().__init__(Ranker, store, languages)

    def __call__(self, messages: Sequence[Message]) -> None:
        jobs: dict[str, list[Job]] = defaultdict(list)
        doubtful = [message for message in messages if message.slots]
        for message in doubtful:
            message.beliefs = [found.priors for _, found in message.slots]
            by_lang: dict[str, list[int]] = {}
            for slot, (suspect, found) in enumerate(message.slots):
                sure = found.priors[1] >= SURE and message.texts[suspect.first].islower()
                if not (sure or is_settled(found)):
                    by_lang.setdefault(suspect.lang, []).append(slot)
            for lang, wanted in by_lang.items():
                jobs[lang].append((message, wanted))
        # In a fixed order: one language's readings are context for the next.
        for lang in sorted(jobs.keys() & self.languages.keys()):
            ranker = self.route(lang)
            # In SMS the neighbours are noisy too, so words are read again once their neighbours are settled.
            if unsettled := ranker.decide(jobs[lang]):
                ranker.decide(unsettled)
        for message in doubtful:
            message.record_beliefs()
