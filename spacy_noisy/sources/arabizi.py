"""Arabic spellings of a word in Latin letters."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..lookups.tables import read_rows
from ..morphology.letters import attach
from . import Proposals, Propose, Resources
from .transliteration import Transliteration


@dataclass(kw_only=True)
class Arabizi(Transliteration):
    """bghit → بغيت. Each of the `articles` joins the word after it: el 3am → العام."""

    articles: str

    def open(self, resources: Resources) -> Propose:
        convert, rows = super().open(resources), read_rows(resources.store, self.articles, 3)
        prefixes = {form: written for typed, written, *_ in rows for form in typed.split()}

        def spell(form: str, spellings: Proposals) -> Proposals:
            first, _, rest = form.partition(" ")
            if first not in prefixes:
                return {} if rest else spellings
            joined: dict[str, float] = {} if rest else {prefixes[first]: 1.0}
            for word, chance in spellings.items() if rest else ():
                # A number or a code is spelled as typed.
                if not word.isascii():
                    text = attach(prefixes[first], word)
                    joined[text] = joined.get(text, 0) + chance
            return joined

        def propose(forms: Sequence[str]) -> list[Proposals]:
            return list(map(spell, forms, convert([form.rpartition(" ")[2] for form in forms]), strict=True))

        return propose
