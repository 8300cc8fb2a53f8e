"""Measure accuracy and speed beside other correctors."""

import argparse
from pathlib import Path

lazy from ... import benchmark


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="the folder of evaluation files")


def run(args: argparse.Namespace) -> None:
    benchmark.run(args.folder)
