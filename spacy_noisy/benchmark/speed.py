"""The benchmark's speed table. Each timing is CPU time in a new process, so caches start cold; loading is apart."""

import contextlib
import multiprocessing
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

import spacy

from ..cli.commands.normalize import write_normalized
from ..evaluation import read_tokens
from ..lexicon import Lexicon
from ..loading import load
from ..lookups.store import Store
from .accuracy import read_columns
from .peers import PEERS

COLUMNS = ("Input", "System", "Words/s", "Of the first row's speed", "Load, s")
ROUNDS = 2
STOCK_MODEL = "en_core_web_sm"
TOKENIZER, WITH_NOISY = "spaCy's bare tokenizer", f'{STOCK_MODEL} + `add_pipe("noisy")`'

Job = Callable[[Sequence[str]], object]


def _open(system: str) -> Job:
    if system in PEERS:
        correct = PEERS[system]()
        return lambda texts: list(map(correct, texts))
    if system in (TOKENIZER, STOCK_MODEL, WITH_NOISY):
        stock = spacy.blank("en") if system == TOKENIZER else spacy.load(STOCK_MODEL)
        if system == WITH_NOISY:
            stock.add_pipe("noisy", first=True).preload()  # type: ignore[attr-defined]
        return lambda texts: sum(map(len, stock.pipe(texts)))
    variant, interface = system.replace("`", "").split(", ")
    if interface == "add_pipe":
        nlp = spacy.blank("xx")
        nlp.add_pipe("noisy", config={"variant": variant}).preload()  # type: ignore[attr-defined]
    else:
        nlp = load(variant)

    def through_files(texts: Sequence[str]) -> None:
        with (
            tempfile.TemporaryDirectory() as folder,
            Path(os.devnull).open("w") as sink,
            contextlib.redirect_stdout(sink),
        ):
            (path := Path(folder, "messages.txt")).write_text("\n".join(texts), "utf-8")
            write_normalized(nlp, [str(path)])

    jobs: dict[str, Job] = {
        "nlp.pipe": lambda texts: [doc._.normalized for doc in nlp.pipe(texts)],
        "nlp(text)": lambda texts: [nlp(text)._.normalized for text in texts],
        "CLI": through_files,
    }
    return jobs["nlp.pipe" if interface == "add_pipe" else interface]


def _seconds(system: str, texts: Sequence[str]) -> tuple[float, float]:
    start = time.process_time()
    job = _open(system)
    loaded = time.process_time()
    job(texts)
    return time.process_time() - loaded, loaded - start


def _mistype(word: str, chance: random.Random) -> str:
    at = chance.randrange(len(word))
    return word[:at] + chance.choice(["", word[at] * 2, chance.choice("abcdefghijklmnopqrstuvwxyz")]) + word[at + 1 :]


def _lines(words: Sequence[str]) -> list[str]:
    return [" ".join(words[start : start + 10]) for start in range(0, len(words), 10)]


def _every_way(variant: str) -> list[str]:
    return [f"`{variant}`, {interface}" for interface in ("`nlp.pipe`", "`nlp(text)`", "`add_pipe`", "CLI")]


def _inputs(folder: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    """A name, the messages, and the systems to time on them."""
    chance, lexicon = random.Random(0), Store().model("en/lexicon.npz", Lexicon)
    tweets, sms = ([row[0] for row in read_columns(folder / name)] for name in ("en-stream.txt", "en-sms.pairs"))
    english = [TOKENIZER, *_every_way("en"), *PEERS]
    yield f"{len(tweets):,} tweets", tweets, english
    yield "200 tweets", tweets[-200:], english
    retyped = [
        " ".join(_mistype(word, chance) if len(word) > 3 and chance.random() < 0.03 else word for word in text.split())
        for text in sms * 20
    ]
    yield "SMS × 20, with a new typo in 3% of longer words", retyped, [TOKENIZER, "`en-sms`, `nlp.pipe`", *PEERS]
    typos = (_mistype(_mistype(word, chance), chance) for word in lexicon.targets[:20_000] if len(word) > 4)
    unseen = [word for word in dict.fromkeys(typos) if word not in lexicon.index][:10_000]
    yield f"{len(unseen):,} unseen words", _lines(unseen), [TOKENIZER, "`en`, `nlp.pipe`", *PEERS]
    hindi = [" ".join(raw for raw, _ in post) for post in read_tokens(folder / "hi.script")]
    yield (
        "Romanized Hindi sentences",
        hindi,
        [TOKENIZER, "`hi`, `nlp.pipe`", "`hi`, `nlp(text)`", "`hi-en`, `nlp.pipe`"],
    )
    for lang in ("hi", "ml"):
        rare = list(dict.fromkeys(row[0] for row in read_columns(folder / f"{lang}.words")))[:3000]
        yield f"{len(rare):,} held-out `{lang}` words", _lines(rare), [TOKENIZER, f"`{lang}`, `nlp.pipe`"]
    comments = [row[0] for row in read_columns(folder / "ary-comments.txt")]
    arabic = [TOKENIZER, *_every_way("ar"), "`ary`, `nlp.pipe`", "`arz-coda`, `nlp.pipe`", "`arz-msa`, `nlp.pipe`"]
    yield f"{len(comments):,} Moroccan comments", comments, arabic
    yield "Arabic news", [row[0] for row in read_columns(folder / "ar-msa-clean.txt")], arabic[:2]
    labelled = read_columns(folder / "tweets.messages")
    for lang, name in (("de", "German"), ("es", "Spanish"), ("it", "Italian")):
        own = [text for label, text in labelled if label == lang]
        yield f"{len(own)} {name} tweets", own, [TOKENIZER, f"`{lang}`, `nlp.pipe`"]
    mixed = [row[1] for row in labelled]
    yield "Tweets in seven languages", mixed, [TOKENIZER, "`multi`, `nlp.pipe`"]
    if find_spec(STOCK_MODEL):
        yield "3,000 tweets", tweets[:3000], [STOCK_MODEL, WITH_NOISY]


def rows(folder: Path) -> Iterator[Sequence[object]]:
    """The best of two rounds, in which the systems take turns."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name, texts, systems in _inputs(folder):
            rounds = [[pool.apply(_seconds, (system, texts)) for system in systems] for _ in range(ROUNDS)]
            best = [min(timings) for timings in zip(*rounds, strict=True)]
            words = sum(len(text.split()) for text in texts)
            for system, (running, loading) in zip(systems, best, strict=True):
                label = name if system == systems[0] else ""
                yield (
                    label,
                    system,
                    f"{round(words / running, -2):,.0f}",
                    f"{best[0][0] / running:.2f}",
                    f"{loading:.1f}",
                )
