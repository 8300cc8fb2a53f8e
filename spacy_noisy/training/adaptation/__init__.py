"""Adapts a pipeline to a user's raw messages: it learns their vocabulary and their contexts, and needs no labels."""

from collections.abc import Iterable

from spacy.language import Language

from ...streaming.results import Refusal
from .adapter import Adapter, Learned
from .jargon import LEAST_MESSAGES
from .usage import Usage

__all__ = ["LEAST_MESSAGES", "Adapter", "Learned", "Usage", "adapt"]


def adapt(
    nlp: Language, texts: Iterable[str], *, least: int = LEAST_MESSAGES, ignore: Iterable[str] = ()
) -> list[Learned]:
    """Change `nlp`, and return its new words. A word needs `least` different messages, and not to be in `ignore`."""
    if isinstance(texts, str) or isinstance(ignore, str):
        raise TypeError("The messages and `ignore` are each a list of strings, not one string.")
    adapter, usage = Adapter(nlp, least, ignore), Usage()
    for _, text in adapter.read(texts, lambda text: text):
        if isinstance(text, Refusal):
            raise ValueError(f"Cannot adapt: {text.reason}.")
        usage.add(text)
    return adapter.adapt(usage)
