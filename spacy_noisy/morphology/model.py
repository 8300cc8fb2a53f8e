"""The analyzer with its two other directions: guessing unknown words, and generating a lemma's forms."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from ..lookups.archive import Arrays
from .affixes import EMPTY, Chain
from .analyzer import CACHED_LAYOUTS, Analysis, Analyzer, Layout, distinct
from .grammar import Morphemes, join_features
from .guessing import open_classes
from .letters import bare, fold
from .stems import Lexeme

# UD marks the features of a word's other participants with a layer.
LAYERS = {"object": "[obj]", "dative": "[dat]"}
POSSESSOR = "[psor]"
INFLECTION = ("subject", "ending")
SHORTEST_NEW_STEM = 3


class Form(NamedTuple):
    """A generated word. Its features include those of its clitics: `Polarity=Neg`, `Person[obj]=3`."""

    text: str
    lemma: str
    pos: str
    features: str
    morphemes: Morphemes


class Morphology(Analyzer):
    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self.open_classes = list(open_classes(arrays, self.grammar))
        self._guessed: dict[tuple[str, str, str | None], list[tuple[float, int, int, Layout]]] = {}

    def lexeme(self, analysis: Analysis) -> Lexeme:
        """The lexicon's entry for a reading that `analyze` gave."""
        if analysis.lexeme < 0:
            raise ValueError(f"The lexicon has no entry for {analysis.lemma!r}")
        return self.stems.lexeme(analysis.lexeme)

    def guess(self, morphemes: Sequence[tuple[str, str]]) -> list[Analysis]:
        """Readings of a segmented word whose stem may be unknown, likeliest first. There is always one."""
        given, plain = tuple(morphemes), [(bare(text), tag) for text, tag in morphemes]
        if not given:
            raise ValueError("A word has at least one morpheme")
        open_tags = {open_class.kind.tag for open_class in self.open_classes}
        place = max(range(len(plain)), key=lambda i: (plain[i][1] in open_tags, len(plain[i][0])))
        (stem, tag), word = plain[place], "".join(text for text, _ in plain)
        first = sum(len(text) for text, _ in plain[:place])
        # Where no chain of affixes fits, the clitics are set aside, and then the ending too.
        last = first + len(stem)
        ending = plain[place + 1][0] if place + 1 < len(plain) else ""
        for before, after in ((word[:first], word[last:]), ("", ending), ("", "")):
            if found := list(self._guesses(before, stem, after, tag, given, len(plain) - place - 1)):
                return distinct(found)
        pos = next((pos for pos, known in self.grammar.tags.items() if known == tag), "X")
        return [Analysis(stem, pos, "", given, self.varieties[0], 0.0, form=word)]

    def _guesses(
        self, before: str, stem: str, after: str, tag: str, given: Morphemes, count: int
    ) -> Iterator[Analysis]:
        word, first, last = before + stem + after, len(before), len(before + stem)
        prefixes, suffixes = self.grammar.prefixes.masks, self.grammar.suffixes.masks
        # A subject prefix, and a weak last letter, are part of the stem's morpheme.
        for start, end in product((first, first + 1), (last, last - 1)):
            if not (start < end and prefixes.get(fold(word[:start])) and suffixes.get(fold(word[end:]))):
                continue
            for weight, number, best, layout in self._open_layouts(word[:start], word[end:], None):
                open_class = self.open_classes[number]
                fits = open_class.kind.tag == tag and (start - layout.lead, end + layout.trail) == (first, last)
                if fits and (entry := open_class.entry(word[start:end])):
                    # Each letter that an affix explains need not be spelled out by chance.
                    score = weight + layout.lead + layout.trail - abs(len(layout.after) - count) - entry[1]
                    slots = layout.slots if len(layout.slots) == len(given) else ()
                    yield Analysis(
                        entry[0], open_class.kind.pos, layout.features, given, self.varieties[best], score, slots
                    )

    def guess_word(self, word: str, variety: str, letter_cost: float = 0, beam: float = 99) -> list[Analysis]:
        """The ways to read a word without diacritics as affixes and a new stem, whose letters cost `letter_cost`."""
        options = [
            (weight - letter_cost * (end - start), start, end, number, best, layout)
            for start, end, mask in self.grammar.splits(fold(word))
            if end - start >= SHORTEST_NEW_STEM and self.grammar.constraints.holds(mask)
            for weight, number, best, layout in self._open_layouts(word[:start], word[end:], variety)
        ]
        found, least = [], -math.inf
        for score, start, end, number, best, layout in sorted(options, key=itemgetter(0), reverse=True):
            if score < least:
                break
            kind, stem = self.open_classes[number].kind, word[start:end]
            if entry := self.open_classes[number].entry(stem):
                least = max(least, score - entry[1] - beam)
                morphemes = (*layout.before, (word[start - layout.lead : end + layout.trail], kind.tag), *layout.after)
                form, variety = layout.prefix + stem + layout.suffix, self.varieties[best]
                found.append(
                    Analysis(
                        entry[0], kind.pos, layout.features, morphemes, variety, score - entry[1], layout.slots, form
                    )
                )
        return found

    def _open_layouts(self, prefix: str, suffix: str, variety: str | None) -> list[tuple[float, int, int, Layout]]:
        """For two affixes around a new stem: log probability, open class, variety and layout of each reading."""
        place = prefix, suffix, variety
        if place not in self._guessed:
            if len(self._guessed) >= CACHED_LAYOUTS:
                self._guessed.clear()
            mask = self.grammar.prefixes.masks[fold(prefix)] & self.grammar.suffixes.masks[fold(suffix)]
            self._guessed[place] = [
                (weight - self.slip_cost(prefix + suffix, layout.prefix + layout.suffix), number, best, layout)
                for number, (kind, _) in enumerate(self.open_classes)
                if self.grammar.constraints.holds(mask & kind.mask)
                for layout in self.lay_out(prefix, kind, suffix, variety)
                for best, weight in [max(layout.weights, key=itemgetter(1))]
            ]
        return self._guessed[place]

    def generate(self, lemma: str, variety: str, *, clitics: bool = True) -> list[Form]:
        """Every form of the lemmas spelled so, the plainest first; none if the variety lacks them."""
        grammar = self.grammar
        forms: set[Form] = set()
        allowed = self.allowed(variety) & grammar.constraints.mask("use=write")
        own_bits = sum(1 << self.varieties.index(name) for name in set(variety.split("|")))
        for row in self.stems.of_lemma(lemma):
            kind = self.kinds[self.stems.kinds[row]]
            kind = kind._replace(mask=kind.mask & allowed)
            if self.stems.borrowed[row] & own_bits == own_bits or not grammar.constraints.holds(kind.mask):
                continue
            prefixes, suffixes = (
                [
                    chain
                    for chain in side.chains
                    if grammar.constraints.holds(chain.mask & kind.mask) and self._is_written(chain, clitics)
                ]
                for side in (grammar.prefixes, grammar.suffixes)
            )
            for prefix, suffix, features, _ in grammar.frames(prefixes, kind, suffixes):
                text = prefix.text + self.stems.texts[row] + suffix.text
                before, _, lead = grammar.morphemes(prefix, prefix.text)
                after, _, trail = grammar.morphemes(suffix, suffix.text)
                stem = text[len(prefix.text) - lead : len(text) - len(suffix.text) + trail]
                features = join_features(features, *self._clitic_features(prefix.rows + suffix.rows, kind.pos))
                own = self.stems.lemmas[self.stems.lexemes[row]]
                forms.add(Form(text, own, kind.pos, features, (*before, (stem, kind.tag), *after)))
        return sorted(forms, key=lambda form: (form.pos, form.lemma, len(form.morphemes), form.features, form))

    def _is_written(self, chain: Chain, clitics: bool) -> bool:
        affixes = [self.grammar.affixes[row] for row in chain.rows]
        return all(
            affix.use == "write" and (clitics or affix.text == EMPTY or affix.slot in INFLECTION) for affix in affixes
        )

    def _clitic_features(self, rows: tuple[int, ...], pos: str) -> Iterator[str]:
        for row in rows:
            affix = self.grammar.affixes[row]
            layer = POSSESSOR if affix.slot == "object" and pos == "NOUN" else LAYERS.get(affix.slot, "")
            yield affix.features.replace("=", f"{layer}=")
