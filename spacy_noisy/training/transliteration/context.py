"""Builds each language's n-grams, and the one selector that reads them for all romanized languages.

Run alone, after the spelling models: python -m spacy_noisy.training.transliteration.context DATA_TRAIN_DIR
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...components.records import message_of
from ...loading import load
from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED
from ...message import Message
from ...scanning.scanner import PLACEHOLDERS
from ...selection.ngrams import NGrams
from ...transliteration import languages
from ...transliteration.directions import to_latin
from ...transliteration.languages import Language
from ..counting import count_ngrams
from ..fitting import Groups, fit_network, join_groups
from ..posts import UNSURE, Post
from ..ranker import slot_groups
from .corpora import Pair, read_lines, typed_pairs

HELD_OUT = 500


def romanized_posts(sentences: list[Message], pairs: Iterable[Pair], code: str) -> list[Post]:
    """Each word typed as in the `pairs` or, failing that, as the romanizer would."""
    chance = random.Random(0)
    spellings: dict[str, dict[str, float]] = defaultdict(dict)
    for pair in pairs:
        spellings[pair.target][pair.source] = pair.weight
    unlisted = sorted(
        {word for message in sentences for word in message.words() if not word.isascii()} - set(spellings)
    )
    spellings |= zip(unlisted, map(dict, to_latin(code).convert(unlisted)), strict=True)
    posts = []
    for message in sentences:
        parts, labels = list(message.texts), {}
        for i, text in enumerate(message.texts):
            labels[i, i] = UNSURE
            if ways := spellings.get(text):
                (parts[i],), labels[i, i] = chance.choices(list(ways), list(ways.values())), text
        if len(Message(" ".join(parts)).texts) == len(parts):
            posts.append(Post(" ".join(parts), labels))
    return posts


def count_context(sentences: Iterable[Message], path: Path) -> NGrams:
    forms = [message.forms for message in sentences]
    arrays = count_ngrams(forms, lambda word: not word.isascii() or word in PLACEHOLDERS)
    write_archive(path, arrays)
    return NGrams(arrays)


def selector_groups(variant: str, posts: Sequence[Post], ngrams: NGrams) -> Groups:
    """The selector's examples. The n-grams must not have seen the posts."""
    nlp = load(variant, exclude=["noisy_selector", "noisy_normalizer"])
    messages = [message_of(doc) for doc in nlp.pipe(post.text for post in posts)]
    return slot_groups(posts, messages, ngrams, unmatched=0.0)


def fit_selector(groups: Groups, path: Path) -> None:
    write_archive(path, fit_network(groups, hidden=(32, 16), epochs=8, dropout=0.05))


def _language_groups(data: Path, output: Path, language: Language) -> Groups:
    code = language.code
    lines = read_lines(data / f"indic/dakshina/{code}.wiki.lm.txt.gz", language)
    sentences = [Message(line) for line in dict.fromkeys(lines)]
    random.Random(0).shuffle(sentences)
    ngrams = count_context(sentences[HELD_OUT:], output / f"indic/{code}.ngrams.npz")
    return selector_groups(code, romanized_posts(sentences[:HELD_OUT], typed_pairs(data, language), code), ngrams)


def build_context(data: Path, output: Path) -> None:
    groups = join_groups([_language_groups(data, output, language) for language in languages("indic").values()])
    fit_selector(groups, output / "indic/selector.npz")


if __name__ == "__main__":
    build_context(Path(sys.argv[1]), SHIPPED)
