"""The screen of dialectal Arabic that is to be spelled by a convention."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..caching import StringCache
from ..lookups.store import Store
from ..message import Message, Suspect
from ..morphology.letters import bare
from ..orthography import ARABIC, Register, open_speller
from ..orthography.joins import particles_of, stands_apart
from ..orthography.rules import PLACES
from ..orthography.speller import is_literal
from ..scanning.scanner import NUMBER
from ..tagging.layout import Parse, morphemes_of
from . import Flag, Flagged

MOST_PARTICLES = LONGEST_PROCLITICS = 3
LIKELY, MOSTLY = 0.5, 0.8
DOUBTFUL_ENDS = "ىهةاو"
NOT_FEMININE = ("ه", "PRON"), ("ا", "CASE")
"""The endings that are typed for ة too."""
FEWEST_STANDARD, STANDARD_PER_INFORMAL = 3, 10
"""A message is taken for MSA with this many standard words, and this many more for each informal one."""


class Verdict(NamedTuple):
    suspect: bool
    known: bool
    register: Register
    literal: float
    """The share of its letters as typed, if they may well be changed in more than a hamza; else 0."""


def _is_meant(parse: Parse, word: str, literal: float) -> bool:
    """Whether the tagger, in context, reads the word as an ending, a noun or a name that is spelled so."""
    lemma, pos, _ = parse.notes[3 * parse.stem : 3 * parse.stem + 3]
    if morphemes_of(word, parse.scheme)[-1] in NOT_FEMININE:
        return True
    if pos == "NOUN" and not parse.guessed and word[-1] not in DOUBTFUL_ENDS:
        return bare(lemma) in word
    # The tagger takes much that it does not know for a name.
    is_name = pos == "PROPN" and (not parse.guessed or literal > LIKELY)
    return is_name and is_literal(word[-len(name := bare(lemma)) :], name)


class ConventionSieve:
    def __init__(self, store: Store, convention: dict[str, Any], spare_standard: bool) -> None:
        self.speller, self.spare_standard = open_speller(store, convention), spare_standard
        self.verdicts, self.particles = StringCache(self._judge), particles_of(self.speller.rules)
        self.placed = particles_of(self.speller.rules, PLACES)

    def _judge(self, form: str) -> Verdict | None:
        if not ARABIC(form):
            return None
        options, word, known, register, _ = self.speller.spellings[form]
        literal = sum(share for text, share in options.items() if is_literal(form, text))
        is_free = word == form and form not in self.speller.words
        ambiguous = is_free and (form in options or literal < MOSTLY)
        return Verdict(not known or options.get(form) != 1, known, register, literal * ambiguous)

    def _stays(self, message: Message, at: int, verdict: Verdict) -> bool:
        """Whether its place shows that a word is as it should be. Training runs without the tagger."""
        form, tagged = message.forms[at], getattr(message, "tagged", None)
        # A proclitic on a number or a foreign word: ف10.
        if message.is_glued(at) and message.kinds[at + 1] in ("word", "number") and len(form) <= LONGEST_PROCLITICS:
            return True
        if form in self.placed and stands_apart(self.speller.rules, message.forms, at):
            return True
        return verdict.literal > 0 and tagged is not None and _is_meant(tagged.parses[at], form, verdict.literal)

    def _joins(self, message: Message, last: int, lang: str) -> Iterator[Suspect]:
        forms, first = message.forms, last - 1
        while first >= max(last - MOST_PARTICLES, 0) and forms[first] in self.particles:
            # A letter glued to a number is a unit.
            is_unit = first > 0 and forms[first - 1] == NUMBER and message.is_glued(first - 1)
            if is_unit or message.gaps[first] != " " or stands_apart(self.speller.rules, forms, first):
                return
            yield Suspect(first, last, " ".join(forms[first : last + 1]), lang)
            first -= 1

    def __call__(self, message: Message, lang: str) -> Flagged:
        forms, langs, suspects, unknown, tally = message.forms, message.langs, [], [], [0] * len(Register)
        for i, verdict in enumerate(map(self.verdicts.__getitem__, forms)):
            if verdict is None or (langs and langs[i] != lang):
                continue
            tally[verdict.register] += 1
            if verdict.suspect:
                if not self._stays(message, i, verdict):
                    suspects.append(Suspect(i, i, forms[i], lang))
                if not verdict.known:
                    unknown.append(i)
            if i and forms[i - 1] in self.particles:
                suspects += self._joins(message, i, lang)
        needed = FEWEST_STANDARD + STANDARD_PER_INFORMAL * tally[Register.INFORMAL]
        if self.spare_standard and tally[Register.STANDARD] >= needed:
            suspects = [suspect for suspect in suspects if self._is_informal(suspect)]
        return suspects, unknown

    def _is_informal(self, suspect: Suspect) -> bool:
        """MSA writes no particle of one letter apart."""
        *particles, last = suspect.form.split(" ")
        return self.speller.spellings[last].register == Register.INFORMAL or {*map(len, particles)} == {1}


@dataclass
class OrthographyScreen:
    """Words outside the vocabulary or spelled against the convention, and particles typed apart from their word.

    With `spare_standard`, a message in MSA keeps all but its plain misspellings, rare words and names included.
    """

    convention: dict[str, Any]
    spare_standard: bool = False

    def open(self, store: Store) -> Flag:
        return ConventionSieve(store, self.convention, self.spare_standard)
