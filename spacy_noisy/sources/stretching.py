"""Words whose letters the form repeats."""

from collections.abc import Iterable
from dataclasses import dataclass

from .keyed import KeyedSource
from .spelling import squeeze


@dataclass
class Stretching(KeyedSource):
    """goooood → good, god. The key also ignores apostrophes, so dont and dontttt both find don't."""

    most = 4
    precedence = 2

    def word_keys(self, word: str) -> Iterable[str]:
        return [squeeze(word.replace("'", ""))]

    def form_keys(self, form: str) -> Iterable[str]:
        return self.word_keys(form)
