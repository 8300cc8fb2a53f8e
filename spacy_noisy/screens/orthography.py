"""The screen of dialectal Arabic that is to be spelled by a convention."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..caching import StringCache
from ..lookups.store import Store
from ..message import Message, Suspect
from ..orthography import ARABIC, Register, open_speller
from ..orthography.joins import particles_of, stands_apart
from ..scanning.scanner import NUMBER
from . import Flag, Flagged

MOST_PARTICLES = 3
FEWEST_STANDARD, STANDARD_PER_INFORMAL = 3, 10
"""A message is taken for MSA with this many standard words, and this many more for each informal one."""


class Verdict(NamedTuple):
    suspect: bool
    known: bool
    register: Register


class ConventionSieve:
    def __init__(self, store: Store, convention: dict[str, Any], spare_standard: bool) -> None:
        self.speller, self.spare_standard = open_speller(store, convention), spare_standard
        self.verdicts, self.particles = StringCache(self._judge), particles_of(self.speller.rules)

    def _judge(self, form: str) -> Verdict | None:
        if not ARABIC(form):
            return None
        options, _, known, register, _ = self.speller.spellings[form]
        return Verdict(not known or options.get(form) != 1, known, register)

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
