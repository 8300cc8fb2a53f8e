"""Rebuild the language detector's models."""

import argparse
from pathlib import Path

from ...detection.scripts import LATIN
from ...detection.word_model import WordModel
from ...lookups.archive import write_archive
from ...lookups.store import SHIPPED
from .estimation import estimate, pack_model
from .plain_words import plain_words
from .recipes import read_recipes
from .sources import Sources


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m spacy_noisy.training.detection", description=__doc__)
    parser.add_argument("data", type=Path, help="the training data folder, which holds en/, ar/ and indic/")
    parser.add_argument("--output", type=Path, default=SHIPPED / "languages", help="default: the shipped models")
    arguments = parser.parse_args()
    if not (arguments.data / "indic").is_dir():
        parser.error(f"{arguments.data} is not the training data folder: it has no indic/")

    sources = Sources(arguments.data)
    profiles = []
    for recipe in read_recipes():
        print(recipe.language, recipe.script, flush=True)
        profiles.append(estimate(recipe, sources.frequencies(recipe)))
    latin = pack_model([profile for profile in profiles if profile.recipe.script == LATIN])
    native = pack_model([profile for profile in profiles if profile.recipe.script != LATIN])
    write_archive(arguments.output / "latin.npz", latin)
    write_archive(arguments.output / "native.npz", native)
    write_archive(arguments.output / "en.npz", plain_words(WordModel(latin), "en", sources.english))


if __name__ == "__main__":
    main()
