"""Features are strings, which a model knows by number. Number 0 is for those that training never saw."""

from collections.abc import Callable, Iterable
from itertools import repeat

from ..lookups.archive import Array, unpack_strings

Ids = tuple[int, ...]
IdOf = Callable[[str, int], int]
"""A feature's number, or the default: `dict.get`."""


def numbered(packed: Array) -> dict[str, int]:
    """A plain dict of strings and numbers costs the garbage collector nothing, unlike a subclass with a default."""
    strings = unpack_strings(packed)
    return dict(zip(strings, range(1, len(strings) + 1), strict=True))


def ids_of(id_of: IdOf, features: Iterable[str]) -> Ids:
    return tuple(map(id_of, features, repeat(0)))
