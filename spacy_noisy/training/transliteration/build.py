"""The steps of a build, and the size of each network."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from ...lookups.archive import Array, write_archive
from ...lookups.store import Store
from ...transliteration import Transliterator, languages, model_files
from ...transliteration.common import pack_common_words
from ...transliteration.languages import Language
from ...transliteration.lexicon import pack_lexicon
from ...transliteration.network import SpellingNetwork
from ...transliteration.search import Speller
from .chat import everyday_pairs, habits
from .common import rank_common_words
from .corpora import Pair, all_pairs, typed_pairs
from .examples import Examples
from .fitting import Recipe, fit
from .frequencies import blend, sources
from .loanwords import loanwords, pronounced_pairs, pronunciations
from .readings import likely_readings
from .sounds import letter_sounds

log = logging.getLogger(__name__)

SEED = 0
SPELLER = Recipe(longest_chunk=3, most_chunks=448, width=160, depth=5, joint_steps=12_000, own_steps=4500, rate=0.003)
ROMANIZER = Recipe(longest_chunk=4, most_chunks=256, width=64, depth=2, joint_steps=4000, own_steps=4000, rate=0.006)
# Spells English sounds in each script. It only feeds the tables of common words, and is not shipped.
PRONOUNCER = Recipe(longest_chunk=3, most_chunks=384, width=64, depth=2, joint_steps=800, own_steps=500, rate=0.006)


def train(pairs: Mapping[str, Sequence[Pair]], recipe: Recipe) -> Iterator[tuple[str, dict[str, Array]]]:
    rng = np.random.default_rng(SEED)
    return fit(Examples(pairs, recipe.longest_chunk, recipe.most_chunks, rng), recipe, rng)


def build_networks(data: Path, output: Path) -> None:
    pairs = {code: all_pairs(data, language) for code, language in languages("indic").items()}
    for code, arrays in train(pairs, SPELLER):
        write_archive(output / model_files(code)["speller"], arrays)
    for code, arrays in train({code: [pair.reversed() for pair in own] for code, own in pairs.items()}, ROMANIZER):
        write_archive(output / model_files(code)["romanizer"], arrays)


def build_word_models(data: Path, tessdata: Path, output: Path) -> None:
    sounds = pronunciations(np.random.default_rng(SEED))
    pairs = {code: pronounced_pairs(all_pairs(data, language), sounds) for code, language in languages("indic").items()}
    for code, arrays in train(pairs, PRONOUNCER):
        log.info("%s: lexicon and common words", code)
        _build_word_model(languages("indic")[code], SpellingNetwork(arrays), sounds, data, tessdata, output.resolve())


def _build_word_model(
    language: Language, pronouncer: SpellingNetwork, sounds: Mapping[str, str], data: Path, tessdata: Path, output: Path
) -> None:
    paths = {part: output / name for part, name in model_files(language.code).items()}
    pairs = typed_pairs(data, language)
    alphabet = set("".join(pair.target for pair in pairs))
    frequencies = blend(sources(data, tessdata, language, alphabet))
    write_archive(
        paths["lexicon"],
        pack_lexicon(frequencies, "".join(sorted(alphabet)), letter_sounds(pairs, np.random.default_rng(SEED))),
    )

    ranker = Transliterator(Store(), str(paths["speller"]), str(paths["romanizer"]), str(paths["lexicon"])).ranker
    romanizer = Speller(ranker.channel.network)
    readings = likely_readings(romanizer, frequencies, pairs + everyday_pairs(language), habits(language))
    loans = loanwords(Speller(pronouncer, ranker.lexicon), ranker.lexicon, sounds)
    write_archive(paths["common"], pack_common_words(rank_common_words(ranker, readings, loans)))
