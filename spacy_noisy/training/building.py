"""Builds a variant for a language from nothing but its material."""

import random
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from spacy.util import get_lang_class

from ..detection import script_of
from ..detection.scripts import LATIN
from ..letters import bare
from ..lexicon import Lexicon
from ..lookups.archive import Arrays, archive_bytes
from ..lookups.store import Store
from ..message import Message
from ..scanning.scanner import PLACEHOLDERS
from ..screens.joins import REPEAT, joinable
from ..selection.ngrams import NGrams, ending_of
from .casing import train_casing, with_capitals
from .counting import count_ngrams
from .inventing import invent_posts, word_salad
from .material import Material
from .packing import Built, open_sources, table_bytes
from .posts import UNSURE, Post, post_from_tokens
from .ranker import Effort, Trainer
from .recipe import Recipe
from .vocabulary import Vocabulary

EFFORT = Effort(folds=5, typos=1500, frequent_forms=4000, rarest_doubted=0.0, first_epochs=10, second_epochs=8, first_examples=180_000, second_examples=60_000)
ENOUGH_CHANGES, INVENTED_POSTS = 300, 1500
"""With fewer labelled changes than this, so many posts are invented."""
ENOUGH_MERGES = 10
ENOUGH_CAPITALS = 20
"""Capitals are restored if the labels correct at least so many."""
FEWEST_USES = 5
THRESHOLD, UNLABELLED_THRESHOLD, CAUTION = 0.5, 0.8, 1.5
DOTTED_I = ("tr", "az")
"""The languages for which Unicode gives İ as the capital of i."""
VOWELS = "aeiouаеиоуыэюяαεηιουω"
MIXING = {"switch_cost": 4}


def _source(name: str, **settings: Any) -> dict[str, Any]:
    return {"@misc": f"spacy_noisy.{name}.v1", **settings}


def _spacy_language(code: str) -> str:
    try:
        return str(get_lang_class(code).lang)
    except ImportError:
        return "xx"


def _config(
    recipe: Recipe,
    prefix: str,
    script: str,
    suffixes: list[str] | None,
    generator: Mapping[str, Any],
    policy: Mapping[str, Any],
) -> Any:
    languages = recipe.language
    detector = {"languages": languages} | ({} if script == LATIN else {"script": script})
    if len(languages) > 1:
        detector = {"languages": languages, "donors": dict.fromkeys(languages, 2.5), **MIXING}
    lexicon = f"{prefix}/lexicon.npz"
    screen = _source("DictionaryScreen", lexicon=lexicon, doubts=f"{prefix}/doubts.npz", spare_names=False)
    joins = {} if suffixes is None else {"joins": _source("JoinScreen", lexicon=lexicon, suffixes=suffixes)}
    stages = {
        "noisy_oov": {"dictionary": screen, **joins},
        "noisy_candidates": {"lexicon": lexicon, "model": f"{prefix}/generator.npz", **generator},
        "noisy_selector": {"ngrams": f"{prefix}/ngrams.npz", "model": f"{prefix}/selector.npz", "habits": True},
        "noisy_normalizer": {"lexicon": lexicon, **policy},
    }
    components: dict[str, Any] = {name: {"languages": dict.fromkeys(languages, own)} for name, own in stages.items()}
    for language in set(languages).intersection(DOTTED_I):
        components["noisy_normalizer"]["languages"][language] = {**stages["noisy_normalizer"], "dotted_i": True}
    components["noisy_normalizer"]["restore_capitals"] = "casing" in policy or bool(recipe.capitals)
    language = _spacy_language(languages[0]) if len(languages) == 1 else "xx"
    return {"nlp": {"lang": language}, "components": {"noisy_language": {"detector": detector}, **components}}


class Corpus:
    """The posts to learn from, and the lexicon and n-grams that the material gives without some of them."""

    def __init__(self, material: Material, seed: int) -> None:
        choose = random.Random(seed)
        self.posts = [post_from_tokens(tokens, closely=True) for tokens in material.posts]
        self.is_cased = any(post.standard != post.standard.lower() for post in self.posts)
        texts = choose.sample(material.texts, len(material.texts))
        is_scarce = sum(len(post.labels) for post in self.posts) < ENOUGH_CHANGES
        lent = texts[: INVENTED_POSTS * is_scarce]
        messages = [Message(text) for text in texts[len(lent) :]]
        self.vocabulary = Vocabulary(material, messages, self.is_cased)
        self.texts = [message.forms for message in messages]
        draft = Lexicon(self.vocabulary.lexicon(self.posts + [Post("", {}, invented=True, standard=t) for t in lent]))
        if not draft.targets:
            raise ValueError("There is too little data to learn from: no word is listed, labelled or seen twice.")
        if is_scarce:
            self.posts += invent_posts(lent, draft, material.meanings, choose)
            salad = word_salad(draft, INVENTED_POSTS - len(lent), choose)
            self.posts += (post._replace(standard="") for post in invent_posts(salad, draft, material.meanings, choose))
        if 20 * sum(not post.text.islower() for post in self.posts) < len(self.posts):
            self.posts = [with_capitals(post, draft.frequency, choose) for post in self.posts]
        merges = Counter(Message(post.text).forms[i : j + 1] for post in self.posts for i, j in post.labels if i < j)
        self.phrases = {" ".join(forms) for forms, count in merges.items() if len(forms) == 2 and count > 1}
        self.suffixes = _suffixes(merges) if merges.total() >= ENOUGH_MERGES else None
        """None where the labels hardly ever join words."""
        if self.suffixes is not None:
            spans = (joinable(Message(post.text), draft, self.suffixes) for post in self.posts)
            self.posts = [post._replace(joins=list(own)) for post, own in zip(self.posts, spans, strict=True)]
        self._without = cache(self._count)

    def _count(self, held: frozenset[int]) -> tuple[Arrays, Arrays, Lexicon]:
        posts = [post for post in self.posts if id(post) not in held]
        # A word salad has no word that the lexicon lacks, as real text does, so some are taken out of the lexicon.
        salad = Counter(
            form for post in self.posts if id(post) in held and not post.standard for form in _readings(post)
        )
        hidden = {form for form, count in salad.items() if count == 1 and zlib.crc32(form.encode()) % 8 == 0}
        arrays = self.vocabulary.lexicon(posts, hidden)
        lexicon = Lexicon(arrays)
        texts = self.texts + [Message(post.standard).forms for post in posts if post.standard]
        counts = Counter(word for text in texts for word in text)
        common = PLACEHOLDERS | {word for word, n in counts.items() if n >= FEWEST_USES and word in lexicon.index}
        texts = [[word if word in common else ending_of(word) for word in text] for text in texts]
        return arrays, {**count_ngrams(texts, lambda word: True), "endings": np.array(True)}, lexicon

    def archives(self) -> tuple[Arrays, Arrays]:
        return self._without(frozenset())[:2]

    def without(self, held: Iterable[Post]) -> tuple[Lexicon, NGrams]:
        _, ngrams, lexicon = self._without(frozenset(map(id, held)))
        return lexicon, NGrams(ngrams)


def _readings(post: Post) -> list[str]:
    return [post.reading(i, i, form) for i, form in enumerate(Message(post.text).forms)]


def _suffixes(merges: Iterable[Sequence[str]]) -> list[str]:
    """The pieces that the labels join to several different words."""
    tails = Counter(REPEAT if forms[0] == forms[1] else forms[1] for forms in set(merges) if len(forms) == 2)
    return sorted(tail for tail, count in tails.items() if count > 1)


def build(
    recipe: Recipe, material: Material, prefix: str, report: Callable[[str], object], only: Iterable[str] | None = None
) -> Built:
    """The files are named `prefix`/...; `only` is as in `Trainer.train`."""
    report("counting words")
    corpus = Corpus(material, recipe.seed)
    posts, (lexicon, ngrams) = corpus.posts, corpus.without(())
    letters = sorted(set("".join(lexicon.targets[:5000])))
    sources = {
        "pairs": _source("Pairs"),
        "diacritics": _source("Diacritics"),
        "rewrites": _source("Rewrites"),
        "lookalikes": _source("Lookalikes"),
        "levenshtein": _source("Levenshtein"),
        "shortening": _source("Shortening", vowels="".join(c for c in letters if bare(c) in VOWELS)),
        "splits": _source("Splits"),
        "merges": _source("Merges"),
    }
    files: dict[str, bytes] = {}
    generator: dict[str, Any] = {}
    if material.meanings:
        files[f"{prefix}/slang.tsv"] = table_bytes(material.meanings)
        sources["slang"] = _source("Table", file=f"{prefix}/slang.tsv")
    if material.blocked:
        files[f"{prefix}/slurs.txt"] = "\n".join(sorted(material.blocked)).encode()
        generator["blocked"] = f"{prefix}/slurs.txt"
    generator["sources"] = sources | dict(recipe.sources)
    phrases = frozenset([*corpus.phrases, *(form for form in material.meanings if form.count(" ") == 1)])
    trainer = Trainer(
        Store(files),
        lexicon,
        ngrams,
        open_sources(generator["sources"]),
        material.blocked,
        material.meanings,
        {},
        phrases,
        EFFORT,
        corpus.without,
        recipe.seed,
        report,
    )
    archives = (
        dict(zip(("lexicon", "ngrams"), corpus.archives(), strict=True)) | trainer.train(posts, only=only)._asdict()
    )

    is_labelled = not any(post.invented for post in posts)
    threshold = (THRESHOLD if is_labelled else UNLABELLED_THRESHOLD) if recipe.threshold is None else recipe.threshold
    policy: dict[str, Any] = {"threshold": threshold, "caution": CAUTION}
    recased = sum(pieces not in post.labels and text != UNSURE for post in posts for pieces, text in post.cased.items())
    if corpus.is_cased and recased >= ENOUGH_CAPITALS and recipe.capitals is not False:
        report("learning capitals")
        dotted_i = not set(DOTTED_I).isdisjoint(recipe.language)
        archives["casing"] = train_casing(
            posts, EFFORT.folds, lambda held: corpus.without(held)[0], dotted_i, recipe.seed
        )
        policy["casing"] = f"{prefix}/casing.npz"
    files |= {f"{prefix}/{name}.npz": archive_bytes(arrays) for name, arrays in archives.items()}
    script = script_of("".join(lexicon.targets[:1000]))
    return Built(_config(recipe, prefix, script, corpus.suffixes, generator, policy), files)
