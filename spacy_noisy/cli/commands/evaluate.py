"""Print ERR, precision, recall and F1 on labelled posts."""

import argparse
import json
from pathlib import Path

from ...evaluation import evaluate, read_tokens
from ..settings import add_settings, pipeline


def configure(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("file", type=Path, help="lines of raw TAB normalized, with a blank line between posts")


def run(args: argparse.Namespace) -> None:
    print(json.dumps(evaluate(pipeline(args), read_tokens(args.file))))
