"""For each variant: the spellings of frequent words and, if its config names them, its n-grams and selector."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from spacy.tokens import Doc

from ...components.records import message_of
from ...loading import load
from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED
from ...message import Message
from ...orthography import Convention
from ...variants import load_config
from ..arabic_corpora import VARIETIES
from ..arabizi.context import labelled_sentences
from ..arabizi.pairs import labelled_pairs
from ..fitting import fit_network, join_groups
from ..morphology.corpora import LINKS, articles, posts
from ..posts import UNSURE, Post
from ..ranker import slot_groups
from ..transliteration.context import count_context, romanized_posts
from .frequent import Reach, build_frequent
from .noise import Writers

LANG, MSA = "ar", "arb"
DIALECT_LINES, MSA_LINES = 30_000, 3_000
LONGEST_LINE = 1200
HELD_OUT, HELD_OUT_MSA, HELD_OUT_ARABIZI = 2500, 1000, 2500
TABLED = {"ary": Reach(web_words=100_000, least_zipf=2.0)}
"""The other variants take the default, which keeps the package small."""


def _sample(lines: Iterable[str], size: int) -> list[str]:
    tidied = (" ".join(LINKS.sub(" ", line).split()) for line in lines)
    distinct = [line for line in dict.fromkeys(tidied) if 20 < len(line) < LONGEST_LINE]
    random.Random(0).shuffle(distinct)
    return distinct[:size]


class Unranked:
    """A variant without its selector and its tagger."""

    def __init__(self, variant: str) -> None:
        self.nlp = load(variant, exclude=["noisy_morphology", "noisy_selector"])

    def __call__(self, texts: Iterable[str]) -> Iterator[Doc]:
        return self.nlp.pipe(Doc(self.nlp.vocab, words=[text], spaces=[False]) for text in texts)

    def messages(self, examples: list[Post]) -> list[Message]:
        with self.nlp.select_pipes(disable=["noisy_normalizer"]):
            return [message_of(doc) for doc in self(post.text for post in examples)]


def _examples(unranked: Unranked, lines: list[str], writers: Writers, edited: bool) -> list[Post]:
    """`edited` text is right as it stands wherever the convention allows that; other text only where that is likely."""
    if not edited:
        lines = [doc._.normalized for doc in unranked(lines)]
    examples = []
    for number, message in enumerate(unranked.messages([Post(line, {}) for line in lines])):
        least = 0.001 if edited else 0.5
        unsure = {suspect.last for suspect, found in message.slots if found.priors[0] < least}
        examples.append(writers.post(message, unsure, careless=number % 3 > edited))
    return [post for post in examples if post.text]


def _splits(unranked: Unranked, lines: list[str]) -> list[Post]:
    """No habit glues two words together, so real cases are labelled by their priors, which the selector then keeps."""
    chance, examples = random.Random(0), []
    for line, message in zip(lines, unranked.messages([Post(line, {}) for line in lines]), strict=True):
        labels = {
            (suspect.first, suspect.last): chance.choices(found.options, found.priors)[0]
            for suspect, found in message.slots
            if " " in "".join(found.options)
        }
        examples.append(Post(line, {(i, i): UNSURE for i in range(len(message.forms))} | labels))
    return examples


def build_variant(variant: str, data: Path) -> None:
    components = load_config(variant).interpolate()["components"]
    sources = components["noisy_candidates"]["languages"][LANG]["sources"]
    files = components["noisy_selector"]["languages"].get(LANG)
    convention = Convention.of(sources["convention"]["convention"])
    variety, writers, arabizi = convention.variety, Writers(convention.variety), "arabizi" in sources
    casual = [*posts(data, variety), *(labelled_sentences(data) if variety == "ary" else ())]
    dialect = _sample(
        [*_sample(casual, DIALECT_LINES), *_sample(articles(data, variety), DIALECT_LINES // 2)], DIALECT_LINES
    )
    build_frequent(convention, [*casual, *dialect], writers, TABLED.get(variant, Reach()))
    if files is None:
        return
    msa = _sample(islice(articles(data, MSA), 40_000), MSA_LINES + HELD_OUT_MSA)
    others = _sample(
        (post for name in VARIETIES.values() if name != variety for post in posts(data, name)), DIALECT_LINES
    )
    unranked = Unranked(variant)
    seen = [*dialect[HELD_OUT:], *msa[HELD_OUT_MSA:], *others[HELD_OUT_ARABIZI if arabizi else 0 :]]
    ngrams = count_context((Message(doc._.normalized) for doc in unranked(seen)), SHIPPED / files["ngrams"])
    parts = [
        _examples(unranked, dialect[:HELD_OUT], writers, edited=False),
        _splits(unranked, dialect[:HELD_OUT]),
        _examples(unranked, msa[:HELD_OUT_MSA], writers, edited=True),
    ]
    if arabizi:
        short = [line for line in [*dialect[:HELD_OUT], *others[:HELD_OUT_ARABIZI]] if len(line) < 150]
        parts.append(romanized_posts(list(map(Message, short)), labelled_pairs(data), variety))
    groups = join_groups([slot_groups(part, unranked.messages(part), ngrams, unmatched=0.0) for part in parts])
    write_archive(SHIPPED / files["model"], fit_network(groups, hidden=(24, 12), epochs=6, dropout=0.05))
