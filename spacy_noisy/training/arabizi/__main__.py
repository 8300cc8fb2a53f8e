"""Rebuild the Arabizi models."""

import argparse
import logging
import random
from pathlib import Path

import torch

from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED
from ..transliteration.build import SEED
from . import corpora
from .build import build_networks, build_word_models
from .context import build_context
from .frequencies import ReferenceSpelling, reference_texts, word_frequencies
from .mixture import build_mixture, typed_by_rule
from .pairs import labelled_pairs, training_pairs


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("data", type=Path, help="the training data folder, which holds ar/ and en/")
    parser.add_argument("--keep-networks", action="store_true", help="rebuild all but the two spelling networks")
    arguments = parser.parse_args()
    data = arguments.data
    if not (data / "ar/doda").is_dir():
        parser.error(f"{data} is not the training data folder: it has no ar/doda")

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # The order of sums, and with it the result of a seed, depends on the number of threads.
    torch.set_num_threads(1)
    texts = corpora.arabic_texts(data)
    spelling = ReferenceSpelling(texts["wikipedia"])
    texts, labelled = reference_texts(texts, spelling), labelled_pairs(data)
    listed = [corpora.plain_arabic(form) for entry in corpora.dialect_entries(data) for form in entry]
    frequencies = word_frequencies(texts, spelling, labelled, listed)
    # Each step runs the models of those before it, so all are written into the package.
    if not arguments.keep_networks:
        build_networks(training_pairs(data, labelled, frequencies, random.Random(SEED)), SHIPPED)
    build_word_models(labelled, frequencies, SHIPPED)
    by_rule = typed_by_rule(frequencies, random.Random(SEED))
    write_archive(SHIPPED / "arabizi/mixture.npz", build_mixture(data, corpora.narabizi_sentences(data), by_rule))
    build_context(data, texts, labelled, SHIPPED)


if __name__ == "__main__":
    main()
