"""Romanized words to their own script and back, and vectors that match the two. Nothing here imports spaCy."""

from .embedding import embed
from .languages import languages, model_files
from .suffixes import Suffixes
from .texts import romanize, transliterate
from .transliterator import ISOLATED_WORDS, RUNNING_TEXT, Transliterator

__all__ = [
    "ISOLATED_WORDS",
    "RUNNING_TEXT",
    "Suffixes",
    "Transliterator",
    "embed",
    "languages",
    "model_files",
    "romanize",
    "transliterate",
]
