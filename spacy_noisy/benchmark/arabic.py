"""The benchmark's table for Arabic."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..loading import load
from ..morphology.letters import bare, fold
from ..training.arabic_corpora import read_blocks
from ..training.tagging.scoring import score_segments
from .accuracy import read_columns, word_errors
from .languages import labelled_tokens, share_right

COLUMNS = ("Measure", "Variant", "File", "Figure")


def _normalized(variant: str, texts: Sequence[str]) -> list[str]:
    return [bare(doc._.normalized) for doc in load(variant).pipe(texts)]


def rows(folder: Path) -> Iterator[Sequence[object]]:
    figures = score_segments(load("ar"), read_blocks(path := folder / "ar-msa.seg"), "arb")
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
    tokens = labelled_tokens("ary", path := folder / "ary-arabizi.script")
    right = (fold(token._.normalized) == fold(bare(word)) for token, word in tokens if token._.script == "Latn")
    yield "Arabizi words right, %", "`ary`", path.name, share_right(right)
