"""The second pass's features for a writer's habits: who drops one diacritic or ending drops others too."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from ..letters import bare
from ..lookups.archive import Array
from ..message import Message
from ..scanning.patterns import APOSTROPHES
from ..sources.spelling import skeleton

_MARKS, _STRETCHING = "<marks>", "<stretching>"


@lru_cache(maxsize=50_000)
def habit(form: str, option: str) -> str:
    """A name for the kind of change."""
    typed, meant = bare(form), bare(option)
    if typed == meant:
        return _MARKS
    if len(typed) > len(meant) and skeleton(typed) == skeleton(meant):
        return _STRETCHING
    head = Prefix.similarity(typed, meant)
    tail = Postfix.similarity(typed[head:], meant[head:])
    return f"{typed[head : len(typed) - tail]}>{meant[head : len(meant) - tail]}"


def _is_abbreviated(message: Message, last: int) -> bool:
    """Whether a full stop follows that ends no sentence."""
    following = message.texts[last + 1 : last + 3]
    return message.is_glued(last) and len(following) == 2 and following[0] == "." and not following[1][0].isupper()


def habit_rows(jobs: Sequence[tuple[Message, list[int]]]) -> Array:
    """One row for each option of each wanted slot."""
    rows: list[tuple[float, ...]] = []
    for message, wanted in jobs:
        habits = [[habit(found.options[0], word) for word in found.options[1:]] for _, found in message.slots]
        shown: dict[str, float] = defaultdict(float)
        for names, (_, found) in zip(habits, message.slots, strict=True):
            for name, prior in zip(names, found.priors[1:], strict=True):
                shown[name] += prior
        marked = sum([bare(form) != form for form in message.forms])
        for slot in wanted:
            (first, last, form, _), found = message.slots[slot]
            start, end = message.span(first, last)
            own = bare(form) != form
            before, after = message.text[start - 1 : start] or " ", message.text[end : end + 1] or " "
            glued = (before in APOSTROPHES, after in APOSTROPHES, "-" in before + after, _is_abbreviated(message, last))
            shared = (own, marked > own, min(marked - own, 4), *glued)
            changes = list(zip(found.options[1:], habits[slot], found.priors[1:], strict=True))
            unmarked = min(shown[_MARKS] - sum([prior for _, name, prior in changes if name == _MARKS]), 2.0)
            rows.append((*shared, unmarked, *[0] * 7))
            for word, name, prior in changes:
                adds, alike = not own and bare(word) != word, min(shown[name] - prior, 2.0)
                kind = (name == _MARKS, name == _STRETCHING, adds, adds and marked > 0, adds * unmarked)
                rows.append((*shared, unmarked, *kind, alike, alike > 0.3))
    return np.array(rows, dtype=np.float64)
