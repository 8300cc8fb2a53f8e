"""Labelled messages, as training uses them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..message import Message
from ..scanning.patterns import APOSTROPHES
from ..scanning.scanner import fold

UNSURE = "?"


class Post(NamedTuple):
    text: str
    labels: dict[tuple[int, int], str]
    """The right reading of the pieces from first to last, or UNSURE. Every other piece is right as typed."""
    weight: float = 1.0
    invented: bool = False
    """Whether a program made its noise. The ranker learns from it, but its pairs are not remembered."""
    cased: Mapping[tuple[int, int], str] = MappingProxyType({})
    """As `labels`, with capitals."""
    joins: Sequence[tuple[int, int]] = ()
    """The first and last of the pieces that a `JoinScreen` would ask about."""
    standard: str = ""
    """The whole text as it should be written, where that is needed."""

    def reading(self, first: int, last: int, form: str) -> str:
        if first != last and UNSURE in (self.labels.get((first, first)), self.labels.get((last, last))):
            return UNSURE
        if first == last and any(start <= first <= end and start != end for start, end in self.labels):
            return UNSURE  # Part of a merge.
        return self.labels.get((first, last), form)


def _changed_pieces(message: Message, inside: list[int], wanted: str) -> tuple[list[int], str]:
    """A token that the scanner cuts up, without the pieces at either end that stay or only mark an elision."""
    texts = message.texts
    while len(inside) > 1:
        head, tail = texts[inside[0]], texts[inside[-1]]
        if message.is_glued(inside[-2]) and wanted.endswith(tail) and wanted != tail:
            inside, wanted = inside[:-1], wanted.removesuffix(tail)
        elif message.is_glued(inside[0]) and wanted.startswith(head) and wanted != head:
            inside, wanted = inside[1:], wanted.removeprefix(head)
        elif message.is_glued(inside[-2]) and tail in APOSTROPHES:
            inside = inside[:-1]
        elif message.is_glued(inside[0]) and head in APOSTROPHES:
            inside = inside[1:]
        else:
            break
    return inside, wanted


def post_from_tokens(tokens: Sequence[tuple[str, str]], closely: bool = False) -> Post:
    """From (raw, normalized) pairs, where an empty normalization merges into the token before.

    `closely` also labels tokens of several pieces (piu', sofor-egitimi), and merges of more than two.
    """
    message = Message(" ".join(raw for raw, _ in tokens))
    spans: list[tuple[int, int, str]] = []
    start = 0
    for raw, wanted in tokens:
        end = start + len(raw)
        if not wanted and spans:
            spans[-1] = (spans[-1][0], end, spans[-1][2])
        else:
            spans.append((start, end, wanted))
        start = end + 1
    labels: dict[tuple[int, int], str] = {}
    cased: dict[tuple[int, int], str] = {}
    for start, end, wanted in spans:
        if wanted != (typed := message.text[start:end]):
            inside = list(range(bisect_left(message.starts, start), bisect_left(message.starts, end)))
            if closely and wanted != UNSURE:
                inside, wanted = _changed_pieces(message, inside, wanted)
                typed = message.text[slice(*message.span(inside[0], inside[-1]))]
            is_whole = len(inside) == typed.count(" ") + 1 and (closely or len(inside) <= 2)
            if closely and (wanted != " ".join(wanted.split()) or not wanted):
                is_whole = False
            own = {(inside[0], inside[-1]): wanted} if is_whole else {(i, i): UNSURE for i in inside}
            cased |= own
            if fold(wanted) != fold(typed):
                labels |= {pieces: fold(reading) for pieces, reading in own.items()}
    standard = " ".join(message.text[start:end] if wanted == UNSURE else wanted for start, end, wanted in spans)
    return Post(message.text, labels, cased=cased, standard=standard)


def count_pairs(posts: Iterable[Post], phrases: frozenset[str] = frozenset()) -> dict[str, Counter[str]]:
    """How often each word, and each of the two-word `phrases`, had each reading."""
    pairs: dict[str, Counter[str]] = defaultdict(Counter)
    for post in posts:
        forms = Message(post.text).forms
        for first, last in post.joins:
            typed = " ".join(forms[first : last + 1])
            if typed not in phrases and (wanted := post.reading(first, last, typed)) != UNSURE:
                pairs[typed][wanted] += post.weight  # type: ignore[assignment]
        for first, form in enumerate(forms):
            for last, typed in ((first, form), (first + 1, " ".join(forms[first : first + 2]))):
                wanted = post.reading(first, last, typed)
                if (first == last or (typed != form and typed in phrases)) and wanted != UNSURE and form[0] != "<":
                    pairs[typed][wanted] += post.weight  # type: ignore[assignment]
    return pairs
