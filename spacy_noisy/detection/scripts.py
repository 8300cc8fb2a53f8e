"""Writing systems: which one a word is in, and which language that implies."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

import regex

from ..caching import StringCache
from ..lookups.store import Store
from ..lookups.tables import read_rows

LATIN = "Latn"
NO_SCRIPT = "Zyyy"
UNLISTED_SCRIPT = "Zzzz"
UNDETERMINED = "und"

# The Unicode scripts in modern use, by ISO 15924 code, which `regex` takes as the property's value.
_CODES = """Latn Arab Deva Beng Cyrl Hani Hira Kana Hang Grek Hebr Thai Taml Telu Knda Mlym Gujr Guru Orya Sinh
Armn Geor Ethi Khmr Laoo Mymr Tibt Thaa Tfng Syrc Mong Bopo Cher Cans Nkoo Olck Mtei Yiii Vaii Adlm Java Bali
Sund Copt Runr"""


@cache
def _letter() -> regex.Pattern[str]:
    scripts = "|".join(rf"(?P<{code}>\p{{Script={code}}})" for code in _CODES.split())
    return regex.compile(rf"(?=\p{{L}})(?!\p{{Script=Common}})(?:{scripts}|(?P<{UNLISTED_SCRIPT}>.))")


def _script_of_character(character: str) -> str | None:
    if not character.isalpha():
        return None
    # Decorative alphabets such as 𝐛𝐨𝐥𝐝 belong to no script until they are normalized.
    found = _letter().match(unicodedata.normalize("NFKC", character))
    return found.lastgroup if found else None


_characters = StringCache(_script_of_character, size=20_000)


def letters_by_script(text: str) -> Counter[str]:
    return Counter(filter(None, map(_characters.__getitem__, text)))


def _main_script(word: str) -> str:
    counts = letters_by_script(word)
    return max(counts, key=counts.__getitem__, default=NO_SCRIPT)


_words = StringCache(_main_script, size=30_000)


def script_of(word: str) -> str:
    """The ISO 15924 code of most of the word's letters: `Zyyy` if it has none, `Zzzz` for a rare script."""
    if word.isascii():
        return LATIN if word.lower() != word.upper() else NO_SCRIPT
    return _words[word]


class ScriptLanguages:
    """The language that a script stands for, from rows of: script, language, scripts that it defers to."""

    def __init__(self, store: Store, table: str) -> None:
        rows = read_rows(store, table, 3)
        self.languages = {script.title(): language for script, language, *_ in rows}
        self._defers_to = {script.title(): "".join(others).title().split() for script, _, *others in rows}

    def language(self, script: str, message: Iterable[str]) -> str:
        if others := self._defers_to.get(script):
            present = letters_by_script("".join(message))
            script = next((other for other in others if other in present), script)
        return self.languages.get(script, UNDETERMINED)
