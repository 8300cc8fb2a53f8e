"""The ranker's features that need no context: how a candidate relates to the form, and what each of them is."""

from collections.abc import Mapping, Sequence
from operator import ne
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA, LCSseq, Postfix, Prefix

from ..letters import bare
from ..lexicon import FREQUENCY, INFORMAL, Lexicon
from ..lookups.archive import Array
from ..sources.sounds import SOUND_CODES
from ..sources.spelling import skeleton, squeeze, unstretch
from .channel import Channel


class Options(NamedTuple):
    """A form and its candidates, the form first, each with its strength by the number of the source."""

    texts: list[str]
    strengths: list[Mapping[int, float]]
    sources: int


def longest_common_substring(first: str, second: str) -> int:
    longest = start = 0
    for end in range(1, len(first) + 1):
        if first[start:end] in second:
            longest = end - start
        else:
            start += 1
    return longest


def _sound(word: str) -> str:
    return SOUND_CODES[word][0]


def _compare(form: str, candidates: Sequence[str], lexicon: Lexicon, channel: Channel) -> list[tuple[float, ...]]:
    encode = skeleton if lexicon.by_letters else _sound
    plain, squeezed, code = unstretch(form), squeeze(form), encode(form)
    letters = sorted(form)
    rows: list[tuple[float, ...]] = []
    for word in candidates:
        costs = channel.edit_costs(word, plain) or [0.0]
        number = lexicon.index.get(word, lexicon.target_count)
        sound = lexicon.sounds[number] if number < len(lexicon.sounds) else encode(word)
        common = LCSseq.similarity(form, word)
        rows.append(
            (
                min(sum(costs), 30.0),
                max(costs),
                min(OSA.distance(plain, word), 5),
                min(OSA.distance(code, sound), 3),
                Prefix.similarity(form, word) / len(form),
                Postfix.similarity(form, word) / len(form),
                longest_common_substring(form, word) / len(form),
                common / len(form),
                common / len(word),
                min(len(word), 14),
                form[0] == word[0],
                form[-1] == word[-1],
                common == len(form),
                common == len(word),
                word.startswith(plain),
                form.startswith(word),
                squeezed == squeeze(word),
                form == word.replace("'", ""),
                form.replace(" ", "") == word.replace(" ", ""),
                letters == sorted(word),
                "'" in word,
                word.endswith("'s"),
                " " in word,
            )
        )
    return [(0,) * len(rows[0]), *rows]  # The form itself comes first.


def _describe(form: str, lexicon: Lexicon) -> tuple[float, ...]:
    parts = form.split(" ")
    return (
        min(len(form), 14),
        len(form) <= 2,
        len(form) == 3,
        unstretch(form) != form,
        form[-1] == form[-2:-1],
        any(map(str.isdigit, form)),
        "'" in form,
        len(parts) > 1,
        lexicon.is_known(form),
        # An inflection of something that people write is seldom a slip.
        lexicon.frequency(form[:-1]) * form.endswith("s"),
        min(map(lexicon.frequency, parts)) * (len(parts) > 1),
    )


def _letter_rows(groups: Sequence[Options], lexicon: Lexicon, typed: Array) -> Array:
    """How word-like each option is, and its diacritics. An inflected language has many words that no list holds."""
    texts = [text for group in groups for text in group.texts]
    plain = bare("\n".join(texts)).split("\n")
    counts = np.array(
        [
            (
                len(text),
                text.count(" ") + 1,
                sum(map(ne, text, own, strict=False)) if text != own else 0,
                own == plain[first],
            )
            for text, own, first in zip(texts, plain, typed.tolist(), strict=True)
        ]
    )
    lengths, words, marks, same = counts.T
    likeness = np.add.reduceat(lexicon.letters.log_probabilities(" ".join(texts).split(" ")), words.cumsum() - words)
    # Written as one, the words of a phrase show whether they agree, as in vowel harmony.
    joined, phrases = likeness.copy(), np.flatnonzero(words > 1)
    if len(phrases):
        joined[phrases] = lexicon.letters.log_probabilities([texts[n].replace(" ", "") for n in phrases.tolist()])
    per_letter, gain = likeness / (lengths + 1), (likeness - likeness[typed]).clip(-20, 20)
    added = (marks - marks[typed]).clip(-2, 2)
    return np.column_stack(
        [
            per_letter,
            per_letter[typed],
            gain,
            gain.clip(-3, 3),
            same,
            added,
            added < 0,
            same * gain,
            (joined - joined[typed]).clip(-10, 10),
        ]
    )


def similarity_rows(groups: Sequence[Options], lexicon: Lexicon, channel: Channel) -> Array:
    """One row for each option of each group, which must have a candidate."""
    compared, described, rarest = [], [], []
    sources = groups[0].sources
    strengths = np.zeros((sum(len(group.texts) for group in groups), 2 * sources))
    row = 0
    for texts, proposed, _ in groups:
        compared += _compare(texts[0], texts[1:], lexicon, channel)
        described.append(_describe(texts[0], lexicon))
        for text, by_source in zip(texts, proposed, strict=True):
            # A phrase is described by its rarest word.
            word = min(text.split(" "), key=lexicon.frequency) if " " in text and text != texts[0] else text
            rarest.append(lexicon.index.get(word, -1))
            for source, strength in by_source.items():
                strengths[row, source], strengths[row, sources + source] = 1.0, strength
            row += 1
    sizes = np.array([len(group.texts) for group in groups])
    starts = sizes.cumsum() - sizes
    typed = starts.repeat(sizes)
    is_typed = typed == np.arange(row)
    similarity, traits = np.array(compared, dtype=np.float64), lexicon.traits[rarest]
    # The noisy channel's own verdict, and how far behind the best candidate it puts this one.
    verdict = np.where(is_typed, -30.0, 2.3 * traits[:, FREQUENCY] - similarity[:, 0])
    best = np.maximum.reduceat(verdict, starts).repeat(sizes)
    gains = traits[:, [FREQUENCY, INFORMAL]] - traits[typed][:, [FREQUENCY, INFORMAL]]
    return np.column_stack(
        [
            is_typed,
            similarity,
            traits,
            traits[typed],
            gains,
            *([_letter_rows(groups, lexicon, typed)] if lexicon.by_letters else []),
            np.array(described, dtype=np.float64).repeat(sizes, axis=0),
            strengths,
            np.log(strengths[:, sources:].clip(0) + 0.01),
            strengths[typed],
            np.maximum.reduceat(strengths * ~is_typed[:, None], starts)[:, sources:].repeat(sizes, axis=0),
            np.maximum(verdict - best, -15.0) * ~is_typed,
            best,
        ]
    )


def source_columns(width: int, sources: int, numbers: Sequence[int]) -> tuple[Array, Array]:
    """Which of the `width` columns of `similarity_rows` tell of these sources, and what they hold for no proposal."""
    blocks = width - 2 - 6 * sources + sources * np.arange(6)
    return np.add.outer(blocks, numbers).ravel(), np.repeat([0, 0, np.log(0.01), 0, 0, 0], len(numbers))
