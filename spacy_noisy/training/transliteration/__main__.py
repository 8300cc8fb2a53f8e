"""Rebuilds every transliteration model: `python -m spacy_noisy.training.transliteration DATA_TRAIN_DIR`."""

import argparse
import logging
from pathlib import Path

import torch

from ...lookups.store import SHIPPED
from ...transliteration import languages
from .build import build_networks, build_word_models
from .context import build_context


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description="Rebuild the transliteration models.")
    parser.add_argument("data", type=Path, help="the folder that holds indic/")
    parser.add_argument(
        "--tessdata", type=Path, default=Path("/usr/share/tesseract-ocr/5/tessdata"), help="Tesseract's language data"
    )
    parser.add_argument("--output", type=Path, default=SHIPPED, help="where to write indic/ (default: the package)")
    parser.add_argument("--keep-networks", action="store_true", help="rebuild only the lexicons and common words")
    args = parser.parse_args()
    if not (args.data / "indic/dakshina").is_dir():
        parser.error(f"{args.data} has no folder indic/dakshina")
    codes = [language.iso3 for language in languages("indic").values()]
    if missing := [code for code in codes if not (args.tessdata / f"{code}.traineddata").is_file()]:
        parser.error(
            f"give --tessdata, or run: apt-get install {' '.join(f'tesseract-ocr-{code}' for code in missing)}"
        )

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # The order of sums, and with it the result of a seed, depends on the number of threads.
    torch.set_num_threads(1)
    if not args.keep_networks:
        build_networks(args.data, args.output)
    build_word_models(args.data, args.tessdata, args.output)
    build_context(args.data, args.output)


if __name__ == "__main__":
    main()
