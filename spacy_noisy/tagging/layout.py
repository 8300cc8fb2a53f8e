"""Where a reading cuts the word as typed: into morphemes, and more coarsely into tokens."""

import re
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..lookups.store import Store
from ..lookups.tables import read_rows
from ..morphology import Morphology
from .letters import Letters, letters_of
from .shapes import INFLECTION_TAGS, Morphemes, Reading, Shape, unchain

NO_FEATURES = "_"


class Parse(NamedTuple):
    tokens: tuple[str, ...]
    notes: tuple[str, ...]
    """The lemma, UPOS and features of each token in turn."""
    scheme: str
    """What `morphemes_of` needs besides the word; the tag alone for a piece that is no Arabic word."""
    stem: int = 0
    """The number of the token that has the stem."""
    guessed: bool = False


class _Template(NamedTuple):
    cuts: tuple[int, ...]
    """Indexes into `Letters.places`: from the start for proclitics, and from the end for enclitics."""
    before: tuple[str, ...]
    after: tuple[str, ...]
    scheme: str


def _with_digits(word: str, places: list[int], cuts: list[int]) -> list[int]:
    return [0] * (places[0] > 0) + cuts + [len(word)] * (places[-1] < len(word))


def morphemes_of(word: str, scheme: str) -> Morphemes:
    """(text, tag) pairs whose texts join to `word`."""
    if "|" not in scheme or not (letters := letters_of(word)):
        return ((word, scheme),)
    prefixes, tag, suffixes = scheme.split("|")
    morphemes = Shape(prefixes, suffixes, tag, "").morphemes(letters.form)
    places = letters.places or list(range(len(word) + 1))
    cuts = _with_digits(word, places, [places[at] for at in accumulate((len(m[0]) for m in morphemes), initial=0)])
    tags = ["NUM"] * (places[0] > 0) + [tag for _, tag in morphemes] + ["NUM"]
    return tuple((word[start:end], tag) for (start, end), tag in zip(pairwise(cuts), tags, strict=False) if start < end)


class Layout:
    """`subjects` is a table of the endings that inflect a verb, which the tags do not tell from object pronouns.

    `vowels` is a table of what a past verb's typed vowels say of its features.
    """

    def __init__(self, store: Store, morphology: Morphology, subjects: str, vowels: str, split_article: bool) -> None:
        self.morphology, self.split_article = morphology, split_article
        self.subjects = {ending: set(needs.split("|")) - {"-"} for ending, needs in read_rows(store, subjects, 2)}
        self.vowels = [(re.compile(pattern), features.title()) for pattern, features in read_rows(store, vowels, 2)]
        self.templates: dict[Shape, _Template] = {}

    def _inflections(self, shape: Shape) -> int:
        """How many suffixes stay on the stem."""
        suffixes = unchain(shape.suffixes)
        count = max((n for n, (_, tag) in enumerate(suffixes, 1) if tag in INFLECTION_TAGS), default=0)
        if count or not suffixes or suffixes[0][1] != "PRON" or shape.tag != "V":
            return count
        needs = self.subjects.get(suffixes[0][0])
        has_object = len(suffixes) > 1 and suffixes[1][1] == "PRON"
        if needs is None or not (has_object or needs <= set(shape.features.lower().split("|"))):
            return 0
        return 1 + (has_object and self.subjects.get(suffixes[1][0]) == set())  # An ending may be cut in two: ت+ن.

    def _notes(self, clitics: Morphemes, proclitic: bool) -> tuple[str, ...]:
        analyses = (self.morphology.clitic(text, tag, proclitic=proclitic) for text, tag in clitics)
        return tuple(note for found in analyses for note in (found.lemma, found.pos, found.features or NO_FEATURES))

    def _template(self, shape: Shape) -> _Template:
        before, after = unchain(shape.prefixes), unchain(shape.suffixes)[self._inflections(shape) :]
        if before and before[-1][1] == "DET" and not self.split_article:
            before = before[:-1]
        fronts = accumulate((len(text) for text, _ in before), initial=0)
        backs = list(accumulate((-len(text) for text, _ in reversed(after)), initial=-1))
        scheme = f"{shape.prefixes}|{shape.tag}|{shape.suffixes}"
        return _Template((*fronts, *reversed(backs)), self._notes(before, True), self._notes(after, False), scheme)

    def _as_vowelled(self, token: str, features: str) -> str:
        values = dict(feature.split("=") for feature in features.split("|"))
        for pattern, implied in self.vowels:
            if pattern.search(token):
                values |= dict(feature.split("=") for feature in implied.split("|"))
        return "|".join(f"{name}={value}" for name, value in sorted(values.items()) if value)

    def __call__(self, word: str, reading: Reading) -> Parse:
        shape, letters = reading.shape, letters_of(word) or Letters(word)
        if (template := self.templates.get(shape)) is None:
            template = self.templates[shape] = self._template(shape)
        notes = (*template.before, reading.lemma, shape.pos, shape.features or NO_FEATURES, *template.after)
        stem, places = len(template.before) // 3, letters.places or range(len(word) + 1)
        tokens = [word[places[start] : places[end]] for start, end in pairwise(template.cuts)]
        if not letters.places:
            return Parse(tuple(tokens), notes, template.scheme, stem, bool(shape.guessed))
        if "Aspect=Perf" in shape.features:
            notes = (*notes[: 3 * stem + 2], self._as_vowelled(tokens[stem], shape.features), *template.after)
        parts = [(token, notes[3 * n : 3 * n + 3], n == stem) for n, token in enumerate(tokens)]
        first, last = (
            (digits, (digits, "NUM", NO_FEATURES), False) for digits in (word[: places[0]], word[places[-1] :])
        )
        # A ligature holds letters of two morphemes, and goes to the second.
        parts = [part for part in (first, *parts, last) if part[0]]
        return Parse(
            tuple(part[0] for part in parts),
            tuple(note for part in parts for note in part[1]),
            template.scheme,
            next((n for n, part in enumerate(parts) if part[2]), 0),
            bool(shape.guessed),
        )
