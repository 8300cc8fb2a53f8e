"""The candidate generator: asks each source, then keeps the candidates that the ranker's first pass finds likely."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from ..lexicon import Lexicon
from ..lookups.archive import Arrays, unpack_strings
from ..lookups.store import Store
from ..lookups.tables import read_words
from ..message import ConfusionSet, Message
from ..network import Network
from ..sources import Resources, Source
from ..sources.spelling import unstretch
from .channel import Channel
from .routes import Languages, RoutedStage
from .similarity import Options, similarity_rows

LONGEST_FORM = 40
MOST_SEARCHED = 7
MOST_KEPT = 4
LEAST_PRIOR = 0.004
CACHED_FORMS = 100_000


def section(arrays: Arrays, prefix: str) -> Arrays:
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def fingerprint(sources: Mapping[str, Source], store: Store, blocked: frozenset[str]) -> int:
    settings = {name: source.settings(store) for name, source in sources.items()}
    return zlib.crc32(json.dumps([settings, sorted(blocked)], sort_keys=True).encode())


class Proposer:
    """The options that the sources offer for a form."""

    def __init__(
        self, store: Store, lexicon: Lexicon, sources: Mapping[str, Source], learned: Arrays, blocked: frozenset[str]
    ) -> None:
        self.lexicon, self.blocked = lexicon, blocked | {f"{word}'s" for word in blocked}
        self.names = list(sources)
        self.listing = {number for number, source in enumerate(sources.values()) if not source.searches}
        self.sources = [
            source.open(Resources(lexicon, store, section(learned, f"source.{name}"))) for name, source in sources.items()
        ]

    def __call__(self, forms: Sequence[str]) -> list[Options]:
        groups = []
        for form, *proposals in zip(forms, *(propose(forms) for propose in self.sources), strict=True):
            found: dict[str, dict[int, float]] = defaultdict(dict)
            for number, proposed in enumerate(proposals):
                for word, strength in proposed.items():
                    found[word][number] = strength
            own = found.pop(form, {})
            words = [word for word in found if word and self.blocked.isdisjoint(word.split(" "))]
            listed = [word for word in words if not self.listing.isdisjoint(found[word])]
            searched = [word for word in words if self.listing.isdisjoint(found[word])]
            if len(searched) > MOST_SEARCHED:
                plain, frequency = unstretch(form), self.lexicon.frequency
                promise = {w: frequency(w) - 1.3 * OSA.distance(plain, w) + 0.8 * len(found[w]) for w in searched}
                searched = sorted(searched, key=promise.__getitem__, reverse=True)[:MOST_SEARCHED]
            words = listed + searched
            groups.append(Options([form, *words], [own, *map(found.__getitem__, words)], len(self.sources)))
        return groups

    def confusion_set(self, options: Options, priors: Sequence[float]) -> ConfusionSet:
        """The likeliest options, each credited to the first source that proposed it."""
        likely = sorted((i for i in range(1, len(priors)) if priors[i] >= LEAST_PRIOR), key=lambda i: -priors[i])
        kept = [0, *likely[:MOST_KEPT]]
        return ConfusionSet(
            tuple(options.texts[i] for i in kept),
            tuple(priors[i] for i in kept),
            ("", *(self.names[min(options.strengths[i])] for i in kept[1:])),
        )


class FirstPass:
    """The trained part of a generator: what its sources learned, the ranker, and the sets of the frequent forms."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.sources = unpack_strings(arrays["sources"])
        self.fingerprint = int(arrays["fingerprint"])
        self.channel = Channel(section(arrays, "channel"))
        self.network = Network(section(arrays, "network"))
        self.frequent = dict(zip(unpack_strings(arrays["forms"]), unpack_strings(arrays["sets"]), strict=True))


def rank(groups: Sequence[Options], lexicon: Lexicon, channel: Channel, network: Network) -> list[list[float]]:
    sizes = np.array([len(group.texts) for group in groups])
    flat = iter(network.probabilities(similarity_rows(groups, lexicon, channel), sizes).tolist())
    return [[next(flat) for _ in group.texts] for group in groups]


def write_set(found: ConfusionSet) -> str:
    cells = zip(found.options[1:], found.priors[1:], found.sources[1:], strict=True)
    return "\t".join([str(found.priors[0]), *(f"{word}\t{prior}\t{source}" for word, prior, source in cells)])


def read_set(form: str, line: str) -> ConfusionSet:
    cells = line.split("\t")
    return ConfusionSet((form, *cells[1::3]), (float(cells[0]), *map(float, cells[2::3])), ("", *cells[3::3]))


def with_traits(found: ConfusionSet, lexicon: Lexicon) -> ConfusionSet:
    return ConfusionSet(*found[:3], tuple(lexicon.traits[lexicon.index.get(found.options[0], -1)].tolist()))


class Confusions:
    """The confusion sets of one language."""

    def __init__(
        self, store: Store, lexicon: str, model: str, sources: Mapping[str, Source], blocked: str | None = None
    ) -> None:
        self.lexicon = store.model(lexicon, Lexicon)
        self.model = store.model(model, FirstPass)
        untrained = sources.keys() - self.model.sources
        if untrained:
            raise ValueError(
                f"The model {model!r} was not trained with the source {min(untrained)!r}. "
                f"Its sources are: {', '.join(self.model.sources)}"
            )
        never = read_words(store, blocked)
        ordered = {name: sources.get(name, Source()) for name in self.model.sources}
        self.proposer = Proposer(store, self.lexicon, ordered, self.model.arrays, never)
        # Sets computed at build time hold only for the sources and files that they were computed with.
        self.frequent = self.model.frequent if self.model.fingerprint == fingerprint(sources, store, never) else {}
        self.cache: dict[str, ConfusionSet | None] = {}

    def __call__(self, forms: Iterable[str]) -> dict[str, ConfusionSet | None]:
        """None for a form that has no likely candidate."""
        found: dict[str, ConfusionSet | None] = {}
        fresh, unseen = [], []
        for form in forms:
            cached = self.cache.get(form, ...)
            if cached is not ...:
                found[form] = cached
            elif form in self.frequent:
                fresh.append(read_set(form, self.frequent[form]))
            elif len(form) <= LONGEST_FORM:
                unseen.append(form)
        if unseen:
            groups = self.proposer(unseen)
            priors = rank(groups, self.lexicon, self.model.channel, self.model.network)
            fresh += map(self.proposer.confusion_set, groups, priors)
        if len(self.cache) > CACHED_FORMS:
            self.cache.clear()
        for options in fresh:
            form = options.options[0]
            found[form] = self.cache[form] = with_traits(options, self.lexicon) if len(options.options) > 1 else None
        return found


class Generator(RoutedStage[Confusions]):
    def __init__(self, store: Store, languages: Languages) -> None:
        super().__init__(Confusions, store, languages)

    def __call__(self, messages: Sequence[Message]) -> None:
        wanted: dict[str, dict[str, None]] = defaultdict(dict)
        for message in messages:
            for suspect in message.suspects:
                wanted[suspect.lang][suspect.form] = None
        sets = {lang: self.route(lang)(forms) if lang in self.languages else {} for lang, forms in wanted.items()}
        for message in messages:
            message.fill_slots(lambda suspect: sets[suspect.lang].get(suspect.form))
