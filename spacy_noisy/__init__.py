"""spaCy for text as people type it."""

from .components.attributes import register_attributes
from .components.clean_doc import normalized_doc
from .loading import load
from .lookups.archive import ModelError
from .message import Edit
from .transliteration import embed, romanize, transliterate

__all__ = ["Edit", "ModelError", "embed", "load", "normalized_doc", "romanize", "transliterate"]

register_attributes()
