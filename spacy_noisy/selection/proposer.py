"""Gathers what the sources propose for a form."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import OSA

from ..lexicon import Lexicon
from ..lookups.archive import Arrays, section
from ..lookups.store import Store
from ..message import ConfusionSet
from ..sources import Evidence, Resources, Source
from ..sources.spelling import unstretch
from .similarity import Options

MOST_SEARCHED, MOST_SEARCHED_BY_LETTERS = 5, 3
MOST_KEPT = 4
# A known word starts with long odds against any change, and context can still overturn them.
LEAST_PRIOR_IF_KNOWN, LEAST_PRIOR = 0.004, 0.015
LEAST_VOUCHED = 0.01


class Proposer:
    """The options that the sources offer for a form."""

    def __init__(
        self, store: Store, lexicon: Lexicon, sources: Mapping[str, Source], learned: Arrays, blocked: frozenset[str]
    ) -> None:
        self.lexicon, self.blocked = lexicon, blocked | {f"{word}'s" for word in blocked}
        self.names = list(sources)
        self.listing = {number for number, source in enumerate(sources.values()) if not source.searches}
        self.vouching = [number for number, source in enumerate(sources.values()) if source.vouches]
        self.sources = []
        for name, source in sources.items():
            own = section(learned, f"source.{name}")
            if source.searches and not own:  # A small model leaves out the indexes that its lexicon implies.
                own = source.learn(Evidence(lexicon, {}, {}))
            self.sources.append(source.open(Resources(store, lexicon, own)))

    def __call__(self, forms: Sequence[str]) -> list[Options]:
        groups, most = [], MOST_SEARCHED_BY_LETTERS if self.lexicon.by_letters else MOST_SEARCHED
        for form, *proposals in zip(forms, *(propose(forms) for propose in self.sources), strict=True):
            found: dict[str, dict[int, float]] = defaultdict(dict)
            for number, proposed in enumerate(proposals):
                for word, strength in proposed.items():
                    found[word][number] = strength
            own = found.pop(form, {})
            words = [word for word in found if word and self.blocked.isdisjoint(word.split(" "))]
            if "ß" in form:  # Word frequencies come with ß written as ss, and some labels in Swiss spelling.
                words = [word for word in words if "ß" in word or "ss" not in word]
            listed = [word for word in words if not self.listing.isdisjoint(found[word])]
            searched = [word for word in words if self.listing.isdisjoint(found[word])]
            if len(searched) > most:
                plain, frequency = unstretch(form), self.lexicon.frequency
                promise = {w: frequency(w) - 1.3 * OSA.distance(plain, w) + 0.8 * len(found[w]) for w in searched}
                searched = sorted(searched, key=promise.__getitem__, reverse=True)[:most]
            words = listed + searched
            groups.append(Options([form, *words], [own, *map(found.__getitem__, words)], len(self.sources)))
        return groups

    def confusion_set(self, options: Options, priors: Sequence[float]) -> ConfusionSet:
        """The likeliest options, each credited to the first source that proposed it."""
        least = LEAST_PRIOR_IF_KNOWN if self.lexicon.is_known(options.texts[0]) else LEAST_PRIOR
        priors = [
            max(prior, least) if any(proposed.get(number, 0) >= LEAST_VOUCHED for number in self.vouching) else prior
            for prior, proposed in zip(priors, options.strengths, strict=True)
        ]
        likely = sorted((i for i in range(1, len(priors)) if priors[i] >= least), key=lambda i: -priors[i])
        kept = [0, *likely[:MOST_KEPT]]
        return ConfusionSet(
            tuple(options.texts[i] for i in kept),
            tuple(priors[i] for i in kept),
            ("", *(self.names[min(options.strengths[i])] for i in kept[1:])),
        )
