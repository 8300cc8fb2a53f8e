"""Dialectal Arabic in the spelling of a convention."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from ..orthography import ARABIC, open_speller
from ..orthography.joins import join
from ..orthography.neighbours import Neighbours
from . import Proposals, Propose, Resources, Source

# These sources include the clean-up, so they outweigh a source that proposes the clean-up alone.
OVER_CLEANUP = 100
LONGEST_ODDS = 20
LEAST_ODDS, DOUBT = 1.0, 0.8
"""In powers of ten. Most unknown words are names and rare words, not typos, hence the doubt."""


def _scaled(options: Proposals) -> Proposals:
    return {text: OVER_CLEANUP * own for text, own in options.items()}


@dataclass
class Orthography(Source):
    """لرض → الأرض, كا يتمشى → كايتمشى: function words first, then words of MSA origin, then the letter rules."""

    convention: dict[str, Any]

    def open(self, resources: Resources) -> Propose:
        speller = open_speller(resources.store, self.convention)

        def propose(form: str) -> Proposals:
            if not ARABIC(form):
                return {}
            if " " in form:
                # Words that do not join stay here, and are cleaned up one by one.
                return _scaled(join(speller, form.split(" ")) or {form: 1.0})
            return _scaled(speller.spellings[form].options)

        return partial(map, propose)


@dataclass
class ArabicEdits(Source):
    """المدرصة → المدرسة. Its strengths are odds against the readings that `Orthography` has for the word."""

    convention: dict[str, Any]
    confusions: str = "arabic/spelling/confusions.tsv"
    regular: str = "arabic/spelling/regular.tsv"

    def open(self, resources: Resources) -> Propose:
        speller = open_speller(resources.store, self.convention)
        neighbours = Neighbours(
            resources.store, self.confusions, self.regular, speller.morphology, speller.channel.varieties
        )

        def propose(form: str) -> Proposals:
            if " " in form or not ARABIC(form):
                return {}
            spelling = speller.spellings[form]
            if spelling.score is None:
                return {}
            score = spelling.score + DOUBT
            near = neighbours(spelling.word, score - LEAST_ODDS)
            odds = speller.written(own for own in near if speller.attested.may_be_typo(spelling.word, own[1].form))
            return _scaled({t: min(own / 10**score, LONGEST_ODDS) for t, own in odds.items()})

        return partial(map, propose)
