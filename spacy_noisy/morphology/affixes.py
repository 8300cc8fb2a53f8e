"""Affixes and clitics, and the chains that they form on each side of a stem."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from .constraints import Constraints
from .letters import fold

EMPTY = "-"
ENDING = "ending"
"""The one slot after the stem that is no clitic."""


class Affix(NamedTuple):
    """A row of prefixes.tsv or suffixes.tsv."""

    slot: str
    text: str
    tags: str
    varieties: str
    constraints: str
    use: str
    lemma: str
    pos: str
    features: str

    @property
    def conditions(self) -> str:
        return f"variety={self.varieties} {self.constraints}"

    @property
    def pieces(self) -> list[tuple[str, str]]:
        return [] if self.text == EMPTY else list(zip(self.text.split("+"), self.tags.split("+"), strict=True))


class Chain(NamedTuple):
    """One row of each slot on one side of the stem."""

    text: str
    mask: int
    rows: tuple[int, ...]


def chain_up(rows: Iterable[tuple[int, Affix]], constraints: Constraints) -> list[Chain]:
    """Every way to fill the slots that breaks no constraint."""
    chains = [Chain("", constraints.free, ())]
    after, holds = constraints.fields["after"], constraints.holds
    for _, slot in groupby(rows, lambda row: row[1].slot):
        options = [
            (row, "".join(text for text, _ in affix.pieces), constraints.mask(affix.conditions)) for row, affix in slot
        ]
        longer = []
        for text, mask, taken in chains:
            letter = constraints.after(text) if text else after
            for row, more, needs in options:
                # Only the first text of a chain follows the stem's last letter.
                if needs & letter & after and holds(both := mask & (needs | after if text else needs)):
                    longer.append(Chain(text + more, both, (*taken, row)))
        chains = longer
    return chains


def close_suffixes(chains: Iterable[Chain], affixes: Sequence[Affix], constraints: Constraints) -> list[Chain]:
    """The chains whose ending has the shape it needs, with or without a clitic after it."""
    shapes = constraints.mask("enclitic=no"), constraints.mask("enclitic=yes")
    clitics = {row for row, affix in enumerate(affixes) if affix.slot != ENDING and affix.text != EMPTY}
    return [
        Chain(text, closed, rows)
        for text, mask, rows in chains
        if constraints.holds(closed := mask & shapes[not clitics.isdisjoint(rows)])
    ]


class Side:
    """The chains of one side by their folded spelling."""

    def __init__(self, chains: list[Chain], shorter: slice) -> None:
        self.chains = chains
        self.spelled: dict[str, list[Chain]] = {}
        self.masks: dict[str, int] = {}
        """What any of the chains of a spelling allows: a quick test before the chains themselves."""
        self.peaks: dict[tuple[str, int], float] = {}
        """The highest log probability of a spelling on each host, as far as it has been asked for."""
        for chain in chains:
            key = fold(chain.text)
            self.spelled.setdefault(key, []).append(chain)
            self.masks[key] = self.masks.get(key, 0) | chain.mask
        # A word is read from its edge inwards, until what is read is no longer part of any chain.
        for key in self.spelled:
            while key and (key := key[shorter]) not in self.masks:
                self.masks[key] = 0
