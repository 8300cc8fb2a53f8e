"""What was decided about one message, as plain data that outlives its Doc."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..components.records import message_of, record_of
from ..message import Message
from ..rewriting.alignment import overlapping
from ..scanning.scanner import fold
from .characters import has_right_to_left, is_right_to_left

_ISLANDS = ("url", "email", "mention", "hashtag", "code")

Candidates = tuple[tuple[str, float], ...]


class Decision(NamedTuple):
    start: int
    end: int
    original: str
    replacement: str | None
    """None for a word that had candidates and stayed as typed."""
    confidence: float
    source: str
    candidates: Candidates


class Run(NamedTuple):
    """Words of one language, and whatever stands between them."""

    start: int
    end: int
    lang: str


class Line(NamedTuple):
    text: str
    right_to_left: bool
    islands: tuple[tuple[int, int], ...]
    """Pieces with a direction of their own. Left to its neighbours, @sara would show as sara@."""


class Explanation(NamedTuple):
    typed: Line
    normalized: Line
    lang: str
    runs: tuple[Run, ...]
    decisions: tuple[Decision, ...]

    def is_mixed(self) -> bool:
        return any(run.lang != self.lang for run in self.runs)


def _line(text: str) -> Line:
    if not has_right_to_left(text):
        return Line(text, False, ())
    message = Message(text)
    islands = tuple(message.span(i, i) for i, kind in enumerate(message.kinds) if kind in _ISLANDS)
    # A browser would go by the first letter, which is Latin in a message that opens with a mention.
    return Line(text, is_right_to_left(message.words()), islands)


def _runs(message: Message, record: Mapping[str, Any]) -> Iterator[Run]:
    others: dict[int, str] = {start: lang for start, _, lang in record.get("langs", ())}
    words = (i for i, kind in enumerate(message.kinds) if kind == "word")
    for lang, run in groupby(words, key=lambda i: others.get(message.starts[i], str(record["lang"]))):
        indexes = list(run)
        yield Run(*message.span(indexes[0], indexes[-1]), lang)


def _ranked(text: str, start: int, end: int, options: tuple[str, ...], beliefs: tuple[float, ...]) -> Candidates:
    pairs = zip((fold(text[start:end]), *options[1:]), beliefs, strict=True)
    return tuple(sorted(pairs, key=itemgetter(1), reverse=True))


def _decisions(text: str, record: Mapping[str, Any]) -> Iterator[Decision]:
    slots, edits = record.get("candidates", ()), record.get("edits", ())
    for start, end, original, replacement, confidence, source in edits:
        # An edit may take in an apostrophe, and the words of a merge have sets of their own.
        near = overlapping(slots, start, end)
        slot = min(near, key=lambda slot: abs(slot[0] - start) + abs(slot[1] - end), default=None)
        yield Decision(start, end, original, replacement, confidence, source, _ranked(text, *slot) if slot else ())
    for start, end, options, beliefs in slots:
        if not overlapping(edits, start, end):
            confidence, source = (1.0, "keep") if overlapping(record.get("kept", ()), start, end) else (beliefs[0], "")
            candidates = _ranked(text, start, end, options, beliefs)
            yield Decision(start, end, text[start:end], None, confidence, source, candidates)


def explain(text: str, doc: Doc) -> Explanation:
    record = record_of(doc)
    if "lang" not in record:
        raise ValueError("This Doc has not been through a spacy-noisy pipeline. Call nlp(doc) first.")
    runs = tuple(_runs(message_of(doc), record))
    decisions = tuple(sorted(_decisions(text, record), key=itemgetter(0, 1)))
    return Explanation(_line(text), _line(record.get("normalized", text)), record["lang"], runs, decisions)
