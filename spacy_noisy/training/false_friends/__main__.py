"""python -m spacy_noisy.training.false_friends DATA_TRAIN_DIR"""

import argparse
import json
from pathlib import Path

from ...false_friends.transfer import Tables, Transfer
from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED, Store
from ...screens.false_friends import FalseFriendScreen
from ...selection.ngrams import NGrams
from .choice import fit_selector, standard_ngrams
from .comparison import Comparison
from .corpora import read_corpora
from .identification import fit_identifier, gather_examples, score_held_out

UNCOUNTED = 25_000
"""Sentences that the n-grams do not see, and the selector trains on."""


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the models of arz-msa in spacy_noisy/lookups/arabic.")
    parser.add_argument("data", type=Path, help="the folder of training data")
    corpora, transfer = read_corpora(parser.parse_args().data / "ar"), Transfer(Store(), Tables())
    comparison = Comparison(corpora, transfer)
    examples = list(gather_examples(corpora, transfer, comparison))
    print(json.dumps(score_held_out(examples, FalseFriendScreen.threshold)))
    identifier = fit_identifier(examples, comparison.markers, comparison.collocations)
    write_archive(SHIPPED / "arabic/false-friends.identifier.npz", identifier)
    ngrams = standard_ngrams(corpora.standard[UNCOUNTED:] + corpora.standard_posts, corpora.dialect, transfer)
    write_archive(SHIPPED / "arabic/false-friends.ngrams.npz", ngrams)
    selector = fit_selector(corpora, corpora.standard[:UNCOUNTED], transfer, NGrams(ngrams))
    write_archive(SHIPPED / "arabic/false-friends.selector.npz", selector)


if __name__ == "__main__":
    main()
