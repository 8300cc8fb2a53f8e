"""Screens: each names the words of a message that may be ill-formed. A config lists them by their registered names."""

from collections.abc import Callable
from typing import Protocol

from ..lookups.store import Store
from ..message import Message, Suspect

Flagged = tuple[list[Suspect], list[int]]
"""The suspects, and the indexes of the words that are out of vocabulary."""
Flag = Callable[[Message, str], Flagged]
"""Looks at the words of a message that are in the given language."""


class Screen(Protocol):
    """Holds settings only; `open` loads what it needs and returns the function that flags."""

    def open(self, store: Store) -> Flag: ...
