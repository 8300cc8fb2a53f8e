"""The Egyptian and MSA texts, and the labels of the Egyptian posts."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...lookups.store import Store
from ...lookups.tables import read_rows
from ...message import Message
from ...morphology.letters import bare
from ..arabic_corpora import egyptian_wikipedia, qcri_texts, translations, tweets, wikipedia
from ..holding_out import not_held_out

STANDARD_SENSE, NO_EQUIVALENT, SOME_EQUIVALENT = "=", "-", "+"
SENTENCES = 200_000
_MARKED = re.compile(r"[\[{]")
_BRACKETS = str.maketrans("", "", "[]{}")
_SENTENCE_BREAK = re.compile(r"(?<=[.!؟])\s+")


class Label(NamedTuple):
    post: int
    at: int
    reading: str


class Corpora(NamedTuple):
    """Texts as the scanner's pieces, without diacritics. The encyclopedias' sentences are shuffled."""

    standard: list[Message]
    standard_posts: list[Message]
    dialect: list[Message]
    dialect_posts: list[Message]
    """As typed, since the labels count their characters."""
    labels: list[Label]


def _sentences(lines: Iterable[str]) -> list[Message]:
    parts = (part.strip() for line in lines if line[0] != "<" for part in _SENTENCE_BREAK.split(line))
    distinct = [part for part in dict.fromkeys(parts) if 2 < part.count(" ") < 40]
    random.Random(0).shuffle(distinct)
    return [Message(bare(part)) for part in distinct[:SENTENCES]]


def read_labels(path: Path, messages: list[Message]) -> list[Label]:
    labels = []
    for post, start, word, reading in read_rows(Store(), str(path), 4):
        message = messages[int(post)] if int(post) < len(messages) else Message("")
        at = dict(zip(message.starts, range(len(message.forms)), strict=False)).get(int(start))
        if at is None or message.forms[at] != word:
            raise ValueError(f"{path} has {word} at {start} in post {post}, and the training data does not")
        labels.append(Label(int(post), at, reading))
    return labels


def read_contrasts(path: Path) -> Iterator[tuple[Message, int, bool]]:
    """Each marked word's sentence and place, and whether it has the dialect's sense."""
    for (line,) in read_rows(Store(), str(path), 1):
        message = Message(line.translate(_BRACKETS))
        for before, mark in enumerate(_MARKED.finditer(line)):
            yield message, message.starts.index(mark.start() - 2 * before), mark[0] == "{"


def read_corpora(data: Path) -> Corpora:
    """`data` is the folder of the Arabic training data."""
    posts = tweets(data)
    dialect_posts = [Message(text) for text, variety in posts if variety == "arz"]
    # The held-out posts of QCRI measure the tagger, and are left out altogether.
    dialect_posts += map(Message, not_held_out(qcri_texts(data, "arz")))
    return Corpora(
        _sentences(wikipedia(data)),
        [Message(bare(text)) for text, variety in dict.fromkeys(posts) if variety == "arb"],
        _sentences(egyptian_wikipedia(data) + translations(data, "arz")),
        dialect_posts,
        read_labels(Path(__file__).with_name("labels.tsv"), dialect_posts),
    )
