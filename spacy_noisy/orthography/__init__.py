"""Spelling conventions for the Arabic dialects, as data over the morphology."""

from .convention import Convention, Register, Spelling
from .speller import ARABIC, Speller, open_speller

__all__ = ["ARABIC", "Convention", "Register", "Speller", "Spelling", "open_speller"]
