"""The frequencies of words as typed, in MSA Wikipedia and in wordfreq."""

from pathlib import Path

import wordfreq

from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED
from ...orthography.attested import Attested
from ...orthography.convention import ATTESTED
from ..morphology.corpora import LETTERS, articles, count_words

BILLION = 1e9
FEWEST_EDITED, RAREST_ON_WEB = 2, 80
"""A count, and uses per billion words."""


def build_attested(data: Path) -> None:
    counts = count_words(articles(data, "arb"))
    scale = BILLION / counts.total()
    edited = {word: scale * count for word, count in counts.items() if count >= FEWEST_EDITED}
    web = {
        word: BILLION * share
        for word, share in wordfreq.get_frequency_dict("ar").items()
        if BILLION * share >= RAREST_ON_WEB and LETTERS.fullmatch(word)
    }
    write_archive(SHIPPED / ATTESTED, Attested.arrays(edited, web))
