"""The script and language of each word and message."""

from .detector import Detector
from .scripts import script_of

__all__ = ["Detector", "script_of"]
