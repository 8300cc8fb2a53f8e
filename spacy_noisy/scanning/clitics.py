"""Splits words into tokens at their clitics."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise

from .scanner import fold


class Clitics:
    """`contractions` maps a lowercase word to its (token, norm) pairs; `suffixes` come off any other word."""

    def __init__(self, contractions: Mapping[str, Sequence[tuple[str, str]]], suffixes: Iterable[str] = ()) -> None:
        self.contractions, self.suffixes = contractions, tuple(suffixes)
        if any("'" not in suffix for suffix in self.suffixes):
            raise ValueError(f"Each of the tokenizer's suffixes needs an apostrophe, like 's. Got: {self.suffixes}")
        self.unmarked = frozenset(word for word in contractions if "'" not in word)

    def find(self, forms: Sequence[str]) -> list[int]:
        """The indexes of the forms that may have a clitic."""
        if "'" not in "".join(forms) and self.unmarked.isdisjoint(forms):
            return []
        return [i for i, form in enumerate(forms) if "'" in form or form in self.unmarked]

    def split(self, word: str) -> list[tuple[str, str | None]]:
        """(token, norm) pairs whose tokens join to `word`. The norm is None where the token's own will do."""
        folded = fold(word)
        parts = self.contractions.get(folded)
        if parts and len(folded) == len(word):
            cuts = pairwise(accumulate((len(text) for text, _ in parts), initial=0))
            return [(word[start:end], norm) for (start, end), (_, norm) in zip(cuts, parts, strict=True)]
        if folded.endswith(self.suffixes):
            size = next(len(suffix) for suffix in self.suffixes if folded.endswith(suffix))
            if size < len(word):
                return [(word[:-size], None), (word[-size:], None)]
        return [(word, None)]
