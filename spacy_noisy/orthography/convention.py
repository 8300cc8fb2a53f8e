"""A convention's settings, and the spellings of frequent words, which are worked out at build time."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from difflib import SequenceMatcher
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np

from ..lookups.archive import Array, Arrays, pack_strings, unpack_strings
from ..lookups.store import Store
from ..morphology import MODEL

ATTESTED = "arabic/spelling/attested.npz"


class Register(IntEnum):
    """What a word as typed says of its message: edited MSA, or dialect and careless writing."""

    UNCLEAR = 0
    STANDARD = 1
    INFORMAL = 2


_REGISTERS = tuple(Register)


class Spelling(NamedTuple):
    options: dict[str, float]
    """Probabilities."""
    word: str
    """As typed, after clean-up."""
    known: bool
    register: Register = Register.UNCLEAR
    score: float | None = None
    """Of all readings together, if that is low enough for another word to be meant."""


@dataclass
class Convention:
    """`rules` and `words` are its tables. `caution` favours a word that is right as typed, in powers of ten.

    `frequent` saves time only. It is ignored unless it was built from these very settings and files.
    """

    variety: str
    rules: str
    words: str
    caution: float = 0.0
    frequent: str | None = None
    variants: str = "arabic/spelling/variants.tsv"
    attested: str = ATTESTED
    morphology: str = MODEL

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> Self:
        try:
            return cls(**settings)
        except TypeError as error:
            names = ", ".join(field.name for field in fields(cls))
            raise ValueError(f"A convention has the settings {names}: {error}") from None

    def digest(self, store: Store) -> str:
        digest = hashlib.sha256(f"{self.variety} {self.caution:.3f}".encode())
        for name in (self.rules, self.words, self.variants, self.attested, self.morphology):
            digest.update(store.read(name))
        return digest.hexdigest()


class Frequent:
    """Known words that need no clean-up, each with its register and, unless it is right, a line of options."""

    def __init__(self, arrays: Arrays) -> None:
        (self.digest,) = unpack_strings(arrays["digest"])
        words = unpack_strings(arrays["words"])
        self.rows = dict(zip(words, range(len(words)), strict=True))
        self.lines, self.registers = unpack_strings(arrays["lines"]), arrays["registers"].tobytes()
        self.line_numbers = arrays["line_numbers"].data

    def get(self, word: str) -> Spelling | None:
        if (row := self.rows.get(word)) is None:
            return None
        cells = self.lines[self.line_numbers[row]].split("\t")
        options = {}
        for at in range(0, len(cells), 5):
            head, start, end, tail, share = cells[at : at + 5]
            options[head + word[int(start) : len(word) - int(end)] + tail] = float(share)
        return Spelling(options, word, True, _REGISTERS[self.registers[row]])

    @staticmethod
    def arrays(digest: str, spellings: Mapping[str, Spelling]) -> dict[str, Array]:
        kept = {
            word: own for word, own in sorted(spellings.items()) if own.word == word and own.known and own.score is None
        }
        lines: dict[str, int] = {}
        numbers = [lines.setdefault(_line(word, own.options), len(lines)) for word, own in kept.items()]
        return {
            "digest": pack_strings([digest]),
            "words": pack_strings(kept),
            "lines": pack_strings(lines),
            "line_numbers": np.array(numbers, np.int32),
            "registers": np.array([own.register for own in kept.values()], np.uint8),
        }


def _line(word: str, options: Mapping[str, float]) -> str:
    """Each option as the letters around what it keeps of the word, so that words which change alike share a line."""
    cells: list[object] = []
    for text, share in options.items():
        start, place, size = SequenceMatcher(None, word, text).find_longest_match()
        cells += [text[:place], start, len(word) - start - size, text[place + size :], share]
    return "\t".join(map(str, cells))
