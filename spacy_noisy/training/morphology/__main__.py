"""`python -m spacy_noisy.training.morphology DATA` rebuilds lookups/arabic/morphology.npz. Nothing in it is random."""

import argparse
from pathlib import Path

from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED
from ...morphology import MODEL
from .recipe import build, listed_entries, word_counts

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of training data, which holds ar/")
    data = parser.parse_args().data
    write_archive(SHIPPED / MODEL, build(listed_entries(data), word_counts(data)))
