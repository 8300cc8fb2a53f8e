"""The benchmark's accuracy tables."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import regex
from rapidfuzz.distance import Levenshtein

from ..evaluation import TokenPairs, evaluate, normalize_tokens, read_tokens, score_tokens
from ..loading import load
from ..lookups.store import Store
from ..lookups.tables import read_words
from ..scanning.scanner import fold
from .peers import PEERS, Corrector

SYSTEM_COLUMNS = (
    "System",
    "Tweets, ERR",
    "SMS, error reduction",
    "Reddit, error reduction",
    "Clean text, changes per 1,000",
)
THRESHOLD_COLUMNS = ("threshold", "Precision", "Recall", "F1", "ERR")
CALIBRATION_COLUMNS = ("Variant", "Proposed changes", "Mean confidence", "Right", "Expected calibration error")

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:'\p{L}+)*")


def read_columns(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").split("\n") if line]


def _tweets(folder: Path) -> list[TokenPairs]:
    """The gold turns a reclaimed word into a slur. That label is dropped, and the word counts as right as typed."""
    slurs = read_words(Store(), "en/slurs.txt")
    return [[(raw, raw if new in slurs else new) for raw, new in post] for post in read_tokens(folder / "en.norm")]


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(unicodedata.normalize("NFC", text)))


def word_errors(texts: Sequence[str], references: Sequence[str]) -> int:
    pairs = zip(texts, references, strict=True)
    return sum(Levenshtein.distance(_words(text), _words(wanted)) for text, wanted in pairs)


def _on_messages(folder: Path, correct: Corrector) -> Iterator[str]:
    for name in ("en-sms.pairs", "en-reddit.pairs"):
        raw, wanted = zip(*read_columns(folder / name), strict=True)
        yield f"{100 - 100 * word_errors(list(map(correct, raw)), wanted) / word_errors(raw, wanted):.1f}"
    clean = [row[0] for row in read_columns(folder / "en-clean.txt")]
    yield f"{1000 * word_errors(list(map(correct, clean)), clean) / word_errors([''] * len(clean), clean):.1f}"


def _ours(variant: str) -> Corrector:
    nlp = load(variant)
    return lambda text: str(nlp(text)._.normalized)


def by_system(folder: Path) -> Iterator[Sequence[object]]:
    gold = _tweets(folder)
    for variant in ("en", "en-sms"):
        yield f"`{variant}`", f"{evaluate(load(variant), gold)['err']:.1f}", *_on_messages(folder, _ours(variant))
    for name, open_peer in PEERS.items():
        correct = open_peer()
        scores = score_tokens(gold, [[correct(raw) for raw, _ in post] for post in gold])
        yield name, f"{scores['err']:.1f}", *_on_messages(folder, correct)


def by_threshold(folder: Path) -> Iterator[Sequence[object]]:
    gold = _tweets(folder)
    for threshold in (0.2, 0.3, 0.4, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9, 0.95):
        scores = evaluate(load("en", threshold=threshold), gold)
        yield threshold, *(f"{scores[name]:.1f}" for name in ("precision", "recall", "f1", "err"))


def calibration(folder: Path) -> Iterator[Sequence[object]]:
    """The changes fall into ten bins by confidence; the error is the mean gap between confidence and share right."""
    gold = _tweets(folder)
    changes = [
        (token._.confidence, token._.normalized.lower() == wanted)
        for doc, post in zip(normalize_tokens(load("en"), gold), gold, strict=True)
        for token, (_, wanted) in zip(doc, post, strict=True)
        if token._.normalized != token.text
    ]
    gaps: dict[int, float] = defaultdict(float)
    for confidence, right in changes:
        gaps[min(int(10 * confidence), 9)] += confidence - right
    totals = (*map(sum, zip(*changes, strict=True)), sum(map(abs, gaps.values())))
    yield "`en`", len(changes), *(f"{total / len(changes):.3f}" for total in totals)
