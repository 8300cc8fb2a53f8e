"""`python -m spacy_noisy.training.orthography DATA` rebuilds the models of lookups/arabic/spelling. It is seeded."""

import argparse
from pathlib import Path

from .attested import build_attested
from .recipe import build_variant

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of training data, which holds ar/")
    parser.add_argument("variants", nargs="*", default=["ary", "ary-coda", "arz-coda"])
    arguments = parser.parse_args()
    build_attested(arguments.data)
    for variant in arguments.variants:
        build_variant(variant, arguments.data)
