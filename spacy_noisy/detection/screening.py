"""Cheap tests that clear the messages which are plainly in the expected language."""

import re
from collections.abc import Mapping, Sequence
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


class Alphabets:
    """Each language's letters, which tell it from others of its script: Persian and Urdu need more than Arabic's."""

    def __init__(self, letters: Mapping[str, str]) -> None:
        self._patterns = [(language, re.compile(rf"[{re.escape(own)}\d\W]+")) for language, own in letters.items()]

    def language(self, words: Sequence[str]) -> str | None:
        """The first whose alphabet spells all the words."""
        text = "".join(words)
        for language, pattern in self._patterns:
            if pattern.fullmatch(text):
                return language
        return None
