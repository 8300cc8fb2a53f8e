"""Native spellings of a romanized word."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..detection.scripts import LATIN, script_of
from ..transliteration import Suffixes, Transliterator
from ..transliteration.directions import plain_latin
from ..transliteration.transliterator import Candidates
from . import Proposals, Propose, Resources, Source


@dataclass
class Transliteration(Source):
    """ghar → घर. With a table of `suffixes`, a word and the suffix typed after it become one: phone er → ফোনের."""

    speller: str
    romanizer: str
    lexicon: str
    common: str | None = None
    suffixes: str | None = None
    verbatim: str | None = None

    def open(self, resources: Resources) -> Propose:
        store = resources.store
        convert = Transliterator(store, self.speller, self.romanizer, self.lexicon, self.common, verbatim=self.verbatim)
        suffixes = Suffixes(store, self.suffixes) if self.suffixes else None

        def spell(form: str, spellings: Candidates) -> Proposals:
            _, _, suffix = form.partition(" ")
            if not suffix:
                return dict(spellings)
            if suffixes and spellings and suffixes.attach(spellings[0][0], suffix):
                return {word: chance for stem, chance in spellings if (word := suffixes.attach(stem, suffix))}
            return {}

        def propose(forms: Sequence[str]) -> list[Proposals]:
            # The language's other sources may be there for words in its own script.
            typed = [form for form in forms if script_of(form) == LATIN]
            stems = [plain_latin(form.partition(" ")[0]) for form in typed]
            found = dict(zip(typed, map(spell, typed, convert(stems), strict=True), strict=True))
            return [found.get(form, {}) for form in forms]

        return propose
