"""Which prefixes and suffixes go together around which kind of stem, and what they then mean."""

from collections.abc import Iterator
from math import log10
from typing import NamedTuple

from ..lookups.archive import Arrays, unpack_strings
from .affixes import EMPTY, Affix, Chain, Side, chain_up, close_suffixes
from .constraints import Constraints

STEM = "stem"

Morphemes = tuple[tuple[str, str], ...]
Cut = tuple[tuple[tuple[int, int, str], ...], tuple[str, ...], int]


def rows_of(arrays: Arrays, table: str) -> list[list[str]]:
    return [line.split("\t") for line in unpack_strings(arrays[table])]


def join_features(*groups: str) -> str:
    return "|".join(sorted({feature for group in groups for feature in group.split("|")} - {EMPTY, ""}, key=str.lower))


class Kind(NamedTuple):
    """What stems that inflect alike have in common."""

    mask: int
    host: int
    pos: str
    tag: str
    features: str


class Frame(NamedTuple):
    """A reading of a word but for its stem. `weights` holds log probabilities by the number of the variety."""

    prefix: Chain
    suffix: Chain
    features: str
    weights: dict[int, float]


class Grammar:
    def __init__(self, arrays: Arrays) -> None:
        self.varieties = [row[0] for row in rows_of(arrays, "varieties")]
        prefixes, suffixes = ([Affix(*row) for row in rows_of(arrays, side)] for side in ("prefixes", "suffixes"))
        self.affixes, self.enclitics_first = prefixes + suffixes, suffixes + prefixes
        texts = [*(affix.conditions for affix in self.affixes), *(text for text, _ in rows_of(arrays, "features"))]
        self.constraints = constraints = Constraints(["use=write|read", *texts])
        numbered = list(enumerate(self.affixes))
        self.prefixes = Side(chain_up(numbered[: len(prefixes)], constraints), slice(-1))
        self.suffixes = Side(
            close_suffixes(chain_up(numbered[len(prefixes) :], constraints), self.affixes, constraints), slice(1, None)
        )
        self.hosts = list(constraints.bits["host"].values())
        self.tags = {pos: tag for pos, tag in rows_of(arrays, "tags")}  # noqa: C416
        self.weights: list[list[list[float]]] = []
        """The log probability of each affix, by host and variety."""
        self._variety_bits = list(enumerate(constraints.bits["variety"][name] for name in self.varieties))
        self._cells = [
            (constraints.bits["cell"][cell], float(weight), features)
            for cell, weight, features in rows_of(arrays, "cells")
        ]
        self._entailed = [(constraints.mask(text), features) for text, features in rows_of(arrays, "features")]
        self._telling = constraints.fields["cell"]
        for mask, _ in self._entailed:
            self._telling |= sum(field for field in constraints.fields.values() if field & ~mask)
        self._pieces = [affix.pieces for affix in self.affixes]
        self._cuts: dict[tuple[int, ...], Cut] = {}
        self._meanings: dict[tuple[int, str], list[tuple[str, float]]] = {}

    def kind(self, conditions: str, pos: str, tag: str, features: str) -> Kind:
        mask = self.constraints.mask(conditions)
        return Kind(mask, next(host for host, bit in enumerate(self.hosts) if mask & bit), pos, tag, features)

    def splits(self, key: str) -> list[tuple[int, int, int]]:
        """Where the stem of a folded word may start and end, and what its affixes then allow."""
        prefixes, suffixes, size = self.prefixes.masks, self.suffixes.masks, len(key)
        ends = []
        for end in range(size, 0, -1):
            if (after := suffixes.get(key[end:])) is None:
                break
            if after:
                ends.append((end, after))
        splits = []
        for start in range(size):
            if (before := prefixes.get(key[:start])) is None:
                break
            if before:
                for end, after in ends:
                    if start < end:
                        splits.append((start, end, before & after))
        return splits

    def peak(self, prefix: str, kind: Kind, suffix: str) -> float:
        """A bound on the log probability of two folded affixes around a kind of stem, which is quick to find."""
        return self._peak(self.prefixes, prefix, kind.host) + self._peak(self.suffixes, suffix, kind.host)

    def _peak(self, side: Side, key: str, host: int) -> float:
        if (peak := side.peaks.get((key, host))) is None:
            chains, weights = [own for own in side.spelled[key] if own.mask & self.hosts[host]], self.weights[host]
            peak = side.peaks[key, host] = max(
                sum(map(weights[variety].__getitem__, chain.rows))
                for chain in chains
                for variety, bit in self._variety_bits
                if chain.mask & bit
            )
        return peak

    def frames(self, prefixes: list[Chain], kind: Kind, suffixes: list[Chain]) -> Iterator[Frame]:
        free, spare = self.constraints.free, self.constraints.spare
        for prefix in prefixes:
            begun = prefix.mask & kind.mask
            if (begun + free) & spare == spare:
                for suffix in suffixes:
                    mask = begun & suffix.mask
                    if (mask + free) & spare == spare:
                        rows, by_variety = prefix.rows + suffix.rows, self.weights[kind.host]
                        weights = {
                            variety: sum(map(by_variety[variety].__getitem__, rows))
                            for variety, bit in self._variety_bits
                            if mask & bit
                        }
                        for features, share in self._meaning(mask & self._telling, kind.features):
                            shared = (
                                {variety: weight + share for variety, weight in weights.items()} if share else weights
                            )
                            yield Frame(prefix, suffix, features, shared)

    def _meaning(self, mask: int, inherent: str) -> list[tuple[str, float]]:
        """The features of each cell that a form fills, and the log of the cell's share."""
        if (mask, inherent) not in self._meanings:
            entailed = [features for needs, features in self._entailed if mask & needs == mask]
            cells = [(weight, features) for bit, weight, features in self._cells if mask & bit]
            total = sum(weight for weight, _ in cells)
            self._meanings[mask, inherent] = [
                (join_features(inherent, features, *entailed), log10(weight / total)) for weight, features in cells
            ]
        return self._meanings[mask, inherent]

    def _cut(self, chain: Chain) -> Cut:
        """The start, end and tag of a chain's morphemes, their slots, and how many of its letters stay on the stem."""
        cut = self._cuts.get(chain.rows)
        if cut is None:
            spans, slots, kept, start = [], [], 0, 0
            for row in chain.rows:
                for text, tag in self._pieces[row]:
                    if tag == EMPTY:
                        kept += len(text)
                    else:
                        spans.append((start, start + len(text), tag))
                        slots.append(self.affixes[row].slot)
                    start += len(text)
            cut = self._cuts[chain.rows] = tuple(spans), tuple(slots), kept
        return cut

    def morphemes(self, chain: Chain, typed: str) -> tuple[Morphemes, tuple[str, ...], int]:
        spans, slots, kept = self._cut(chain)
        return tuple([(typed[start:end], tag) for start, end, tag in spans]), slots, kept
