"""The labelled sentences, from three schemes that each say something different about a word."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ...message import Message
from ...morphology.letters import bare
from ...tagging.letters import letters_of
from ...tagging.shapes import Morphemes, Shape, around_stem, unchain
from ...tagging.tagger import placeholder
from .. import arabic_corpora as corpora
from ..morphology.corpora import LINKS

LABELS = Path(__file__).with_name("labels")
TAGS = {
    **dict(zip("NAVPRTCD", ("NOUN", "ADJ", "V", "PREP", "PRON", "PART", "CONJ", "DET"), strict=True)),
    **dict(zip("SXBUFGK", ("NSUFF", "CASE", "ADV", "NUM", "FUT_PART", "PROG_PART", "NEG_PART"), strict=True)),
}
"""The label files' letter for each tag."""
FEATURES = ("Aspect", "Definite", "Gender", "Number", "Person", "Voice")
MODEL_LABELLED_WEIGHT = 0.6

_WORD = re.compile("[\u0621-\u063a\u0641-\u064a]+")
_LINK = re.compile(r"(\d+)([A-Z])")


class Segmented(NamedTuple):
    """A label in the QCRI scheme."""

    prefixes: str
    suffixes: str
    tag: str

    def allows(self, shape: Shape) -> bool:
        return shape[:3] == self


class Tokenized(NamedTuple):
    """A label of Universal Dependencies, which splits off clitics but not the article or inflections."""

    before: int
    after: int
    pos: str
    lemma: str
    features: frozenset[str]

    def allows(self, shape: Shape) -> bool:
        before = sum(len(text) for text, tag in unchain(shape.prefixes) if tag != "DET")
        suffixes = unchain(shape.suffixes)
        afters = {sum(len(text) for text, tag in suffixes if tag == "PRON")}
        if shape.tag == "V":  # The first pronoun may be its subject, and is if a second follows.
            afters = {sum(len(text) for text, _ in suffixes[1:])} | (afters if len(suffixes) < 2 else set())
        return shape.pos == self.pos and before == self.before and self.after in afters


Label = Segmented | Tokenized


class Word(NamedTuple):
    form: str
    """The letters of an Arabic word, or else a placeholder."""
    label: Label | None = None


class Sentence(NamedTuple):
    words: list[Word]
    dialect: str
    model_labelled: bool = False

    @property
    def weight(self) -> float:
        return MODEL_LABELLED_WEIGHT if self.model_labelled else 1.0


def _words(text: str, labels: dict[tuple[int, int], Label]) -> list[Word]:
    message = Message(text)
    return [
        Word(letters.form, labels.get(message.span(i, i)))
        if kind == "word" and (letters := letters_of(message.texts[i]))
        else Word(placeholder(kind, message.forms[i]))
        for i, kind in enumerate(message.kinds)
    ]


def _segmented(word: str, morphemes: Morphemes) -> Segmented | None:
    """The label of the word's letters, if they are those of the morphemes."""
    parts = [(letters.form, tag) for text, tag in morphemes if (letters := letters_of(text))]
    letters = letters_of(word)
    if letters and "".join(text for text, _ in parts) != letters.form:  # After ل the article has no alif.
        parts = [
            (t[1:] if n and parts[n - 1][0] == "ل" and t[:2] == "ال" else t, tag) for n, (t, tag) in enumerate(parts)
        ]
    if (
        not letters
        or "".join(text for text, _ in parts) != letters.form
        or {tag for _, tag in parts} - {*TAGS.values()}
    ):
        return None
    return Segmented(*around_stem(tuple(parts)))


def _sentence(words: Sequence[tuple[str, Morphemes]], dialect: str, model_labelled: bool) -> Sentence:
    starts = accumulate((len(word) + 1 for word, _ in words), initial=0)
    labels: dict[tuple[int, int], Label] = {
        (start, start + len(word)): label
        for start, (word, morphemes) in zip(starts, words, strict=False)
        if (label := _segmented(word, morphemes))
    }
    return Sentence(_words(" ".join(word for word, _ in words), labels), dialect, model_labelled)


def qcri(data: Path, variety: str) -> list[Sentence]:
    return [
        _sentence([(w, tuple(zip(s.split("+"), t.split("+"), strict=False))) for w, s, t in post], variety, False)
        for post in corpora.qcri_posts(data, variety)
    ]


def _tokenized(rows: Sequence[list[str]]) -> Tokenized:
    free = [
        n for n, row in enumerate(rows) if not (n and row[3] == "PRON" and row[2] == "هُوَ" and rows[n - 1][3] != "CCONJ")
    ]
    at = free[-1]
    features = frozenset(feature for feature in rows[at][5].split("|") if feature.startswith(FEATURES))
    before, after = (sum(len(bare(row[1])) for row in part) for part in (rows[:at], rows[at + 1 :]))
    return Tokenized(before, after, rows[at][3], rows[at][2], features)


def pud(data: Path) -> list[Sentence]:
    sentences = []
    for rows in corpora.pud_sentences(data):
        text, start, word = "", 0, list[list[str]]()
        labels: dict[tuple[int, int], Label] = {}
        for row in rows:
            if _WORD.match(row[1]):
                start, word = (start, [*word, row]) if word and not text.endswith(" ") else (len(text), [row])
                labels[start, len(text) + len(row[1])] = _tokenized(word)
            else:
                word = []
            text += row[1] + " " * ("SpaceAfter=No" not in row[9])
        sentences.append(Sentence(_words(text, labels), "arb"))
    return sentences


def _labelled_text(text: str, labels: Sequence[str]) -> Iterator[tuple[str, Morphemes]]:
    """Each label is the lengths and tags of one word's morphemes: 1C2D4N. The text may go on after the last."""
    at = 0
    for match, label in zip(_WORD.finditer(text), labels, strict=False):
        yield from ((other, ()) for other in text[at : match.start()].split())
        links = _LINK.findall(label)
        ends = list(accumulate(int(length) for length, _ in links))
        yield (
            match[0],
            tuple((match[0][end - int(n) : end], TAGS[tag]) for end, (n, tag) in zip(ends, links, strict=True)),
        )
        at = match.end()


def model_labelled(data: Path) -> list[Sentence]:
    """A row names a line of a corpus and labels its words, or is a sentence written for the purpose."""
    texts = {
        "wikipedia": corpora.wikipedia(data),
        "tweets": [text for text, _ in corpora.tweets(data)],
        "marsum": corpora.moroccan_news(data, "summary"),
    }
    sentences = []
    for path in sorted(LABELS.glob("*.tsv")):
        for line in path.read_text("utf-8").splitlines():
            if not line.startswith("#"):
                source, labels = line.split("\t")
                corpus, _, number = source.partition(":")
                text = LINKS.sub(" ", bare(texts[corpus][int(number)])) if number else source
                sentences.append(_sentence(list(_labelled_text(text, labels.split())), path.stem, True))
    return sentences
