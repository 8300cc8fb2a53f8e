"""Normalize the messages of text, JSONL, CSV or TSV files."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import closing

from spacy.language import Language

from ...reading.records import STANDARD_STREAM, Input, Reading
from ...streaming.files import normalize_files
from ...writing.sinks import Writing
from ..file_options import add_file_options, given_reading, given_writing
from ..progress import Progress, report
from ..settings import add_settings, given_recipe

BAD_RECORDS = 3


def write_normalized(nlp: Language, files: Sequence[str]) -> None:
    """The command as it runs without options, on a pipeline that is already loaded."""
    normalize_files(nlp, [Input(path, Reading()) for path in files], Writing(), report)


def configure(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("-w", "--workers", type=int, default=1, metavar="N", help="processes to use (default: 1)")
    parser.add_argument("--no-progress", dest="progress", action="store_false", help="show none on a terminal")
    add_file_options(parser)


def run(args: argparse.Namespace) -> int:
    reading, recipe = given_reading(args), given_recipe(args)
    inputs, writing = [Input(path, reading) for path in args.files], given_writing(args, reading, recipe.masks())
    on_screen = writing.path == STANDARD_STREAM and sys.stdout.isatty()
    if on_screen and writing.format == "docbin":
        raise ValueError("A DocBin is binary. Give --output FILE.spacy.")
    if writing.masking and writing.format != "text":
        report(f"{writing.format} output also holds each message as typed, unmasked. Only --format text leaves it out.")
    with closing(Progress(inputs, args.progress and not on_screen)) as progress:
        bad = normalize_files(recipe, inputs, writing, progress.report, progress.advance, args.workers)
    if bad:
        report(f"{bad:,} of {progress.count:,} records could not be normalized")
    return BAD_RECORDS if bad else 0
