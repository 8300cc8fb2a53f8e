"""A convention's rules, which say how each morpheme of a reading is written."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from ..caching import StringCache
from ..lookups.archive import ModelError
from ..lookups.store import Store
from ..morphology import Analysis, Lexeme, Morphology
from ..morphology.affixes import EMPTY
from ..morphology.grammar import STEM
from ..morphology.guessing import expand
from ..morphology.letters import WEAK, bare
from .notation import compiled, rows_for, text_of

AFTER, APART, BEFORE = PLACES = "after", "apart", "before"
"""Kinds of rule that leave a word alone because of its neighbours."""
JOIN, FUSE, KEEP, ROOT, WORD, *_ = KINDS = "join", "fuse", "keep", "root", "word", *PLACES
"""Kinds of rule that are no slot: two for particles typed apart, exceptions, radicals of MSA, the finished word."""
MSA = "msa"
FACTS = ("pos", "lemma", "features", "variety", "origin", "slots", "typed", "form", "previous", "next")


def origin_of(lexeme: Lexeme | None) -> str:
    if lexeme is None:
        return "unlisted"
    if lexeme.source == "corpus":
        return "corpus"
    return MSA if "arb" in lexeme.lexicons else lexeme.origin.lower() or "unknown"


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    written: str
    conditions: list[tuple[str, re.Pattern[str]]]
    choices: frozenset[str]
    """The pattern as a list of words, which is what it is in a rule for particles."""

    def holds(self, facts: Mapping[str, str]) -> bool:
        return all(pattern.fullmatch(facts[name]) for name, pattern in self.conditions)

    def apply(self, text: str) -> str:
        return self.pattern.sub(partial(expand, template=self.written), text)


class Rules:
    def __init__(self, store: Store, name: str, variety: str, morphology: Morphology) -> None:
        self.morphology = morphology
        self.by_slot: dict[str, list[Rule]] = {kind: [] for kind in KINDS}
        slots = [*KINDS, STEM, *dict.fromkeys(affix.slot for affix in morphology.grammar.affixes)]
        for slot, pattern, written, conditions in rows_for(store, name, 5, variety):
            terms = [term.partition("=") for term in conditions.split() if term != EMPTY]
            if unknown := [fact for fact, _, _ in terms if fact not in FACTS]:
                raise ModelError(f"{name}: no condition is called {unknown[0]!r}. Choose from: {', '.join(FACTS)}")
            if slot not in slots:
                raise ModelError(f"{name}: no slot is called {slot!r}. Choose from: {', '.join(slots)}")
            tests = [(fact, compiled(test, name)) for fact, _, test in terms]
            rule = Rule(compiled(pattern, name), text_of(written), tests, frozenset(pattern.split("|")))
            if any(int(group) > rule.pattern.groups for group in re.findall(r"\\(\d)", written)):
                raise ModelError(f"{name}: {written!r} names a group that {pattern!r} lacks")
            if slot in PLACES:
                compiled(written, name)
            self.by_slot.setdefault(slot, []).append(rule)
        self.matching = {slot: StringCache(self._finder(rules), 20_000) for slot, rules in self.by_slot.items()}
        self._keeping, self._finishing = (self._finder(self.by_slot[kind]) for kind in (KEEP, WORD))
        self._typed_for: dict[str, str] = {}
        for rule in self.by_slot[ROOT]:
            self._typed_for[rule.written] = self._typed_for.get(rule.written, "") + rule.pattern.pattern
        self._lexemes: dict[int, tuple[str, str]] = {-1: (origin_of(None), "")}

    @staticmethod
    def _finder(rules: list[Rule]) -> Callable[[str], list[Rule]]:
        return lambda text: [rule for rule in rules if rule.pattern.search(text)]

    def _about(self, number: int) -> tuple[str, str]:
        """A lexeme's origin and, if the dialects say a radical of it otherwise, its radicals."""
        if number not in self._lexemes:
            lexeme = self.morphology.stems.lexeme(number)
            radicals = WEAK.sub("", lexeme.root or lexeme.msa)
            is_listed = lexeme.source == "closed-class" or "arb" in lexeme.lexicons
            may_differ = len(radicals) > 1 and not is_listed and not self._typed_for.keys().isdisjoint(radicals)
            # It must be the same word in MSA, and not merely of the same root.
            letters = iter(lexeme.msa)
            is_cognate = may_differ and all(radical in letters for radical in radicals)
            self._lexemes[number] = origin_of(lexeme), radicals if is_cognate else ""
        return self._lexemes[number]

    def _with_radicals(self, stem: str, radicals: str) -> str:
        """They are sought from the end, since derivation mostly adds letters in front."""
        letters, places = list(stem), reversed(range(len(stem)))
        for radical in reversed(radicals):
            typed = radical + self._typed_for.get(radical, "")
            if (place := next((at for at in places if stem[at] in typed), None)) is None:
                return stem
            letters[place] = radical
        return "".join(letters)

    def facts(self, reading: Analysis) -> dict[str, str]:
        return {
            "pos": reading.pos.lower(),
            "lemma": bare(reading.lemma),
            "features": reading.features.lower(),
            "variety": reading.variety,
            "origin": self._about(reading.lexeme)[0],
            "slots": "+".join(reading.slots),
            "typed": "".join(text for text, _ in reading.morphemes),
            "form": reading.form,
            "previous": "none",
            "next": "none",
        }

    def write(self, reading: Analysis) -> str:
        if keeping := self._keeping(word := "".join([text for text, _ in reading.morphemes])):
            about = self.facts(reading)
            if any(rule.holds(about) for rule in keeping):
                return self.finish(word)
        texts: list[str] = []
        slots: list[str] = []
        start, form = 0, reading.form
        for (typed, _), slot in zip(reading.morphemes, reading.slots, strict=True):
            text = form[start : (start := start + len(typed))]
            if slots and slots[-1] == slot:
                texts[-1] += text
            else:
                texts.append(text)
                slots.append(slot)
        radicals, facts = self._about(reading.lexeme)[1], None
        for place, slot in enumerate(slots):
            if radicals and slot == STEM:
                texts[place] = self._with_radicals(texts[place], radicals)
            for rule in self.matching[slot][texts[place]] if slot in self.matching else ():
                if rule.conditions:
                    facts = facts or self.facts(reading)
                    facts["previous"], _, facts["next"] = ("none", *slots, "none")[place : place + 3]
                if not facts or rule.holds(facts):
                    texts[place] = rule.apply(texts[place])
        return self.finish("".join(texts))

    def finish(self, text: str) -> str:
        for rule in self._finishing(text):
            text = rule.apply(text)
        return text
