"""The options that choose a variant and its settings, which several commands share."""

import argparse
from typing import Any

from spacy.language import Language

from ..loading import SETTINGS
from ..rewriting.normalizer import MASKS
from ..streaming.recipe import Recipe
from ..variants import DEFAULT_VARIANT


def _replacement(text: str) -> tuple[str, str]:
    phrase, equals, replacement = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected PHRASE=REPLACEMENT, got {text!r}")
    return phrase, replacement


def add_settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-v", "--variant", default=DEFAULT_VARIANT, help="a variant's name, a .cfg file or a saved pipeline")
    add("--code", metavar="FILE", help="a Python file to import first, which registers what the config names")
    add("--threshold", type=float, help="the confidence that a change needs, from 0 to 1")
    add("--keep", action="append", metavar="PHRASE", help="never change this; may be repeated")
    add(
        "--replace",
        action="append",
        type=_replacement,
        metavar="PHRASE=TEXT",
        help="always change this; may be repeated",
    )
    add("--split-hashtags", action="store_true", default=None, help="write hashtags as words")
    add("--mask", action="append", choices=list(MASKS), help="write a placeholder for these; may be repeated")
    add("--restore-capitals", action="store_true", default=None, help="capitalize names and sentence starts")


def given_settings(args: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in SETTINGS if (value := getattr(args, name)) is not None}


def given_recipe(args: argparse.Namespace) -> Recipe:
    return Recipe(args.variant, given_settings(args), args.code)


def pipeline(args: argparse.Namespace) -> Language:
    return given_recipe(args).load()
