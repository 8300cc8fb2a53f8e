"""python -m spacy_noisy.training.tagging DATA"""

import argparse
import json
from pathlib import Path

from ...loading import load
from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED, Store
from ...morphology import Morphology
from .build import build_tagger, count_corpora, labelled_sentences
from .scoring import score_held_out

parser = argparse.ArgumentParser(description="Build the Arabic tagger.")
parser.add_argument("data", type=Path, help="the folder of training data")
parser.add_argument("--hold-out", type=Path, metavar="FILE", help="build without every fifth sentence, here, and score")
args = parser.parse_args()
data = args.data / "ar"
morphology = Store().model("arabic/morphology.npz", Morphology)
arrays = build_tagger(data, count_corpora(data), morphology, labelled_sentences(data, bool(args.hold_out)))
write_archive(args.hold_out or SHIPPED / "arabic/tagger.npz", arrays)
if args.hold_out:
    taggers = ("nlp.tokenizer.morphology.tagger.model", "components.noisy_morphology.tagger.model")
    print(json.dumps(score_held_out(load("ar", config=dict.fromkeys(taggers, str(args.hold_out))), data)))
