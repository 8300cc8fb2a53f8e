"""The one record per text that the stages hand on."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import Any, NamedTuple

from .scanning.scanner import Piece, scan

RECORD_VERSION = 1

_FORM, _WIDTH = attrgetter("form"), attrgetter("width")


class Edit(NamedTuple):
    start: int
    end: int
    original: str
    replacement: str
    confidence: float
    source: str


class ConfusionSet(NamedTuple):
    """What a form may stand for, before context. The first option is the form itself."""

    options: tuple[str, ...]
    priors: tuple[float, ...]
    sources: tuple[str, ...]
    traits: tuple[float, ...] = ()
    """What the lexicon says of the form, for the selector."""


class Suspect(NamedTuple):
    """The pieces from `first` to `last`, both included, which may be ill-formed."""

    first: int
    last: int
    form: str
    lang: str


Slot = tuple[Suspect, ConfusionSet]


class Message:
    """Working state, by piece index. `record` is what outlives it: primitives, by character span."""

    __slots__ = ("beliefs", "forms", "lang", "langs", "pieces", "record", "slots", "starts", "suspects", "text")

    lang: str
    langs: list[str] | None
    """One per piece, or None if all have `lang`. A piece that is no word has the language of the word before."""
    suspects: list[Suspect]
    slots: list[Slot]
    beliefs: list[Sequence[float]]
    """For each slot, the probability of each option: the generator's, until the selector has read the context."""

    def __init__(self, text: str, pieces: list[Piece] | None = None) -> None:
        self.text = text
        self.pieces = scan(text) if pieces is None else pieces
        self.forms: list[str] = list(map(_FORM, self.pieces))
        self.starts = list(accumulate(map(_WIDTH, self.pieces), initial=len(text) - len(text.lstrip())))
        self.record: dict[str, Any] = {"version": RECORD_VERSION, "length": len(text)}

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.starts[first], self.starts[last] + len(self.pieces[last].text)

    def lang_of(self, index: int) -> str:
        return self.langs[index] if self.langs else self.lang

    def fill_slots(self, lookup: Callable[[Suspect], ConfusionSet | None]) -> None:
        self.slots = [(suspect, found) for suspect in self.suspects if (found := lookup(suspect))]
        self.believe([found.priors for _, found in self.slots])

    def believe(self, beliefs: list[Sequence[float]]) -> None:
        self.beliefs = beliefs
        self.record["candidates"] = [
            (*self.span(suspect.first, suspect.last), found.options, belief)
            for (suspect, found), belief in zip(self.slots, beliefs, strict=True)
        ]
