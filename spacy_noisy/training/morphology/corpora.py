"""Running text of each variety. Every fifth post of QCRI, and sentence of UD PUD, is held out."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...morphology.letters import bare
from .. import arabic_corpora as corpora
from ..holding_out import not_held_out

LETTERS = re.compile("[\u0621-\u063a\u0641-\u064aپچڤڭگݣ]+")
LINKS = re.compile(r"(?:https?://|[@#])\S+")


def posts(data: Path, variety: str) -> Iterator[str]:
    """Text as people type it."""
    tweets = corpora.tweets(data / "ar", ("testing_data.csv", "training_data.csv.gz"))
    yield from (text for text, own in tweets if own == variety)
    if variety in corpora.QCRI:
        yield from not_held_out(corpora.qcri_texts(data / "ar", variety))


def articles(data: Path, variety: str) -> Iterator[str]:
    """Edited text."""
    folder = data / "ar"
    if variety == "arb":
        yield from (line for line in corpora.wikipedia(folder) if line[0] != "<")
    if variety == "arz":
        yield from (line for article in corpora.egyptian_articles(folder) for line in article.splitlines())
    if variety == "ary":
        for parts in zip(*(corpora.moroccan_news(folder, column) for column in ("text", "summary")), strict=True):
            yield from "\n".join(parts).splitlines()
    if variety in ("arz", "ary"):
        yield from corpora.translations(folder, variety)


def words_of(text: str) -> list[str]:
    return LETTERS.findall(bare(LINKS.sub(" ", text)))


def count_words(texts: Iterator[str]) -> Counter[str]:
    """Repeated lines count once."""
    return Counter(word for text in dict.fromkeys(texts) for word in words_of(text))


def treebank_lemmas(data: Path) -> Counter[tuple[str, str]]:
    """How often each vowelled lemma of UD PUD has each part of speech."""
    rows = (row for own in not_held_out(corpora.pud_sentences(data / "ar")) for row in own)
    return Counter((row[2], row[3]) for row in rows if LETTERS.fullmatch(bare(row[2])))
