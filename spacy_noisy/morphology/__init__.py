"""Arabic morphology: one set of tables that analyzes and generates MSA and the dialects."""

from functools import cache

from ..lookups.store import Store
from .analyzer import Analysis
from .generator import Form
from .model import Morphology
from .stems import Lexeme

__all__ = ["MODEL", "Analysis", "Form", "Lexeme", "Morphology", "inflect"]

MODEL = "arabic/morphology.npz"


@cache
def _shipped() -> Morphology:
    return Store().model(MODEL, Morphology)


def inflect(lemma: str, variant: str = "ary", *, clitics: bool = True) -> list[Form]:
    """The forms of an Arabic lemma with their features; an empty list if the lexicon lacks it.

    `variant` is `ary`, `arz`, `apc`, `afb` or `arb` (MSA). A verb's lemma is its third person masculine past.
    """
    return _shipped().generate(lemma.strip(), variant, clitics=clitics)
