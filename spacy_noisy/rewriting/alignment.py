"""How edits, which are by character offset, show on any stretch of the raw or the clean text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from rapidfuzz.distance import Levenshtein, Prefix

from ..scanning.patterns import PROCLITICS
from ..tagging.letters import has_arabic

_START, _END = itemgetter(0), itemgetter(1)
# The letters alone do not say on which side of a cut the stem is: وب|خد is وآخذ, and وش|كو is وجهكم.
_PROCLITICS = re.compile(f"[وف]?[هح]|{PROCLITICS}")
FALSE_FRIENDS = "false_friends"
"""The name, in a config, of the source whose edits are false friends."""


def overlapping[Spanned: Sequence[Any]](spans: Sequence[Spanned], start: int, end: int) -> Sequence[Spanned]:
    """Of `spans`, which begin with their start and end and are in order of both, those that meet this stretch."""
    return spans[bisect_right(spans, start, key=_END) : bisect_left(spans, end, key=_START)]


def apply_edits(text: str, edits: Sequence[Sequence[Any]]) -> str:
    parts: list[str] = []
    at = 0
    for start, end, _, replacement, *_ in edits:
        parts += text[at:start], replacement
        at = end
    return "".join(parts) + text[at:]


def _cut(original: str, replacement: str, at: int) -> int:
    """Where a cut in the original falls in the replacement. All of a merge goes to its first word."""
    if at <= 0:
        return 0
    if at >= len(original):
        return len(replacement)
    if any(map(str.isspace, original[: at + 1])):
        words = replacement.split(" ")
        word_for_word = len(words) == len(original.split())
        return len(" ".join(words[: len(original[:at].split())])) if word_for_word else len(replacement)
    if not original[:at].isalnum() and at == 1:  # A mark that the edit drops: the # of a tag, the ' of 'em.
        return 0 if replacement[:1].isalpha() else len(replacement)
    if "/" in original or not any(map(str.isalnum, original[at:])):
        return len(replacement)
    tail = original[at:].lower()
    if replacement.lower().endswith(tail) and len(tail) < len(replacement):
        place = len(replacement) - len(tail)
    elif replacement.count(" ") == 1 and not has_arabic(original):
        return replacement.index(" ")
    else:
        blocks = Levenshtein.opcodes(original.lower(), replacement.lower())
        block = next(block for block in blocks if block.src_end > at)
        place = min(block.dest_start + at - block.src_start, block.dest_end)
    return place - (replacement[place - 1 : place] in ("'", "’"))


def _cut_at_clitic(original: str, replacement: str, at: int) -> int:
    """As `_cut`, where one word replaces another: a clitic keeps its letters or none, and the stem gets the rest."""
    if not 0 < at < len(original):
        return len(replacement) if at > 0 else 0
    if _PROCLITICS.fullmatch(original, 0, at):
        return Prefix.similarity(original[:at], replacement)
    return len(replacement.removesuffix(original[at:]) or replacement)


def view(text: str, start: int, edits: Sequence[Sequence[Any]]) -> str:
    """What the edits make of the token `text`, which begins at `start`. A split word shares out its replacement."""
    end = start + len(text)
    own = []
    for begin, stop, original, replacement, *rest in edits:
        if start > begin or end < stop:
            cut = _cut_at_clitic if FALSE_FRIENDS in rest else _cut
            replacement = replacement[
                cut(original, replacement, start - begin) : cut(original, replacement, end - begin)
            ]
        own.append((max(begin - start, 0), min(stop, end) - start, original, replacement))
    return apply_edits(text, own).strip(" ")


def shifts(edits: Sequence[Sequence[Any]]) -> list[tuple[int, int, int, int]]:
    """The (clean start, clean end, raw start, raw end) of each edit."""
    found, grown = [], 0
    for start, end, _, replacement, *_ in edits:
        found.append((start + grown, start + grown + len(replacement), start, end))
        grown += len(replacement) - (end - start)
    return found


def raw_span(edits: Sequence[Sequence[int]], start: int, end: int) -> tuple[int, int]:
    """Where a stretch of clean text came from, given `shifts`. Part of a replacement maps to its whole original."""

    def source(at: int) -> tuple[int, int]:
        """The raw stretch behind the clean character at `at`."""
        if not (before := bisect_right(edits, at, key=_START)):
            return at, at + 1
        _, clean_end, raw_start, raw_end = edits[before - 1]
        if at < clean_end:
            return raw_start, raw_end
        return at + raw_end - clean_end, at + raw_end - clean_end + 1

    return source(start)[0], source(end - 1)[1] if end > start else source(start)[0]
