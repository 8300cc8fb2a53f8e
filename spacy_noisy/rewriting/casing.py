"""Capitals learned from cased posts: a network chooses a word's shape from the word, its place and its writer."""

from collections.abc import Container, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ..letters import bare
from ..lexicon import ABBREVIATION, CAPITALIZED, WORD, Lexicon
from ..lookups.archive import Array, Arrays, section, unpack_strings
from ..message import Message
from ..network import Network
from ..scanning.scanner import COMMA, NUMBER, SENTENCE_END, fold
from ..selection.context import capitals_of
from .typography import capitalize, is_styled, lower, match_apostrophes, upper

LOWER, TITLE, UPPER, USUAL, OTHER = range(5)
SELDOM, MOSTLY = 1.1, 3.4
"""Bounds on the `capitalized` trait, beyond which a word that is written in the usual way is left alone."""
SLIP_GAP = 1.0
"""A spelling that is rarer than another by this Zipf frequency is taken for a slip."""
SHORTEST_HEAD, ENDING, LONGEST_INITIALS, LONGEST_ABBREVIATION = 4, 3, 5, 3
_TRANSPARENT = frozenset(["<mention>", "<punct>", "<hashtag>", "<code>"])
_BREAKS = ("", SENTENCE_END, "<pause>", "<colon>", "<emoji>", "<emoticon>", "<url>")
_NEIGHBOURS = ("<mention>", "<hashtag>", "<punct>", COMMA, NUMBER, "<pause>", SENTENCE_END, "")


class Word(NamedTuple):
    piece: int
    text: str
    """As it stands after respelling."""
    lower: str
    dotted_i: bool


class Cues(NamedTuple):
    """The share of capitalized words among those that have each ending, and that follow each word."""

    endings: Mapping[str, float]
    after: Mapping[str, float]


def standing_words(
    message: Message, texts: Sequence[str | None], readings: Mapping[int, str], dotted: Container[str], lexicon: Lexicon
) -> list[Word]:
    """`texts` has each piece's words after the other edits, or None. `dotted` are the languages that write İ."""
    tells_apart = bool(dotted) and ("İ" in message.text or "ı" in message.text)

    def lowered(i: int, text: str) -> str:
        """From a writer who has both letters, ILIK is ılık and not ilik. Word counts also hold slips, like ıle."""
        plain = lower(text)
        if tells_apart and "I" in text and text.isupper() and message.lang_of(i) in dotted:
            dotless = lower(text.replace("I", "ı"))
            if lexicon.is_target(dotless) and lexicon.frequency(plain) - lexicon.frequency(dotless) < SLIP_GAP:
                return dotless
        return plain

    return [
        Word(i, word, match_apostrophes(word, reading), message.lang_of(i) in dotted)
        for i, text in enumerate(texts)
        if text
        for word, reading in zip(text.split(), (readings.get(i) or lowered(i, text)).split(), strict=True)
    ]


def _options(word: Word, form: str, traits: Array, lexicon: Lexicon) -> dict[str, int]:
    """Spellings and their shapes, the word as it stands first."""
    # A capital I may stand for the dotless letter, unless the lexicon has the word with a dotted one.
    dotted = word.dotted_i and (word.text[0] != "I" or lexicon.is_target(form.partition("'")[0]))
    options = {word.text: OTHER}
    if usual := lexicon.spellings.get(form):
        options[match_apostrophes(word.text, usual)] = USUAL
    if word.text.isupper():
        options[word.text] = UPPER
    elif traits[ABBREVIATION] or (len(form) <= LONGEST_INITIALS and word.text[0].isupper() and not traits[WORD]):
        options[upper(word.lower, dotted)] = UPPER
    if not word.lower.startswith("ß"):
        options[capitalize(word.lower, dotted)] = TITLE
    options[word.lower] = LOWER
    return {text: shape for text, shape in options.items() if shape != USUAL or fold(text) == form}


def _likeness(form: str, lexicon: Lexicon) -> tuple[float, float]:
    """The `capitalized` trait of the longest word that ends this one, as a compound's head does, and that begins it."""
    index, cuts = lexicon.index, range(len(form) - SHORTEST_HEAD + 1)[1:30]
    head = next((index[form[cut:]] for cut in cuts if form[cut:] in index), -1)
    stem = next((index[form[:-cut]] for cut in cuts if form[:-cut] in index), -1)
    return lexicon.traits[head, CAPITALIZED], lexicon.traits[stem, CAPITALIZED]


def shape_rows(
    message: Message, words: Sequence[Word], lexicon: Lexicon, cues: Cues
) -> tuple[dict[int, list[str]], Array]:
    """The options of the words that have a choice, by their place in `words`, and a row for each option."""
    marks = [
        "<pause>" if form == SENTENCE_END and text[:2] in ("..", "…") else form
        for form, text in zip(message.forms, message.texts, strict=True)
    ] + [""]
    breaks, last = [], ""
    for mark in marks:
        breaks.append(last)
        last = last if mark in _TRANSPARENT else mark
    forms = [fold(word.lower) for word in words]
    traits = lexicon.traits[[lexicon.index.get(form, -1) for form in forms] + [-1]]
    shapes = [capitals_of(word.text) for word in words] + [-1]
    follows = [n > 0 and words[n - 1].piece == word.piece for n, word in enumerate(words)]
    opens = [not follows[n] and breaks[word.piece] in _BREAKS[:2] for n, word in enumerate(words)]
    capitalized = traits[:, CAPITALIZED].tolist()
    # Whether this writer capitalizes what needs it, and what does not.
    due = [shapes[n] > 0 for n in range(len(words)) if opens[n] or capitalized[n] > 3]
    undue = [shapes[n] for n in range(len(words)) if not opens[n] and 0 < capitalized[n] < 1.5]
    style = (
        (sum(due) + 0.5) / (len(due) + 1),
        undue.count(1) / (len(undue) + 1),
        shapes.count(2) / len(words),
        shapes.count(0) == len(words),
        min(len(words), 20) / 10,
    )
    chosen, described, own = {}, [], []
    for n, (word, form) in enumerate(zip(words, forms, strict=True)):
        opening = "word" if follows[n] else breaks[word.piece]
        if not shapes[n] and opening not in _BREAKS and capitalized[n] < SELDOM and form in lexicon.index:
            continue
        is_usual = shapes[n] == 1 and lexicon.spellings.get(form, word.text) == word.text
        if is_usual and (opens[n] or capitalized[n] > MOSTLY) and word.text[0] != "I":
            continue
        if len(options := _options(word, form, traits[n], lexicon)) == 1:
            continue
        chosen[n] = list(options)
        before, after = "word" if follows[n] else marks[word.piece - 1], marks[word.piece + 1]
        near = [at if 0 <= at < len(words) and abs(words[at].piece - word.piece) < 2 else -1 for at in (n - 1, n + 1)]
        described.append(
            (
                *style,
                *[opening == mark for mark in _BREAKS],
                *[before == mark for mark in _NEIGHBOURS],
                *[after == mark for mark in _NEIGHBOURS],
                *[shapes[at] == shape for at in (n, *near) for shape in (1, 2, 3)],
                *[capitalized[at] for at in near],
                cues.after.get(forms[near[0]] if near[0] >= 0 else before, 0.0),
                cues.endings.get(form[-ENDING:], 0.0),
                *_likeness(form, lexicon),
                min(len(form), 10) / 3,
                len(form) <= 2,
                3 * sum(map(bare(form).count, "aeiou")) / len(form),
                "'" in form,
                not form.isalpha(),
                not capitalized[n],
                form != message.forms[word.piece],
                n == 0,
            )
        )
        own += [(text == word.text, *[shape == kind for kind in range(OTHER)]) for text, shape in options.items()]
    if not chosen:
        return {}, np.empty((0, 0))
    shared = np.column_stack([described, traits[list(chosen)]]).repeat(list(map(len, chosen.values())), axis=0)
    return chosen, np.column_stack([own, shared]).astype(np.float64)


def _is_deliberate(message: Message, word: Word, other: str, lexicon: Lexicon) -> bool:
    """Whether the word may be a name that `other` would lower, or follows an abbreviation and no sentence's end."""
    if other.islower():
        capitalized = lexicon.traits[lexicon.index.get(fold(word.lower), -1), CAPITALIZED]
        return (capitals_of(word.text) == 1 or bool(is_styled(word.text))) and not 0 < capitalized < SELDOM
    stop = word.piece - 1
    return (
        word.text.islower()
        and stop > 0
        and message.texts[stop] == "."
        and message.text[0].isupper()
        and message.is_glued(stop - 1)
        and message.kinds[stop - 1] == "word"
        and len(message.texts[stop - 1]) <= LONGEST_ABBREVIATION
    )


class Casing:
    def __init__(self, arrays: Arrays) -> None:
        self.network = Network(section(arrays, "network"))
        tables = (
            zip(unpack_strings(arrays[name]), arrays[f"{name}.shares"].tolist(), strict=True) for name in Cues._fields
        )
        self.cues = Cues(*map(dict, tables))

    def restore(
        self, message: Message, words: Sequence[Word], lexicon: Lexicon, threshold: float
    ) -> dict[int, tuple[str, float]]:
        """For each piece that should be written otherwise: its new text, and the confidence."""
        chosen, rows = shape_rows(message, words, lexicon, self.cues) if words else ({}, np.empty(0))
        if not chosen:
            return {}
        chances = iter(self.network.probabilities(rows, np.array(list(map(len, chosen.values())))).tolist())
        texts, confidences = [word.text for word in words], {}
        for n, options in chosen.items():
            text, chance = max(list(zip(options, chances, strict=False))[1:], key=itemgetter(1))
            if chance >= threshold and not _is_deliberate(message, words[n], text, lexicon):
                texts[n], confidences[words[n].piece] = text, chance
        return {
            piece: (" ".join(texts[n] for n in own), confidences[piece])
            for piece, own in groupby(range(len(words)), lambda n: words[n].piece)
            if piece in confidences
        }
