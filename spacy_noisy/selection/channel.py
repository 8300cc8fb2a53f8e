"""The noisy channel: how unlikely each edit is that turns a word into what someone typed."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import cast

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..lookups.archive import Arrays, pack_strings, unpack_strings


def edit_names(word: str, form: str) -> list[str]:
    """Each edit as place + letter meant + letter typed, with _ for none.

    The place is ^ at the start, $ at the end, = where a letter is doubled or undoubled, else a full stop.
    """
    names = []
    for tag, meant, typed in cast(list[tuple[str, int, int]], Levenshtein.editops(word, form).as_list()):
        if tag == "replace":
            letters, text, at = word[meant] + form[typed], word, meant
        elif tag == "delete":
            letters, text, at = word[meant] + "_", word, meant
        else:
            letters, text, at = "_" + form[typed], form, typed
        if tag != "replace" and text[at] in text[at - 1 : at] + text[at + 1 : at + 2]:
            names.append("=" + letters)
        else:
            names.append(("$" if at == len(text) - 1 else "." if at else "^") + letters)
    return names


class Channel:
    def __init__(self, arrays: Arrays) -> None:
        self.costs = dict(zip(unpack_strings(arrays["edits"]), arrays["costs"].tolist(), strict=True))
        self.unseen = max(self.costs.values(), default=0.0) + 1

    def edit_costs(self, word: str, form: str) -> list[float]:
        return [self.costs.get(name, self.unseen) for name in edit_names(word, form)]


def learn_channel(pairs: Iterable[tuple[str, str]]) -> Arrays:
    """From distinct (word, form) pairs. A cost is minus the log of an edit's count over the count of its letter."""
    edits: Counter[str] = Counter()
    letters: Counter[str] = Counter()
    for word, form in pairs:
        edits.update(edit_names(word, form))
        letters.update(word + "_" * len(word))
    names = sorted(edits)
    costs = [-math.log(edits[name] / (letters[name[1]] + 50)) for name in names]
    return {"edits": pack_strings(names), "costs": np.array(costs, dtype=np.float32)}
