"""Print a variant's config, to edit."""

import argparse

from ...variants import load_config


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant")


def run(args: argparse.Namespace) -> None:
    print(load_config(args.variant).to_str(interpolate=False))
