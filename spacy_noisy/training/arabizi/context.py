"""The n-grams and the selector that choose among the spellings of an Arabizi word."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...message import Message
from ..transliteration.context import count_context, fit_selector, romanized_posts, selector_groups
from ..transliteration.corpora import Pair
from . import corpora

VARIANT = "ary-arabizi"
CASUAL_TEXTS = ("darija", "maghrebi tweets", "eastern tweets", "tweets")
HELD_OUT = 3000


def labelled_sentences(data: Path) -> list[str]:
    """DODa and NArabizi, with each labelled word in Arabic script. No corpus is closer to what people type."""
    labels = corpora.labelled("maghrebi")
    moroccan = [[corpora.Word(text, "ar") for text in Message(line).texts] for line in corpora.doda_sentences(data)]
    return [
        " ".join(labels.get(corpora.typed_form(text), text) if lang == "ar" else text for text, lang in words)
        for words in [*moroccan, *corpora.narabizi_sentences(data)]
    ]


def build_context(data: Path, texts: Mapping[str, Sequence[str]], labelled: Sequence[Pair], output: Path) -> None:
    lines = [*labelled_sentences(data), *(line for name in CASUAL_TEXTS for line in texts[name])]
    sentences = [Message(line) for line in dict.fromkeys(lines)]
    random.Random(0).shuffle(sentences)
    ngrams = count_context(sentences[HELD_OUT:], output / "arabizi/ary.ngrams.npz")
    posts = romanized_posts(sentences[:HELD_OUT], labelled, corpora.LANGUAGE.code)
    fit_selector(selector_groups(VARIANT, posts, ngrams), output / "arabizi/selector.npz")
