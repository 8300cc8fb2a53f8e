"""The words whose spellings are worked out at build time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import wordfreq

from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED, Store
from ...morphology import Morphology
from ...morphology.affixes import Chain
from ...morphology.stems import LOWEST_SCORE, SCORE_STEP
from ...orthography import Convention, Speller
from ...orthography.convention import Frequent
from ..morphology.corpora import LETTERS, count_words
from .noise import Writers

RAREST_AFFIXES = -3.5
"""The log probability of a side's affixes."""


class Reach(NamedTuple):
    """How many of wordfreq's words are taken, and down to which frequency the generator's."""

    web_words: int = 20_000
    least_zipf: float = 3.5


def likely_forms(morphology: Morphology, variety: str, least: float) -> Iterator[str]:
    """The forms of a variety that are expected above a Zipf frequency, whether or not a corpus has them."""
    grammar, stems, column = morphology.grammar, morphology.stems, morphology.varieties.index(variety)
    holds, allowed = grammar.constraints.holds, morphology.allowed(variety)

    def likely(chains: Sequence[Chain], host: int) -> list[tuple[float, Chain]]:
        weights, mask = grammar.weights[host][column], allowed & (grammar.constraints.free & ~sum(grammar.hosts))
        weighed = ((sum(weights[row] for row in own.rows), own) for own in chains)
        return [(w, own) for w, own in weighed if w > RAREST_AFFIXES and holds(own.mask & (mask | grammar.hosts[host]))]

    sides = [
        (likely(grammar.prefixes.chains, host), likely(grammar.suffixes.chains, host))
        for host in range(len(grammar.hosts))
    ]
    frames: dict[int, list[tuple[float, str, str]]] = {}
    for text, number, steps in zip(stems.texts, stems.kinds, stems.scores[column], strict=True):
        if (score := steps * SCORE_STEP + LOWEST_SCORE) < least:
            continue
        if number not in frames:
            kind = morphology.kinds[number]
            prefixes, suffixes = ([own for own in side if holds(own[1].mask & kind.mask)] for side in sides[kind.host])
            pairs = (
                (first + last, prefix.text, suffix.text)
                for first, prefix in prefixes
                for last, suffix in suffixes
                if holds(prefix.mask & suffix.mask & kind.mask & allowed)
            )
            frames[number] = sorted(pairs, reverse=True)
        for weight, before, after in frames[number]:
            if score + weight < least:
                break
            yield before + text + after


def build_frequent(convention: Convention, texts: Iterable[str], writers: Writers, reach: Reach) -> None:
    store = Store()
    speller = Speller(store, replace(convention, frequent=None))
    words = {
        *(word for word, count in count_words(iter(texts)).items() if count > 1),
        *filter(LETTERS.fullmatch, wordfreq.top_n_list("ar", reach.web_words)),
        *likely_forms(speller.morphology, convention.variety, reach.least_zipf),
    }
    words |= {typed for word in words for typed in writers.usual(word)}
    arrays = Frequent.arrays(convention.digest(store), {word: speller.spellings[word] for word in sorted(words)})
    write_archive(SHIPPED / str(convention.frequent), arrays)
