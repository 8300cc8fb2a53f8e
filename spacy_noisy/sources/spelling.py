"""Reductions of a spelling that several sources and the ranker's features share."""

import re
from operator import itemgetter

from ..letters import bare

_RUN = re.compile(r"(.)(?=\1)")
_LONG_RUN = re.compile(r"(.)\1{2,}")
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


def squeeze(form: str) -> str:
    """Every run of a letter cut to one."""
    return _RUN.sub("", form)


def squeeze_end(form: str) -> str:
    return form.rstrip(form[-1]) + form[-1]


def skeleton(form: str) -> str:
    """What is left without diacritics, apostrophes and repeated letters."""
    return _RUN.sub("", bare(form).replace("'", ""))


def unstretch(form: str) -> str:
    """Runs of three or more cut to one; doubles stay."""
    return _LONG_RUN.sub(itemgetter(1), form)


def is_spelled(form: str) -> bool:
    """Whether the form is one word of letters, which is what a search by spelling can work on."""
    return form.isalpha() or _LETTERS.fullmatch(form) is not None
