"""The ranker's features that depend on the message around a suspect."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..lookups.archive import Array
from ..message import ConfusionSet, Message
from ..scanning.scanner import NUMBER, SENTENCE_END
from .ngrams import EDGE, UNKNOWN, NGrams


class Encoded(NamedTuple):
    """A confusion set as numbers: per option, the ids of its first and last word, then its features."""

    rows: Array
    ends: list[tuple[int, int]]


def best(belief: Sequence[float]) -> int:
    return belief.index(max(belief))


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


def capitals_of(text: str) -> int:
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
    forms, texts, text, known = message.forms, message.texts, message.text, ngrams.ids.get
    # A word read as a phrase shows its first word to the left and its last to the right.
    read = {
        suspect.first: coded.ends[best(belief)]
        for (suspect, _), belief, coded in zip(message.slots, message.beliefs, encoded, strict=True)
        if belief[0] < 0.5 and suspect.first == suspect.last
    }
    doubts = [1 - found.priors[0] for _, found in message.slots]
    noise, size = sum(doubts), len(forms)
    style = (
        math.log(min(size, 60)),
        text.islower(),
        text.isupper(),
        "'" in text or "’" in text,
        "<mention>" in forms or "<hashtag>" in forms or "<url>" in forms,
        "<code>" in forms,
    )
    unknown, capitalized = len(message.record["oov"]) / size, sum(map(str.istitle, texts)) / size
    rows: list[tuple[float, ...]] = []
    for slot in wanted:
        first, last = message.slots[slot][0][:2]
        before, after = forms[first - 1] if first else "", forms[last + 1] if last + 1 < size else ""
        near = [
            read[i][i < first] if i in read else known(forms[i], UNKNOWN) if 0 <= i < size else EDGE
            for i in (first - 2, first - 1, last + 1, last + 2)
        ]
        own, opens = capitals_of(texts[first]), message.opens_sentence(first)
        left, right = capitals_of(texts[first - 1]) if before else 0, capitals_of(texts[last + 1]) if after else 0
        rows.append(
            (
                *near,
                *style,
                capitalized,
                min(noise - doubts[slot], 4.0),
                (noise - doubts[slot]) / size,
                unknown,
                own == 1 and opens,
                own == 1 and not opens,
                own == 2,
                own == 3,
                left == 1,
                left == 2,
                right == 1,
                right == 2,
                opens,
                after in ("", SENTENCE_END),
                before == "<punct>" and message.is_glued(first - 1),
                after == "<punct>" and message.is_glued(last),
                before == NUMBER or before.isdigit(),
                after == NUMBER or after.isdigit(),
                after == "<mention>",
                near[1] == UNKNOWN,
                near[2] == UNKNOWN,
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
