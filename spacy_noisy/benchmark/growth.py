"""The benchmark's table of hard input: whether time grows in step with size."""

import random
import time
from collections.abc import Callable, Iterator, Sequence

from ..loading import load

COLUMNS = ("Input", "Characters", "Slowest variant", "Seconds", "Worst growth for 4 times the size")
VARIANTS = ("en", "de", "hi-en", "ar", "ary", "arz-msa", "multi")
"""One of each kind: the others differ from these in their data alone."""
_TOO_SHORT_TO_COMPARE = 0.02

_WORDS = "u r gr8 see mujhe nhi pata ich hab wach kayn 3lik وكبيوتنا جمييييل زي ما كا يمشي 2 :) #tag , ."


def _message(size: int) -> str:
    return " ".join(random.Random(0).choices(_WORDS.split(), k=size // 4))[:size]


INPUTS: dict[str, tuple[int, Callable[[int], str]]] = {
    "One Latin word": (100_000, lambda size: "".join(random.Random(0).choices("abdehiklmnorstu", k=size))),
    "One Arabic word": (100_000, lambda size: "".join(random.Random(0).choices("البتكمنهوي", k=size))),
    "One stretched word": (100_000, lambda size: "s" + "o" * size),
    "Emoji after a URL": (10_000, lambda size: "https://example.com/a" + "😂" * size),
    "Stacked combining marks": (100_000, lambda size: "e" + "\u0301" * (size // 2) + " ب" + "\u064e" * (size // 2)),
    "One message of mixed words": (1_000_000, _message),
}


def rows(variants: Sequence[str] = VARIANTS) -> Iterator[Sequence[object]]:
    pipelines = {variant: load(variant) for variant in variants}
    for name, (size, make) in INPUTS.items():
        timings = {}
        for variant, nlp in pipelines.items():
            seconds = []
            for text in map(make, (size // 100, size // 4, size)):
                start = time.process_time()
                nlp(text)
                seconds.append(time.process_time() - start)
            timings[variant] = seconds[2], seconds[2] / max(seconds[1], _TOO_SHORT_TO_COMPARE)
        slowest = max(timings, key=timings.__getitem__)
        growth = max(growth for _, growth in timings.values())
        yield name, f"{size:,}", f"`{slowest}`", f"{timings[slowest][0]:.2f}", f"{growth:.1f}"
