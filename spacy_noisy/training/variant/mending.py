"""Mends labelled posts that kept only one word of each split and merge, and so would teach a model to lose words."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import Levenshtein

from ...evaluation import TokenPairs
from ...sources.spelling import skeleton
from ..posts import UNSURE

COMMON_WORD = 3.5
"""The Zipf frequency from which a listed form passes for the lost half of a split."""
ATTESTED = 3
"""A label that is given so often is no accident, however unlike its word."""
UNRELATED = 0.66


def mend_splits(posts: Sequence[TokenPairs], frequencies: Mapping[str, float]) -> list[TokenPairs]:
    """nemogu → ne becomes nemogu → ne mogu. Where the lost words cannot be told, the label becomes UNSURE."""
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    for raw, wanted in (pair for post in posts for pair in post):
        readings[raw][wanted] += 1

    def word(form: str) -> str | None:
        if form in readings:
            return readings[form].most_common(1)[0][0]
        return form if frequencies.get(form, 0.0) >= COMMON_WORD else None

    def mended(raw: str, wanted: str) -> str:
        typed, meant = skeleton(raw.lower()), skeleton(wanted.lower())
        if typed == meant or " " in wanted or not wanted:
            return wanted
        cuts = range(1, len(raw) - 1) if len(typed) - len(meant) > 1 else ()
        for cut in sorted(cuts, key=lambda cut: abs(cut - len(wanted))):
            head, tail = raw[:cut], raw[cut:]
            is_head = skeleton(head) == meant or wanted in readings.get(head, ())
            if is_head and (rest := word(tail)) and rest != wanted:
                return f"{wanted} {rest}"
        is_stub = len(typed) - len(meant) > 1 and (typed.startswith(meant) or 2 * len(meant) <= len(typed))
        is_stray = typed[:1] != meant[:1] and Levenshtein.normalized_distance(typed, meant) > UNRELATED
        return UNSURE if is_stub or (is_stray and readings[raw][wanted] < ATTESTED) else wanted

    return [[(raw, mended(raw, wanted)) for raw, wanted in post] for post in posts]
