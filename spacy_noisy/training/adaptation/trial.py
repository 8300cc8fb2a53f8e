"""Measures adapting: `en` learns from half of the Ubuntu chat, and its edits are counted in the other half."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import batched, chain
from pathlib import Path

from spacy.language import Language

from ...evaluation import TokenPairs, evaluate, read_tokens
from ...lexicon import Lexicon
from ...loading import load
from ...lookups.store import Store
from ...scanning.scanner import fold
from ..english.corpora import read_corpora
from . import adapt
from .planting import invent_plants

BLOCK, SMALL, SHOWN = 1000, 10, 15
"""The halves take blocks of lines in turn, so that few conversations are in both. A small set is every tenth line."""

type Edits = set[tuple[int, int, str, str]]
"""Line, offset, original and replacement."""


def _edits(nlp: Language, lines: Sequence[str]) -> Edits:
    edits = ((number, edit) for number, doc in enumerate(nlp.pipe(lines)) for edit in doc._.edits)
    return {(number, edit.start, fold(edit.original), fold(edit.replacement)) for number, edit in edits}


def _summary(edits: Edits) -> str:
    counts = Counter(f"{original} > {replacement}" for _, _, original, replacement in sorted(edits))
    return f"{len(edits):,}: {', '.join(f'{edit} ({count})' for edit, count in counts.most_common(SHOWN))}"


def _on_real_text(ours: Sequence[str], others: Sequence[str], gold: Sequence[TokenPairs]) -> Iterator[str]:
    nlp = load("en")
    before, err, start = _edits(nlp, others), evaluate(nlp, gold)["err"], time.process_time()
    learned = adapt(nlp, ours)
    yield f"adapted to {sum(len(line.split()) for line in ours):,} words in {time.process_time() - start:.0f} s"
    yield f"learned {sum(not word.is_handle for word in learned)} words; left out {sum(w.is_handle for w in learned)}"
    after = _edits(nlp, others)
    yield f"edits still made {_summary(before & after)}"
    yield f"edits no longer made {_summary(before - after)}"
    yield f"new edits {_summary(after - before)}"
    yield f"ERR on tweets {err} before, {evaluate(nlp, gold)['err']} after"


def _on_planted_text(ours: Sequence[str], others: Sequence[str], seed: int) -> Iterator[str]:
    choose = random.Random(seed)
    plants = invent_plants(ours, Store().model("en/lexicon.npz", Lexicon), choose)
    names, slips = {*plants.names.values()}, {(slip, word) for word, (slip, _) in plants.slips.items()}
    ours = plants.plant(ours, choose)
    others = [new for old, new in zip(others, plants.plant(others, choose), strict=True) if new != old]

    def counts(nlp: Language) -> str:
        edits = _edits(nlp, others)
        damaged, mended = sum(edit[2] in names for edit in edits), sum(edit[2:] in slips for edit in edits)
        return f"{damaged:,} uses of names changed, {mended:,} misspellings mended"

    yield f"planted {len(names)} names and {len(slips)} misspellings"
    yield f"before: {counts(load('en'))}"
    for lines in (ours[::SMALL], ours):
        adapt(nlp := load("en"), lines)
        yield f"after {len(lines):,} lines: {counts(nlp)}"


def trial(data: Path, seed: int) -> Iterator[str]:
    blocks = list(batched(read_corpora(data / "train")["ubuntu_irc"], BLOCK, strict=False))
    ours, others = (list(chain.from_iterable(blocks[first::2])) for first in (0, 1))
    yield from _on_real_text(ours, others, read_tokens(data / "eval/en.norm"))
    yield from _on_planted_text(ours, others, seed)
