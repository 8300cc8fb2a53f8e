"""The one record per text that the stages hand on."""

from collections.abc import Callable, Sequence
from itertools import accumulate, compress
from typing import TYPE_CHECKING, Any, NamedTuple

from .scanning.scanner import SENTENCE_END, scan

if TYPE_CHECKING:
    from .tagging.tagger import Tagged

RECORD_VERSION = 1
_IS_WORD = {"word": True}.get
_OPENERS = frozenset([SENTENCE_END, "<colon>", "<mention>", "<emoji>", "<emoticon>"])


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

    __slots__ = (
        "beliefs",
        "forms",
        "gaps",
        "kinds",
        "lang",
        "langs",
        "record",
        "slots",
        "starts",
        "suspects",
        "tagged",
        "text",
        "texts",
    )

    texts: tuple[str, ...]
    kinds: tuple[str, ...]
    forms: tuple[str, ...]
    gaps: tuple[str, ...]
    lang: str
    langs: list[str] | None
    """One per piece, or None if all have `lang`. A piece that is no word has the language of the word before."""
    tagged: Tagged | None
    """The Arabic tagger's results, or None if the message is not Arabic. Unset until the tagger has had its turn."""
    suspects: list[Suspect]
    slots: list[Slot]
    beliefs: list[Sequence[float]]
    """For each slot, the probability of each option: the generator's, until the selector has read the context."""

    def __init__(self, text: str) -> None:
        self.text, flat = text, scan(text)
        self.texts, self.kinds, self.forms, self.gaps = flat[0::5], flat[1::5], flat[2::5], flat[3::5]
        self.starts = tuple(accumulate(flat[4::5], initial=len(text) - len(text.lstrip())))
        self.record: dict[str, Any] = {"version": RECORD_VERSION, "length": len(text)}

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.starts[first], self.starts[last] + len(self.texts[last])

    def words(self) -> list[str]:
        return list(compress(self.texts, map(_IS_WORD, self.kinds)))

    def is_glued(self, index: int) -> bool:
        """Whether the piece runs into the next with no space."""
        return 0 <= index < len(self.texts) - 1 and not self.gaps[index]

    def opens_sentence(self, index: int) -> bool:
        return index == 0 or self.forms[index - 1] in _OPENERS

    def lang_of(self, index: int) -> str:
        return self.langs[index] if self.langs else self.lang

    def fill_slots(self, lookup: Callable[[Suspect], ConfusionSet | None]) -> None:
        self.slots = [(suspect, found) for suspect in self.suspects if (found := lookup(suspect))]
        self.beliefs = [found.priors for _, found in self.slots]

    def record_beliefs(self) -> None:
        starts, texts = self.starts, self.texts
        self.record["candidates"] = tuple(
            [
                (starts[first], starts[last] + len(texts[last]), found.options, belief)
                for ((first, last, _, _), found), belief in zip(self.slots, self.beliefs, strict=True)
            ]
        )
