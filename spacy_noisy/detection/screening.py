"""A cheap test that clears the messages which are plainly in the expected language."""

from collections.abc import Sequence
from itertools import filterfalse

from ..lookups.archive import Arrays, unpack_strings
from .scripts import LATIN, letters_by_script

# A foreign stretch shorter than this, in a message that is mostly plain words, is not worth looking for.
SHORTEST_STRETCH = 3
# The commonest words are also held in capitals, so that most messages need no lowercasing.
CASED_WORDS = 8000


class Screen:
    """Holds the plain words of a language, commonest first: those that no other language has a better claim to."""

    def __init__(self, arrays: Arrays) -> None:
        (self.language,) = unpack_strings(arrays["language"])
        words = unpack_strings(arrays["words"])
        common = words[:CASED_WORDS]
        curled = [word.replace("'", "’") for word in common if "'" in word]
        common += curled
        self._is_plain = frozenset(
            [*words, *curled, *map(str.capitalize, common), *map(str.upper, common)]
        ).__contains__

    def clears(self, words: Sequence[str]) -> bool:
        rest = list(filterfalse(self._is_plain, words))
        letters = "".join(rest)
        if not letters.isascii() and letters_by_script(letters).keys() - {LATIN}:
            return False
        if len(rest) < SHORTEST_STRETCH and 2 * len(rest) < len(words):
            return True
        plain = bytes(map(self._is_plain, map(str.lower, words)))
        return 2 * plain.count(0) < len(words) and bytes(SHORTEST_STRETCH) not in plain
