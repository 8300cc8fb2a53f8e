"""Words that the form is short for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .keyed import KeyedSource
from .spelling import is_spelled, squeeze


@dataclass
class Shortening(KeyedSource):
    """Dropped vowels (tmrrw), dropped or respelled endings (walkin, playa), and both (tlkin).

    `endings` maps an ending as typed to the standard endings that it may stand for.
    """

    vowels: str
    endings: Mapping[str, Sequence[str]] | None = None
    most = 8
    precedence = 4

    def word_keys(self, word: str) -> Iterable[str]:
        return [squeeze(word[:1] + "".join([c for c in word[1:] if c not in self.vowels and c != "'"]))]

    def form_keys(self, form: str) -> Iterable[str]:
        if not is_spelled(form):
            return ()
        form = squeeze(form)
        restored = [
            form.removesuffix(typed) + ending
            for typed, endings in (self.endings or {}).items()
            if form.endswith(typed)
            for ending in endings
        ]
        return [key for spelling in (form, *restored) for key in self.word_keys(spelling)]
