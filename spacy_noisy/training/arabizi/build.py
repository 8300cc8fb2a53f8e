"""The steps of a build, and the size of each network."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ...lookups.archive import write_archive
from ...lookups.store import Store
from ...transliteration import Transliterator, model_files
from ...transliteration.common import pack_common_words
from ...transliteration.lexicon import pack_lexicon
from ...transliteration.search import Speller
from ..transliteration.build import SEED, train
from ..transliteration.common import rank_common_words
from ..transliteration.corpora import Pair
from ..transliteration.fitting import Recipe
from ..transliteration.loanwords import Loanword
from ..transliteration.readings import likely_readings
from ..transliteration.sounds import letter_sounds
from .corpora import LANGUAGE

SPELLER = Recipe(longest_chunk=3, most_chunks=320, width=112, depth=3, joint_steps=2600, own_steps=1600, rate=0.005)
ROMANIZER = Recipe(longest_chunk=4, most_chunks=384, width=64, depth=2, joint_steps=900, own_steps=600, rate=0.006)
FILES = model_files(LANGUAGE.code)


def build_networks(pairs: Sequence[Pair], output: Path) -> None:
    for part, recipe, own in (("speller", SPELLER, pairs), ("romanizer", ROMANIZER, list(map(Pair.reversed, pairs)))):
        for _, arrays in train({LANGUAGE.code: own}, recipe):
            write_archive(output / FILES[part], arrays)


def build_word_models(labelled: Sequence[Pair], frequencies: Mapping[str, float], output: Path) -> None:
    paths = {part: output.resolve() / name for part, name in FILES.items()}
    sounds = letter_sounds(labelled, np.random.default_rng(SEED))
    write_archive(paths["lexicon"], pack_lexicon(frequencies, "".join(sorted(set("".join(frequencies)))), sounds))
    ranker = Transliterator(Store(), str(paths["speller"]), str(paths["romanizer"]), str(paths["lexicon"])).ranker
    readings = likely_readings(Speller(ranker.channel.network), frequencies, labelled, habits=())
    # A label is as sure a reading as a loanword's, whatever the networks make of it.
    vouched: dict[str, dict[str, Loanword]] = defaultdict(dict)
    for pair in labelled:
        vouched[pair.source][pair.target] = Loanword(1.0, frequencies[pair.target])
    write_archive(paths["common"], pack_common_words(rank_common_words(ranker, readings, vouched)))
