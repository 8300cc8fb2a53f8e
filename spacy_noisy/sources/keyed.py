"""The base of the sources that look a form up by a key that it shares with its standard spelling."""

from collections.abc import Iterable
from functools import partial

from ..lookups.archive import Arrays, pack_strings, unpack_strings
from . import Evidence, Proposals, Propose, Resources, Source


class KeyedSource(Source):
    """The lexicon's keys are computed at build time."""

    searches = True
    most = 20
    """How many words a key holds: the most frequent."""

    def word_keys(self, word: str) -> Iterable[str]:
        raise NotImplementedError

    def form_keys(self, form: str) -> Iterable[str]:
        raise NotImplementedError

    def learn(self, evidence: Evidence) -> Arrays:
        index: dict[str, list[str]] = {}
        for word in evidence.lexicon.targets:
            for key in dict.fromkeys(self.word_keys(word)):
                index.setdefault(key, []).append(word)
        keys = sorted(filter(None, index))
        return {"keys": pack_strings(keys), "words": pack_strings(" ".join(index[key][: self.most]) for key in keys)}

    def open(self, resources: Resources) -> Propose:
        index = dict(zip(*(unpack_strings(resources.learned[name]) for name in ("keys", "words")), strict=True))

        def propose(form: str) -> Proposals:
            return {word: 1.0 for key in self.form_keys(form) for word in index.get(key, "").split()}

        return partial(map, propose)
