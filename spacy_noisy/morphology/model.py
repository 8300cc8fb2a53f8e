"""The analyzer with its two other directions: guessing unknown words, and generating a lemma's forms."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter

from ..lookups.archive import Arrays
from .affixes import EMPTY
from .analyzer import CACHED_LAYOUTS, Analysis, Analyzer, Layout, distinct
from .constraints import among
from .generator import Form, forms_of
from .grammar import STEM, Morphemes
from .guessing import open_classes
from .letters import bare, fold
from .stems import Lexeme

SHORTEST_NEW_STEM = 3

Guess = tuple[float, int, int, Layout]
"""A reading of two affixes around a new stem: log probability, open class, variety and layout."""


class Morphology(Analyzer):
    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self.open_classes = list(open_classes(arrays, self.grammar))
        self._open_tags = {open_class.kind.tag for open_class in self.open_classes}
        self._clitics = [
            {(fold(affix.text), affix.tags): affix for affix in reversed(affixes) if affix.lemma != EMPTY}
            for affixes in (self.grammar.enclitics_first, self.grammar.affixes)
        ]
        self._guessed: dict[tuple[str | None, ...], list[Guess]] = {}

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
        place = max(range(len(plain)), key=lambda i: (plain[i][1] in self._open_tags, len(plain[i][0])))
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
            done, entry = -1, None
            for weight, number, best, layout in self._open_layouts(word[:start], word[end:], None, tag):
                if start - layout.lead != first or end + layout.trail != last:
                    continue
                open_class = self.open_classes[number]
                if number != done:
                    done, entry = number, open_class.entry(word[start:end])
                if entry:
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

    def _open_layouts(self, prefix: str, suffix: str, variety: str | None, tag: str | None = None) -> list[Guess]:
        place = prefix, suffix, variety, tag
        if place not in self._guessed:
            if len(self._guessed) >= CACHED_LAYOUTS:
                self._guessed.clear()
            mask = self.grammar.prefixes.masks[fold(prefix)] & self.grammar.suffixes.masks[fold(suffix)]
            mask, offsets, found = mask & self.allowed(variety), self.offsets(variety), []
            for number, (kind, _) in enumerate(self.open_classes):
                if tag in (None, kind.tag) and self.grammar.constraints.holds(mask & kind.mask):
                    for layout in self.lay_out(prefix, kind, suffix):
                        best, weight = max([(v, w + offsets[v]) for v, w in layout.weights], key=itemgetter(1))
                        if weight > -math.inf:
                            slips = self.slip_cost(prefix + suffix, layout.prefix + layout.suffix)
                            found.append((weight - slips, number, best, layout))
            self._guessed[place] = found
        return self._guessed[place]

    def clitic(self, text: str, tag: str, *, proclitic: bool = False) -> Analysis:
        """What a split-off clitic is on its own. One that the tables lack is its own lemma.

        `proclitic` decides where both sides of a stem have it, as with ه.
        """
        key = fold(bare(text))
        if affix := self._clitics[proclitic].get((key, tag)):
            variety = next(name for name in self.varieties if among(name, affix.varieties))
            features = affix.features.strip(EMPTY)
            return Analysis(affix.lemma, affix.pos, features, ((text, tag),), variety, 0.0, (affix.slot,), affix.text)
        for analysis in self.analyze(text):
            if analysis.morphemes == ((text, tag),):
                return analysis
        pos = next((pos for pos, known in self.grammar.tags.items() if known == tag), "PART")
        return Analysis(bare(text), pos, "", ((text, tag),), self.varieties[0], 0.0, (STEM,), key)

    def generate(self, lemma: str, variety: str, *, clitics: bool = True) -> list[Form]:
        """Every form of the lemmas spelled so, the commonest lemma and plainest form first; none if it is unlisted."""
        forms = dict.fromkeys(forms_of(self, lemma, variety, clitics))
        lemmas = list(dict.fromkeys((form.lemma, form.pos) for form in forms))
        return sorted(
            forms, key=lambda form: (lemmas.index((form.lemma, form.pos)), len(form.morphemes), form.features, form)
        )
