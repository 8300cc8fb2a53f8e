"""A noisy romanizer, by the rules of `romanization.tsv`."""

import random
import re
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ...lookups.store import Store
from ...lookups.tables import read_rows


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    options: list[str]
    cumulative_weights: list[float]

    def draw(self, chance: random.Random, match: re.Match[str]) -> str:
        (option,) = chance.choices(self.options, cum_weights=self.cumulative_weights)
        return match.expand(option) if "\\" in option else option


def _rules() -> list[Rule]:
    rules = []
    for pattern, cell in read_rows(Store(), str(Path(__file__).with_name("romanization.tsv")), 2):
        options, weights = zip(*(option.split(":") for option in cell.replace("_", "").split()), strict=True)
        rules.append(Rule(re.compile(pattern, re.MULTILINE), list(options), list(accumulate(map(float, weights)))))
    return rules


def romanized(words: Sequence[str], chance: random.Random | None = None) -> list[str]:
    """One way to type each word, which may be in Arabic script, a transcription or Arabizi already.

    Without `chance`, it is the most careful way.
    """
    text = "\n".join(words)
    for rule in _rules():
        text = rule.pattern.sub(partial(rule.draw, chance) if chance else rule.options[0], text)
    return text.replace(" ", "").split("\n")
