"""The benchmark's table for Arabic."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..evaluation import normalize_tokens, read_tokens
from ..loading import load
from ..morphology.letters import bare, fold
from ..training.tagging.scoring import score_segments
from .accuracy import read_columns, word_errors

COLUMNS = ("Measure", "Variant", "File", "Figure")


def _normalized(variant: str, texts: Sequence[str]) -> list[str]:
    return [bare(doc._.normalized) for doc in load(variant).pipe(texts)]


def rows(folder: Path) -> Iterator[Sequence[object]]:
    blocks = (path := folder / "ar-msa.seg").read_text("utf-8").strip("\n").split("\n\n")
    figures = score_segments(load("ar"), [[line.split("\t") for line in block.split("\n")] for block in blocks], "arb")
    yield "Words cut right, %", "`ar`", path.name, figures["segmentation"]
    yield "Words cut and tagged right, %", "`ar`", path.name, figures["with_tags"]
    path = folder / "ar-msa-clean.txt"
    clean = [row[0] for row in read_columns(path)]
    plain = list(map(bare, clean))
    for variant in ("ar", "ary", "arz-msa"):
        share = word_errors(_normalized(variant, clean), plain) / word_errors([""] * len(plain), plain)
        yield "Words changed per 1,000", f"`{variant}`", path.name, f"{1000 * share:.1f}"
    for variant in ("ary-coda", "arz-coda"):
        typed, wanted = zip(*read_columns(path := folder / f"{variant}.pairs"), strict=True)
        references = list(map(bare, wanted))
        left = word_errors(_normalized(variant, typed), references) / word_errors(list(map(bare, typed)), references)
        yield "Word errors removed, %", f"`{variant}`", path.name, f"{100 - 100 * left:.1f}"
    gold = read_tokens(path := folder / "ary-arabizi.script")
    right = [
        fold(token._.normalized) == fold(bare(word))
        for doc, post in zip(normalize_tokens(load("ary"), gold), gold, strict=True)
        for token, (_, word) in zip(doc, post, strict=True)
        if word.strip("_") and token._.script == "Latn"
    ]
    yield "Arabizi words right, %", "`ary`", path.name, f"{100 * sum(right) / len(right):.1f}"
