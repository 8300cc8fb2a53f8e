"""Reads the data that a training config names."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from ...evaluation import TokenPairs, read_tokens
from ...lookups.store import Store
from ...lookups.tables import decode, read_meanings, read_words, table_lines
from ...message import Message
from ...rewriting.typography import lower
from ...scanning.scanner import fold
from ..posts import Post, post_from_tokens
from .lookup_tables import read_lookups
from .mending import mend_splits
from .recipe import Recipe

MOST_FREQUENT = 130_000
"""How many forms of a frequency list are used."""
INFLECTION_GAP, COMMONEST_INFLECTION = 2.0, 2.9
"""The Zipf frequency of an uncounted inflection: this far under that of its commonest sibling, and at most this."""

_ENTRY = re.compile(r"([^\t,;]+?)(?:\t+(\d+))?")


def zipf(share: float) -> float:
    return max(math.log10(share) + 9, 0.0) if share else 0.0


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _lines(path: Path) -> list[str]:
    lines = [line.strip() for line in _composed(decode(path, path.read_bytes())).split("\n")]
    if not any(lines):
        raise ValueError(f"{path} is empty.")
    return lines


def _is_one_suspect(form: str) -> bool:
    """Whether the speller can look it up: not so c++, 100%, or three words."""
    return " ".join(forms := Message(form).forms) == form and len(forms) <= 2


def _has_own_capitals(form: str, meaning: str) -> bool:
    """As gh → GitHub has, and neither Cust → Customer nor CUST → CUSTOMER."""
    if form == form.lower():
        return meaning != meaning.lower()
    return not meaning.isupper() and meaning[1:] != meaning[1:].lower()


@dataclass
class Material:
    posts: list[TokenPairs] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    """Forms that are words, and must be in the lexicon."""
    dictionary: set[str] = field(default_factory=set)
    """Forms that are words, and are in the lexicon if they are frequent enough."""
    frequencies: dict[str, float] = field(default_factory=dict)
    spellings: dict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))
    """For each form, how often it has each pattern of capitals."""
    meanings: dict[str, dict[str, float]] = field(default_factory=dict)
    literal: dict[str, str] = field(default_factory=dict)
    """The rows of tables that only `replace` can carry out as they are written."""
    idle: list[str] = field(default_factory=list)
    """The forms of rows that nothing can carry out."""
    blocked: frozenset[str] = frozenset()

    def labelled(self, recipe: Recipe) -> list[Post]:
        posts = mend_splits(self.posts, self.frequencies) if recipe.cut_splits else self.posts
        if unlisted := set(recipe.overlooked) - self.meanings.keys():
            raise ValueError(f"{min(unlisted)!r} is named as overlooked, but no table gives its meaning.")
        meant = {form: max(self.meanings[form], key=self.meanings[form].__getitem__) for form in recipe.overlooked}
        posts = [[(raw, meant.get(raw, raw) if raw == wanted else wanted) for raw, wanted in post] for post in posts]
        return [post_from_tokens(tokens, closely=True) for tokens in posts]

    def add_frequencies(self, shares: Mapping[str, float]) -> None:
        for form, share in shares.items():
            self.frequencies[form] = max(zipf(share), self.frequencies.get(form, 0.0))

    def add_word_list(self, path: Path) -> None:
        counts: Counter[str] = Counter()
        for number, line in enumerate(_lines(path), 1):
            if line and not line.startswith("#"):
                if not (entry := _ENTRY.fullmatch(line)):
                    raise ValueError(
                        f"{path}, line {number}: expected a word, or a word, a tab and its count; got {line!r}"
                    )
                for word in Message(entry[1]).words():
                    self.words.add(fold(word))
                    self.spellings[fold(word)][word] = 1.0
                    counts[fold(word)] += int(entry[2] or 0)
        total = max(counts.total(), 1e6)
        self.add_frequencies({form: count / total for form, count in counts.items() if count})

    def add_table(self, path: Path) -> None:
        if not (meanings := read_meanings(Store(), str(path.resolve()))):
            raise ValueError(f"{path} is empty.")
        for form, shares in meanings.items():
            self.meanings[_composed(form)] = {_composed(word): share for word, share in shares.items()}
        for number, line in enumerate(table_lines(path, path.read_bytes()), 1):
            if line.strip() and not line.startswith("#"):
                form, meaning, *_ = cells = [_composed(cell.strip()) for cell in line.split("\t")]
                if any(len(cell) > 2 and cell[0] == cell[-1] == '"' for cell in cells):
                    raise ValueError(f"{path}, line {number}: a cell is in quotation marks. Remove them.")
                is_certain = list(self.meanings.get(key := lower(form), {}).values()) == [1.0]
                if is_certain and (_has_own_capitals(form, meaning) or not _is_one_suspect(key)):
                    if self.blocked.isdisjoint(fold(meaning).split()):
                        self.literal[key] = meaning if _has_own_capitals(form, meaning) else lower(meaning)
                elif not _is_one_suspect(key):
                    self.idle.append(form)

    def add_wordfreq(self, language: str) -> None:
        try:
            wordfreq = import_module("wordfreq")
        except ImportError:
            raise ValueError("The config names wordfreq, which is not installed. Run: pip install wordfreq") from None
        if language not in (languages := wordfreq.available_languages()):
            raise ValueError(f"wordfreq has no language {language!r}. Choose from: {', '.join(sorted(languages))}")
        self.add_frequencies(wordfreq.get_frequency_dict(language))

    def add_lookup(self, name: str, table: Mapping[str, Any]) -> None:
        """A table of numbers holds log probabilities, one of lemmas holds words, and any other replacements."""
        if all(type(value) in (int, float) and value <= 0 for value in table.values()):
            shares: dict[str, float] = defaultdict(float)
            for text in sorted(table, key=table.__getitem__, reverse=True)[: 3 * MOST_FREQUENT]:
                shares[fold(text)] += (share := math.exp(table[text]))
                self.spellings[fold(text)][text] = share
            if not self.frequencies:
                self.add_frequencies(shares)
        elif "lemma" in name and all(isinstance(value, str | list) for value in table.values()):
            self._add_inflections(table)
        elif all(isinstance(value, str) for value in table.values()):
            for text, norm in table.items():
                form, meaning = (" ".join(fold(_composed(own)).split()) for own in (text, norm))
                if form and meaning and form != meaning:
                    self.meanings.setdefault(form, {meaning: 1.0})
        else:
            raise ValueError(f"The table {name} holds neither norms, lemmas nor log probabilities.")

    def _add_inflections(self, table: Mapping[str, str | list[str]]) -> None:
        families: dict[str, list[str]] = defaultdict(list)
        has_names = not all(map(str.islower, table))
        for text, lemmas in table.items():
            if has_names:
                self.spellings[fold(text)].setdefault(text, 1.0)
            for lemma in [lemmas] if isinstance(lemmas, str) else lemmas:
                families[str(lemma)].append(fold(text))
        for lemma, forms in families.items():
            self.dictionary.update(forms := [fold(lemma), *forms])
            commonest = max(self.frequencies.get(form, 0.0) for form in forms)
            # Where nothing is counted, short words are the likeliest.
            guess = min(commonest - INFLECTION_GAP, COMMONEST_INFLECTION) if commonest else 1.0 - len(lemma) / 100
            for form in forms:
                self.frequencies.setdefault(form, guess)


def read_material(recipe: Recipe) -> Material:
    material = Material()
    for path in recipe.pairs:
        material.posts += [[(_composed(raw), _composed(wanted)) for raw, wanted in post] for post in read_tokens(path)]
    material.texts = [line for path in recipe.text for line in _lines(path) if line]
    for path in recipe.words:
        material.add_word_list(path)
    for path in recipe.blocked:
        material.blocked |= frozenset(map(_composed, read_words(Store(), str(path.resolve()))))
    for path in recipe.tables:
        material.add_table(path)
    for language in recipe.wordfreq:
        material.add_wordfreq(language)
    for name in recipe.lookups:
        typed = [*material.texts, *(raw for post in material.posts for raw, _ in post)]
        strings = {*material.frequencies, *material.words, *(word for text in typed for word in Message(text).words())}
        for own, table in read_lookups(name, recipe.folder, strings).items():
            material.add_lookup(own, table)
    return material
