"""The ranker's features that depend on the message around a suspect."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..lookups.archive import Array
from ..message import ConfusionSet, Message
from ..scanning.scanner import NUMBER, SENTENCE_END
from .ngrams import EDGE, UNKNOWN, NGrams

# With less doubt than this about a word, and as little noise around it, its context is not read.
NEGLIGIBLE = 0.06
_OPENERS = (SENTENCE_END, "<colon>", "<mention>")


class Encoded(NamedTuple):
    """A confusion set as numbers: per option, the ids of its first and last word, then its features."""

    rows: Array
    ends: list[tuple[int, int]]


def encode(found: ConfusionSet, ngrams: NGrams) -> Encoded:
    form, known = found.options[0], ngrams.ids
    shared = (math.log(found.priors[0] + 1e-4), min(len(form), 10), len(form) == 1, form.isdigit(), *found.traits)
    ends, rows = [], []
    for number, (option, prior) in enumerate(zip(found.options, found.priors, strict=True)):
        words = option.split(" ")
        ends.append((known.get(words[0], UNKNOWN), known.get(words[-1], UNKNOWN)))
        is_apostrophe = number and form == option.replace("'", "")
        rows.append((*ends[-1], number == 0, math.log(prior + 1e-4), prior, len(words) > 1, is_apostrophe, *shared))
    return Encoded(np.array(rows, dtype=np.float64), ends)


def doubts_of(message: Message) -> list[float]:
    return [1 - found.priors[0] for _, found in message.slots]


def worth_reading(message: Message) -> list[int]:
    """The slots that context could turn."""
    return list(range(len(message.slots))) if sum(doubts_of(message)) >= NEGLIGIBLE else []


def _capitals(text: str) -> int:
    """0 for lower case or no case, 1 for a capital first, 2 for all capitals, 3 for any other mix."""
    if text.islower() or text == text.lower():
        return 0
    if text[0].isupper() and text[1:] == text[1:].lower():
        return 1
    return 2 if text.isupper() else 3


def describe_slots(
    message: Message, encoded: Sequence[Encoded], wanted: Sequence[int], ngrams: NGrams
) -> list[tuple[float, ...]]:
    """For each wanted slot: the ids of the two words on either side, as now believed, then its features."""
    forms, pieces, text = message.forms, message.pieces, message.text
    known = ngrams.ids.get
    # Padded with two edges. A word read as a phrase shows its first word to the left and its last to the right.
    from_left = [EDGE, EDGE, *[known(form, UNKNOWN) for form in forms], EDGE, EDGE]
    from_right = from_left.copy()
    for (suspect, _), belief, coded in zip(message.slots, message.beliefs, encoded, strict=True):
        if belief[0] < 0.5 and suspect.first == suspect.last:
            from_left[suspect.first + 2], from_right[suspect.first + 2] = coded.ends[belief.index(max(belief))]
    doubts = doubts_of(message)
    noise, size = sum(doubts), len(forms)
    style = (
        math.log(min(size, 60)),
        text.islower(),
        text.isupper(),
        "'" in text or "’" in text,
        "<mention>" in forms or "<hashtag>" in forms or "<url>" in forms,
        "<code>" in forms,
    )
    unknown, capitalized = from_left.count(UNKNOWN), sum([piece.text[0].isupper() for piece in pieces]) / size
    rows: list[tuple[float, ...]] = []
    for slot in wanted:
        first, last = message.slots[slot][0][:2]
        before = pieces[first - 1] if first else None
        after = pieces[last + 1] if last + 1 < size else None
        own = _capitals(pieces[first].text)
        left, right = _capitals(before.text) if before else 0, _capitals(after.text) if after else 0
        opens = before is None or before.form in _OPENERS
        rows.append(
            (
                *from_right[first : first + 2],
                *from_left[last + 3 : last + 5],
                *style,
                capitalized,
                min(noise - doubts[slot], 4.0),
                (noise - doubts[slot]) / size,
                (unknown - (from_left[first + 2] == UNKNOWN)) / size,
                own == 1 and opens,
                own == 1 and not opens,
                own == 2,
                own == 3,
                left == 1,
                left == 2,
                right == 1,
                right == 2,
                opens,
                after is None or after.form == SENTENCE_END,
                before is not None and before.width == len(before.text) and not opens and before.form != "<comma>",
                after is not None and pieces[last].width == len(pieces[last].text) and after.form == "<punct>",
                before is not None and before.kind == "number",
                after is not None and (after.form == NUMBER or after.form.isdigit()),
                after is not None and after.kind == "mention",
                from_right[first + 1] == UNKNOWN,
                from_left[last + 3] == UNKNOWN,
            )
        )
    return rows


def context_rows(slots: Sequence[tuple[float, ...]], encoded: Sequence[Encoded], ngrams: NGrams) -> tuple[Array, Array]:
    """One row for each option of each slot, and the number of options in each slot."""
    sizes = np.array([len(coded.ends) for coded in encoded])
    around = np.array(slots, dtype=np.float64).repeat(sizes, axis=0)
    options = np.concatenate([coded.rows for coded in encoded])
    evidence = ngrams.evidence(np.concatenate([around[:, :2], options[:, :2], around[:, 2:4]], axis=1).astype(np.int64))
    as_typed = evidence[(sizes.cumsum() - sizes).repeat(sizes)]
    return np.concatenate([options[:, 2:], around[:, 4:], evidence, evidence - as_typed], axis=1), sizes
