"""spaCy for text as people type it."""

from .components.attributes import register_attributes
from .components.clean_doc import normalized_doc
from .loading import load
from .lookups.archive import ModelError
from .message import Edit
from .morphology import inflect
from .streaming import Result, normalize_stream
from .transliteration import embed, romanize, transliterate
from .views import render

__all__ = [
    "Edit",
    "ModelError",
    "Result",
    "embed",
    "inflect",
    "load",
    "normalize_stream",
    "normalized_doc",
    "render",
    "romanize",
    "transliterate",
]

register_attributes()
