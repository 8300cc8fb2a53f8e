"""Labelled messages, as training uses them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..message import Message
from ..scanning.scanner import fold

UNSURE = "?"


class Post(NamedTuple):
    text: str
    labels: dict[tuple[int, int], str]
    """The right reading of the pieces from first to last, or UNSURE. Every other piece is right as typed."""
    weight: float = 1.0

    def reading(self, first: int, last: int, form: str) -> str:
        if first != last and UNSURE in (self.labels.get((first, first)), self.labels.get((last, last))):
            return UNSURE
        if first == last and ((first, first + 1) in self.labels or (first - 1, first) in self.labels):
            return UNSURE  # Half of a merge.
        return self.labels.get((first, last), form)


def post_from_tokens(tokens: Sequence[tuple[str, str]]) -> Post:
    """From (raw, normalized) pairs, where an empty normalization merges into the token before."""
    message = Message(" ".join(raw for raw, _ in tokens))
    spans: list[tuple[int, int, str]] = []
    start = 0
    for raw, wanted in tokens:
        end = start + len(raw)
        if not wanted and spans:
            spans[-1] = (spans[-1][0], end, spans[-1][2])
        else:
            spans.append((start, end, fold(wanted)))
        start = end + 1
    labels = {}
    for start, end, wanted in spans:
        if wanted != fold(message.text[start:end]):
            inside = [i for i, at in enumerate(message.starts[:-1]) if start <= at < end]
            if len(inside) == message.text.count(" ", start, end) + 1 <= 2:
                labels[inside[0], inside[-1]] = wanted
            else:
                labels |= {(i, i): UNSURE for i in inside}
    return Post(message.text, labels)


def count_pairs(posts: Iterable[Post], phrases: frozenset[str] = frozenset()) -> dict[str, Counter[str]]:
    """How often each word, and each of the two-word `phrases`, had each reading."""
    pairs: dict[str, Counter[str]] = defaultdict(Counter)
    for post in posts:
        forms = Message(post.text).forms
        for first, form in enumerate(forms):
            for last, typed in ((first, form), (first + 1, " ".join(forms[first : first + 2]))):
                wanted = post.reading(first, last, typed)
                if (first == last or (typed != form and typed in phrases)) and wanted != UNSURE and form[0] != "<":
                    pairs[typed][wanted] += post.weight  # type: ignore[assignment]
    return pairs
