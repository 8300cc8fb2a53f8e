"""Builds a variant for a language from nothing but its material."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from spacy.util import get_lang_class

from ...detection import script_of
from ...detection.scripts import LATIN
from ...letters import bare
from ...lexicon import Lexicon
from ...lookups.archive import archive_bytes
from ...lookups.store import Store
from ...message import Message
from ...screens.dictionary import looks_like_name
from ..posts import UNSURE, Post
from ..ranker import Effort, Trainer
from .casing import train_casing
from .corpus import Corpus
from .material import Material
from .packing import Built, open_sources, table_bytes
from .recipe import Recipe
from .starter import Start, shipped_start

EFFORT = Effort(
    folds=5,
    typos=1500,
    frequent_forms=4000,
    rarest_doubted=0.0,
    first_epochs=6,
    second_epochs=5,
    first_examples=40_000,
    second_examples=12_000,
)
THOROUGH = {"first_epochs": 10, "first_examples": 180_000, "second_epochs": 8, "second_examples": 60_000}
"""The effort without the starter, or with a source that it has not met."""
ENOUGH_CAPITALS = 20
"""Capitals are restored if the labels correct at least so many."""
THRESHOLD, UNLABELLED_THRESHOLD, CAUTION = 0.5, 0.8, 1.5
MOST_NAMES, FULL_LEXICON = 0.16, 5000
DOTTED_I = ("tr", "az")
"""The languages for which Unicode gives İ as the capital of i."""
VOWELS = "aeiouаеиоуыэюяαεηιουω"
MIXING = {"switch_cost": 4}


def _source(name: str, **settings: Any) -> dict[str, Any]:
    return {"@misc": f"spacy_noisy.{name}.v1", **settings}


def _general_sources(material: Material, lexicon: Lexicon, is_scarce: bool) -> dict[str, Any]:
    """A search needs a full lexicon, or data that shows its gaps: else it takes each unlisted word for a typo."""
    if not (material.posts or material.texts or material.words or material.frequencies):
        return {}
    names = ["Pairs", "Diacritics", "Rewrites", "Lookalikes"]
    if is_scarce and not material.texts and len(lexicon.targets) < FULL_LEXICON:
        return {name.lower(): _source(name) for name in names}
    letters = sorted(set("".join(lexicon.targets[:5000])))
    settings = {"Shortening": {"vowels": "".join(c for c in letters if bare(c) in VOWELS)}}
    names += ["Levenshtein", "Shortening", "Splits", "Merges"]
    return {name.lower(): _source(name, **settings.get(name, {})) for name in names}


def _spacy_language(code: str) -> str:
    try:
        return str(get_lang_class(code).lang)
    except ImportError:
        return "xx"


def _capitalizes_nouns(posts: Iterable[Post]) -> bool:
    """Whether capitals inside a sentence are so common, as in German, that they mark no name."""
    messages = (Message(post.standard) for post in posts if not post.invented)
    named = [looks_like_name(own, i) for own in messages for i, kind in enumerate(own.kinds) if kind == "word"]
    return sum(named) > MOST_NAMES * len(named)


def _config(
    recipe: Recipe,
    prefix: str,
    script: str,
    suffixes: list[str] | None,
    generator: Mapping[str, Any],
    policy: Mapping[str, Any],
) -> Any:
    languages = recipe.language
    detector: dict[str, Any] = {"languages": languages} | ({} if script == LATIN else {"script": script})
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


def build(
    recipe: Recipe,
    material: Material,
    prefix: str,
    report: Callable[[str], object],
    only: Iterable[str] | None = None,
    start: Start | None = None,
) -> Built:
    """The files are named `prefix`/...; `only` is as in `Trainer.train`. `start` replaces the shipped starter."""
    report("counting words")
    corpus = Corpus(material, recipe)
    posts, (lexicon, ngrams) = corpus.posts, corpus.without(())
    sources = _general_sources(material, lexicon, bool(corpus.scarcity))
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
    opened = open_sources(generator["sources"])
    effort = EFFORT._replace(**THOROUGH) if start or recipe.sources else EFFORT
    start = start or shipped_start(list(opened))
    trainer = Trainer(
        Store(files),
        lexicon,
        ngrams,
        opened,
        material.blocked,
        material.meanings,
        {},
        phrases,
        effort,
        corpus.without,
        recipe.seed,
        report,
        corpus.twins,
        start,
    )
    archives = (
        dict(zip(("lexicon", "ngrams"), corpus.archives(), strict=True)) | trainer.train(posts, only=only)._asdict()
    )

    fitting = round(THRESHOLD + corpus.scarcity * (UNLABELLED_THRESHOLD - THRESHOLD), 2)
    threshold = fitting if recipe.threshold is None else recipe.threshold
    policy: dict[str, Any] = {"threshold": threshold, "caution": CAUTION}
    if not _capitalizes_nouns(posts):
        policy["spare_names"] = True
    recased = sum(pieces not in post.labels and text != UNSURE for post in posts for pieces, text in post.cased.items())
    if corpus.is_cased and recased >= ENOUGH_CAPITALS and recipe.capitals is not False:
        report("learning capitals")
        dotted_i = not set(DOTTED_I).isdisjoint(recipe.language)
        archives["casing"] = train_casing(
            posts, EFFORT.folds, lambda held: corpus.without(held)[0], dotted_i, recipe.seed, start
        )
        policy["casing"] = f"{prefix}/casing.npz"
    files |= {f"{prefix}/{name}.npz": archive_bytes(arrays) for name, arrays in archives.items()}
    script = script_of("".join(lexicon.targets[:1000]))
    return Built(_config(recipe, prefix, script, corpus.suffixes, generator, policy), files)
