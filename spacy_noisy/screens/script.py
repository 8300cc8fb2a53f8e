"""The screen of a language that is typed in another script than its own."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise

import regex

from ..detection import script_of
from ..lookups.store import Store
from ..message import Message, Suspect
from ..transliteration import Suffixes
from . import Flag, Flagged


@cache
def _letter(script: str) -> regex.Pattern[str]:
    """Decorative alphabets such as 𝐛𝐨𝐥𝐝 belong to no script, but may stand for any."""
    return regex.compile(rf"[\p{{Script={script}}}[\p{{Script=Common}}&&\p{{Cased}}]]", regex.VERSION1)


@dataclass
class ScriptScreen:
    """Every word in `script` is a suspect, and so is a word together with one of the `suffixes` typed after it."""

    script: str
    suffixes: str | None = None
    initialisms: int = 0
    """Among words in lower case, one in capitals with up to this many letters stays: JSK."""

    def open(self, store: Store) -> Flag:
        return partial(self._flag, Suffixes(store, self.suffixes).forms if self.suffixes else ())

    def _flag(self, suffixes: Container[str], message: Message, lang: str) -> Flagged:
        forms, langs = message.forms, message.langs
        if not (message.text.isascii() or _letter(self.script).search(message.text)):
            return [], []
        words = [
            i
            for i, kind in enumerate(message.kinds)
            if kind == "word" and (not langs or langs[i] == lang) and script_of(forms[i]) == self.script
            # In mixed text a capital on its own is a label: plan B.
            if not (langs and len(forms[i]) == 1 and message.texts[i].isupper() and not message.opens_sentence(i))
        ]
        if self.initialisms and not (len(words) > 1 and message.text.isupper()):
            words = [i for i in words if not (1 < len(forms[i]) <= self.initialisms and message.texts[i].isupper())]
        suspects = [Suspect(i, i, forms[i], lang) for i in words]
        suspects += [
            Suspect(i, j, f"{forms[i]} {forms[j]}", lang)
            for i, j in pairwise(words)
            if forms[j] in suffixes and j == i + 1 and message.gaps[i] == " "
        ]
        return suspects, words
