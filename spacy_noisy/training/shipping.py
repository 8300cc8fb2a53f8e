"""Rebuilds shipped variants from their recipes: python -m spacy_noisy.training.shipping DATA/train [VARIANT...]"""

import argparse
from pathlib import Path

from thinc.api import Config

from ..lookups.archive import read_archive, write_archive
from ..lookups.store import SHIPPED
from ..variants import BASE, CONFIGS
from .building import build
from .material import read_material
from .recipe import read_recipe
from .running import describe, held_out_scores

RECIPES = Path(__file__).with_name("recipes")
UNSHIPPED = ("iden",)
"""Its data may be for non-commercial use only, so it is scored and no more."""


def main() -> None:
    names = sorted(path.stem for path in RECIPES.glob("*.cfg"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder with lexnorm/")
    parser.add_argument("variants", nargs="*", default=names, help=f"by default: {' '.join(names)}")
    args = parser.parse_args()
    for name in args.variants:
        path = RECIPES / f"{name}.cfg"
        recipe = read_recipe(path, args.train)
        material = read_material(recipe)
        print(name, describe(held_out_scores(recipe, material, len)), sep="\n", flush=True)
        if name not in UNSHIPPED:
            built = build(recipe, material, name, len)
            for file, content in built.files.items():
                if file.endswith(".npz"):  # The tables are the recipe's own input.
                    write_archive(SHIPPED / file, read_archive(content))
            config = Config({"variant": {"extends": [BASE]}, **built.config}).to_str(interpolate=False)
            title = path.read_text("utf-8").partition("\n")[0]
            (CONFIGS / path.name).write_text(
                f"{title} Written from training/recipes/{path.name}.\n\n{config}\n", "utf-8"
            )


if __name__ == "__main__":
    main()
