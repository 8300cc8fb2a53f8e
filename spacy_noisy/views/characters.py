"""Which way text runs, and how to show the characters that would act on a screen instead of appearing on it."""

import re
from collections.abc import Sequence
from unicodedata import bidirectional

# Controls, line separators, surrogates, and the embeddings, overrides and isolates of the bidirectional algorithm.
_ACTIVE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str, harmless: str = "") -> str:
    """With Python's escapes, such as \\x1b. Joiners stay: Indic words and emoji are spelled with them."""
    return _ACTIVE.sub(lambda found: found[0] if found[0] in harmless else ascii(found[0])[1:-1], text)


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(bidirectional(character) in ("R", "AL") for character in text)


def is_right_to_left(words: Sequence[str]) -> bool:
    """Whether half of the words or more are. A tie goes to them, since they quote Latin words more than the reverse."""
    return bool(words) and 2 * sum(map(has_right_to_left, words)) >= len(words)
