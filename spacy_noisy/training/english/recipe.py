"""From the training data to the files that the `en` and `en-sms` configs name."""

import random
import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from spacy.util import load_language_data, registry

from ...evaluation import read_tokens
from ...lexicon import Lexicon
from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED, Store
from ...lookups.tables import read_meanings, read_words
from ...message import Message
from ...scanning.scanner import PLACEHOLDERS
from ...screens.dictionary import looks_like_name
from ...selection.ngrams import NGrams
from ...sources import PairCounts, Source
from ...sources.listed import Table
from ...variants import load_config
from ..counting import count_ngrams
from ..mining import mine_phrases, mine_variants, settle_doubts
from ..posts import UNSURE, Post
from ..ranker import Trainer
from .corpora import labelled_lines, model_labelled, read_corpora, shared_task
from .vocabulary import build_lexicon

SLANG, ACRONYMS = "en/slang.tsv", "en/acronyms.tsv"
CAREFUL_CORPORA = ("self_dialogue", "chitchat", "goemotions_reddit")
WEIGHTS = {False: (4.0, 0.5), True: (0.5, 1.0)}
"""Of the shared task's posts and of the model-labelled samples, by whether the variant spells out acronyms."""
CLEAN_PER_CORPUS = 8000
DOUBTFUL, SURE = 0.1, 0.75
"""From these shares of a form's uses, a table entry is applied to the n-grams' text by context, and always."""
_QUANTITIES = frozenset(["3", "5", "6", "three", "five", "six", "several"])
_QUANTITY = re.compile(r"\b(?:two|three|four|five|six|several|a few|a couple of|some(?= \w+s\b))\b")


class Shared(NamedTuple):
    """What both variants are trained on."""

    corpora: dict[str, list[str]]
    clean: list[str]
    mined: PairCounts
    phrases: frozenset[str]


def settings_of(variant: str, stage: str) -> dict[str, Any]:
    section = load_config(variant)["components"][stage]["languages"]["en"]
    return dict(registry.resolve({"section": section})["section"])


def open_trainer(variant: str, mined: PairCounts, phrases: frozenset[str]) -> Trainer:
    store, generator = Store(), settings_of(variant, "noisy_candidates")
    # A config's sections have no order. Listed readings come first, so that an edit is credited to them.
    sources: dict[str, Source] = dict(sorted(generator["sources"].items(), key=lambda item: item[1].precedence))
    meanings: dict[str, dict[str, float]] = {}
    for source in sources.values():
        for form, shares in (read_meanings(store, source.file) if isinstance(source, Table) else {}).items():
            meanings[form] = meanings.get(form, {}) | shares
    phrases |= {form for form in meanings if " " in form}
    lexicon = store.model(generator["lexicon"], Lexicon)
    ngrams = store.model(settings_of(variant, "noisy_selector")["ngrams"], NGrams)
    return Trainer(store, lexicon, ngrams, sources, read_words(store, generator["blocked"]), meanings, mined, phrases)


def sure_readings(table: str) -> dict[str, str]:
    meanings = read_meanings(Store(), table)
    return {form: word for form, shares in meanings.items() for word, share in shares.items() if share >= SURE}


def standard_words(message: Message, readings: Mapping[str, list[str]]) -> list[str]:
    """The message with its sure slang replaced. Names keep their spelling, so the n-grams know "lil wayne"."""
    words = []
    for i, form in enumerate(message.forms):
        words += readings[form] if form in readings and not looks_like_name(message, i) else [form]
    return words


def build_shared(train: Path) -> Shared:
    """Write the lexicon and the n-grams."""
    corpora, choose = read_corpora(train), random.Random(0)
    scanned, clean = {}, []
    for name, lines in corpora.items():
        # What the ranker is trained on stays out of the n-grams, or context would look more telling than it is.
        labelled = labelled_lines(name)
        free = [i for i in range(len(lines)) if i not in labelled]
        choose.shuffle(free)
        held = CLEAN_PER_CORPUS * (name in CAREFUL_CORPORA)
        clean += [lines[i] for i in free[:held]]
        scanned[name] = [Message(lines[i]) for i in free[held:]]
    slang, generator = sure_readings(SLANG), settings_of("en", "noisy_candidates")
    arrays = build_lexicon(train, scanned, {*slang, *read_words(Store(), generator["blocked"])})
    write_archive(SHIPPED / generator["lexicon"], arrays)
    lexicon = Lexicon(arrays)

    messages = [message for corpus in scanned.values() for message in corpus]
    choose.shuffle(messages)
    typed = [message.forms for message in messages]
    readings = {form: reading.split(" ") for form, reading in slang.items()}
    standard = [standard_words(message, readings) for message in messages]
    doubts = {
        form: (word, share)
        for form, shares in read_meanings(Store(), SLANG).items()
        for word, share in reversed(shares.items())
        if DOUBTFUL <= share < SURE and form not in slang and " " not in word
    }
    settle_doubts(standard, doubts)
    # "2" and "4" alone are too rare to show where a quantity can stand, so other quantities lend their places.
    standard = [[choose.choice("224") if word in _QUANTITIES else word for word in words] for words in standard]
    ngrams = count_ngrams(standard, lambda word: word in lexicon.index or word in PLACEHOLDERS)
    write_archive(SHIPPED / settings_of("en", "noisy_selector")["ngrams"], ngrams)

    trainer = open_trainer("en", {}, frozenset())
    searching = {name: source for name, source in trainer.sources.items() if source.searches}
    mined = mine_variants(typed, trainer.proposer(trainer.learn({}, searching=True), searching), trainer.ngrams)
    # Mistaking a quantity for "to" or "for" does real harm, so those that are spelled out become examples too.
    clean += [_QUANTITY.sub("3", text) for text in clean if _QUANTITY.search(text)] * 2
    return Shared(corpora, clean, mined, mine_phrases(typed, lexicon))


def overruled_labels(trainer: Trainer, posts: list[list[tuple[str, str]]]) -> Mapping[tuple[str, str], str]:
    """The shared task writes slurs and Americanizes British spellings. This project does neither."""
    regional: Any = load_language_data(import_module("spacy_lookups_data").en["lexeme_norm"])
    standard = {form for form in regional if trainer.lexicon.is_known(form) and form not in trainer.meanings}
    return {
        (raw, wanted): raw
        for tokens in posts
        for raw, wanted in tokens
        if not trainer.blocked.isdisjoint(wanted.split(" ")) or (raw in standard and regional[raw] == wanted)
    } | {("naw", "now"): "no", ("nah", "now"): "no", ("w/", "w/"): "with"}


def spelling_out(post: Post, acronyms: PairCounts) -> Post:
    """The shared task leaves most acronyms, which says nothing of what they mean."""
    forms, labels = Message(post.text).forms, dict(post.labels)
    for i, form in enumerate(forms):
        if form in acronyms and (i, i) not in labels:
            labels[i, i] = next((word for word, share in acronyms[form].items() if share == 1), UNSURE)
    return post._replace(labels=labels)


def labelled_posts(trainer: Trainer, train: Path, corpora: Mapping[str, list[str]]) -> Iterator[Post]:
    bold = ACRONYMS in trainer.store.files
    of_tweets, of_samples = WEIGHTS[bold]
    tweets = read_tokens(train / "lexnorm/en.norm")
    acronyms = read_meanings(Store(), ACRONYMS)
    for post in shared_task(tweets, overruled_labels(trainer, tweets)):
        yield (spelling_out(post, acronyms) if bold else post)._replace(weight=of_tweets)
    for name, lines in corpora.items():
        yield from (post._replace(weight=of_samples) for post in model_labelled(name, lines, acronyms=bold))


def build_ranker(variant: str, train: Path, shared: Shared) -> None:
    trainer = open_trainer(variant, shared.mined, shared.phrases)
    trained = trainer.train(list(labelled_posts(trainer, train, shared.corpora)), shared.clean)
    write_archive(SHIPPED / settings_of(variant, "noisy_oov")["dictionary"].doubts, trained.doubts)
    write_archive(SHIPPED / settings_of(variant, "noisy_candidates")["model"], trained.generator)
    write_archive(SHIPPED / settings_of(variant, "noisy_selector")["model"], trained.selector)
