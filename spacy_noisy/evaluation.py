"""Scores a pipeline on tokens with known normalizations, as MultiLexNorm does."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from .lookups.tables import table_lines

TokenPairs = list[tuple[str, str]]


def read_tokens(path: Path) -> list[TokenPairs]:
    """Lines of raw TAB normalized, with a blank line between posts. An empty normalization merges leftwards.

    Some sets write a space as `_`.
    """
    posts: list[TokenPairs] = [[]]
    empty = []
    for number, line in enumerate(table_lines(path, path.read_bytes()), 1):
        raw, tab, wanted = line.rstrip(" ").partition("\t")
        if not line.strip():
            posts.append([])
        elif not (raw.strip() and tab) or "\t" in wanted.rstrip("\t"):
            raise ValueError(f"{path}, line {number}: expected a token, a tab and its normalization, got {line!r}")
        else:
            empty += [] if wanted.strip() else [number]
            posts[-1].append((raw.strip(), " ".join((wanted if "_" in raw else wanted.replace("_", " ")).split())))
    if not any(posts):
        raise ValueError(f"{path} has no tokens.")
    if 3 * len(empty) > sum(map(len, posts)):
        raise ValueError(
            f"{path}, line {empty[0]}: an empty normalization joins a token to the one before, and over a third are "
            "empty. A token that is right as typed is written twice."
        )
    return [post for post in posts if post]


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2) if whole else 0.0


def score_tokens(gold: Sequence[TokenPairs], outputs: Sequence[Sequence[str]]) -> dict[str, float]:
    """ERR is right changes less needless ones, over needed ones. Case counts only if the gold has capitals."""
    fold = str.lower if all(wanted == wanted.lower() for post in gold for _, wanted in post) else str
    n: Counter[str] = Counter()
    for post, output in zip(gold, outputs, strict=True):
        for (typed, wanted), written in zip(post, output, strict=True):
            raw, got = fold(typed), fold(written)
            n.update(needed=wanted != raw, proposed=got != raw, right=got == wanted != raw, harm=wanted == raw != got)
    return {
        "err": _percent(n["right"] - n["harm"], n["needed"]),
        "precision": _percent(n["right"], n["proposed"]),
        "recall": _percent(n["right"], n["needed"]),
        "f1": _percent(2 * n["right"], n["proposed"] + n["needed"]),
    }


def normalize_tokens(nlp: Language, gold: Sequence[TokenPairs]) -> list[Doc]:
    return list(nlp.pipe(Doc(nlp.vocab, words=[raw for raw, _ in post]) for post in gold))


def evaluate(nlp: Language, gold: Sequence[TokenPairs]) -> dict[str, float]:
    return score_tokens(gold, [[token._.normalized for token in doc] for doc in normalize_tokens(nlp, gold)])
