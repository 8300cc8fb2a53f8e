"""Native spellings of a romanized word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..transliteration import Suffixes, Transliterator
from ..transliteration.directions import plain_latin
from . import Proposals, Propose, Resources, Source


@dataclass
class Transliteration(Source):
    """ghar → घर. With a table of `suffixes`, a word and the suffix typed after it become one: phone er → ফোনের."""

    speller: str
    romanizer: str
    lexicon: str
    common: str | None = None
    suffixes: str | None = None

    def open(self, resources: Resources) -> Propose:
        convert = Transliterator(resources.store, self.speller, self.romanizer, self.lexicon, self.common)
        suffixes = Suffixes(resources.store, self.suffixes) if self.suffixes else None

        def propose(forms: Sequence[str]) -> Iterator[Proposals]:
            parts = [form.partition(" ") for form in forms]
            stems = [stem if stem.isascii() else plain_latin(stem) for stem, _, _ in parts]
            for (_, _, suffix), spellings in zip(
                parts, convert([stem.replace("'", "") for stem in stems]), strict=True
            ):
                if not suffix:
                    yield dict(spellings)
                elif suffixes and spellings and suffixes.attach(spellings[0][0], suffix):
                    yield {word: chance for stem, chance in spellings if (word := suffixes.attach(stem, suffix))}
                else:
                    yield {}

        return propose
