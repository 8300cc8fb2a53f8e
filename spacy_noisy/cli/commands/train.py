"""Build a variant from a config and data."""

import argparse
import sys
import time
from pathlib import Path

from ...streaming.recipe import import_code
lazy from ...training.variant.recipe import read_recipe
lazy from ...training.variant.running import describe, train


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, help="a .cfg file whose [train] section names the data")
    parser.add_argument("-o", "--output", type=Path, help="the pipeline's folder, in place of the config's `output`")
    parser.add_argument("--code", type=Path, help="a Python file that registers sources which the config names")


def run(args: argparse.Namespace) -> None:
    start = time.monotonic()

    def report(step: str) -> None:
        print(f"{time.monotonic() - start:4.0f} s  {step}", file=sys.stderr, flush=True)

    recipe = read_recipe(args.config)
    if args.code:
        import_code(args.code)
    folder = args.output or recipe.folder / (recipe.output or args.config.stem)
    print(describe(train(recipe, folder, report)))
    print(f"Saved the pipeline in {folder}")
