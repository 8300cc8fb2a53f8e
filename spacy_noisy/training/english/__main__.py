"""Rebuilds the English models: python -m spacy_noisy.training.english DATA/train"""

import argparse
from pathlib import Path

from .recipe import build_ranker, build_shared

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("train", type=Path, help="the folder with en/ and lexnorm/")
train = parser.parse_args().train
shared = build_shared(train)
for variant in ("en", "en-sms"):
    print(f"Training {variant}", flush=True)
    build_ranker(variant, train, shared)
