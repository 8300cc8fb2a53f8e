"""The ranker's first pass, which weighs a form's candidates without context and keeps the likely ones."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ..lexicon import Lexicon
from ..lookups.archive import Arrays, section, unpack_strings
from ..lookups.store import Store
from ..lookups.tables import read_words
from ..message import ConfusionSet
from ..network import Network
from ..sources import Source
from .channel import Channel
from .proposer import Proposer
from .similarity import Options, similarity_rows

LONGEST_FORM = 40


def fingerprint(sources: Mapping[str, Source], store: Store, blocked: frozenset[str]) -> int:
    settings = {name: source.settings(store) for name, source in sources.items()}
    return zlib.crc32(json.dumps([settings, sorted(blocked)], sort_keys=True, default=repr).encode())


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
    open_groups = [group for group in groups if len(group.texts) > 1]
    sizes = np.array([len(group.texts) for group in open_groups])
    flat = iter(
        network.probabilities(similarity_rows(open_groups, lexicon, channel), sizes).tolist() if open_groups else ()
    )
    return [[next(flat) for _ in group.texts] if len(group.texts) > 1 else [1.0] for group in groups]


def write_set(found: ConfusionSet) -> str:
    cells = zip(found.options[1:], found.priors[1:], found.sources[1:], strict=True)
    return "\t".join([str(found.priors[0]), *(f"{word}\t{prior}\t{source}" for word, prior, source in cells)])


def read_set(form: str, line: str) -> ConfusionSet:
    cells = line.split("\t")
    return ConfusionSet((form, *cells[1::3]), (float(cells[0]), *map(float, cells[2::3])), ("", *cells[3::3]))


def with_traits(found: ConfusionSet, lexicon: Lexicon) -> ConfusionSet:
    return ConfusionSet(*found[:3], tuple(lexicon.traits[lexicon.index.get(found.options[0], -1)].tolist()))


class RankedSets:
    """The confusion sets of a language that is respelled in its own script."""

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

    def __call__(self, forms: Sequence[str]) -> Iterator[ConfusionSet]:
        sets = [read_set(form, self.frequent[form]) for form in forms if form in self.frequent]
        if unseen := [form for form in forms if form not in self.frequent and len(form) <= LONGEST_FORM]:
            groups = self.proposer(unseen)
            sets += map(
                self.proposer.confusion_set,
                groups,
                rank(groups, self.lexicon, self.model.channel, self.model.network),
                strict=True,
            )
        return (with_traits(found, self.lexicon) for found in sets if len(found.options) > 1)
