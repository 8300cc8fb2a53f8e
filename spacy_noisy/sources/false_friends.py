"""The standard equivalents of a dialect's false friends."""

from dataclasses import dataclass

from ..false_friends.transfer import Tables, Transfer
from . import Propose, Resources, Source


@dataclass
class FalseFriends(Tables, Source):
    """وزي → ومثل, الحاجات → الأشياء, بيسيبها → يتركها.

    `trust` scales the table's shares by UPOS, for the classes that a translator often words in some other way.
    """

    trust: dict[str, float] | None = None

    def open(self, resources: Resources) -> Propose:
        for pos, factor in (self.trust or {}).items():
            if not (type(factor) in (int, float) and 0 <= factor <= 1):
                raise ValueError(f"The trust in {pos} must be a number from 0 to 1, not {factor!r}")
        transfer = Transfer(resources.store, self)
        return lambda forms: [transfer.equivalents(form, self.trust) for form in forms]
