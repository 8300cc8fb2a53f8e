"""Rebuilds the shipped variants that have a recipe."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...lookups.archive import read_archive, unpack_strings, write_archive
from ...lookups.store import SHIPPED
from ...variants import CONFIGS
from ..fitting import Groups
from ..holding_out import not_held_out
from .building import build
from .material import Material, read_material
from .recipe import Recipe, read_recipe
from .running import describe, held_out_scores
from .starter import STARTER, fit_starter

RECIPES = Path(__file__).parents[1] / "recipes"
UNSHIPPED = ("iden",)
"""Its data may be for non-commercial use only, so it is scored and no more."""


def _sections(path: str, table: Mapping[str, Any]) -> Iterable[str]:
    """A table without subtables, or one that calls a registered function, is written on one line."""
    nested = {k: v for k, v in table.items() if isinstance(v, dict) and any(isinstance(x, dict) for x in v.values())}
    own = (
        f"{k} = {json.dumps(v, ensure_ascii=False, separators=(',', ':'))}" for k, v in table.items() if k not in nested
    )
    yield "\n".join([f"[{path}]", *own])
    for key, value in nested.items():
        yield from _sections(f"{path}.{key}", value)


def ship(name: str, recipe: Recipe, material: Material) -> None:
    """Write the variant's models and config into the package."""
    path = RECIPES / f"{name}.cfg"
    built = build(recipe, material, name, len)
    for file, content in built.files.items():
        if file.endswith(".npz"):
            write_archive(SHIPPED / file, read_archive(content))
        elif len(recipe.tables) > 1:  # A single table is the recipe's own input.
            (SHIPPED / file).parent.mkdir(exist_ok=True)
            (SHIPPED / file).write_bytes(content)
    title = f"{path.read_text('utf-8').partition('\n')[0]} Written from training/recipes/{path.name}."
    config = {"variant": {"extends": ["base"]}, **built.config}
    sections = [section for key, table in config.items() for section in _sections(key, table)]
    (CONFIGS / path.name).write_text("\n\n".join([title, *sections]) + "\n", "utf-8")


def ship_starter(recipes: Iterable[Recipe]) -> None:
    """It never sees a held-out post, so the scores of the models that start from it are fair. Nor does it learn
    from the labels that a table overrules."""
    examples: dict[str, list[Groups]] = defaultdict(list)
    for recipe in recipes:
        material = read_material(recipe)
        material = replace(material, posts=not_held_out(material.posts))
        built = build(
            replace(recipe, overlooked=[]), material, "", len, (), lambda name, groups: examples[name].append(groups)
        )
    sources = unpack_strings(read_archive(built.files["/generator.npz"])["sources"])
    write_archive(SHIPPED / STARTER, fit_starter(examples, sources))


def main() -> None:
    names = sorted(path.stem for path in RECIPES.glob("*.cfg"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder with lexnorm/")
    parser.add_argument("variants", nargs="*", default=names, help=f"by default: {' '.join(names)}")
    parser.add_argument("--starter", action="store_true", help="first rebuild the networks that training starts from")
    args = parser.parse_args()
    if args.starter:
        ship_starter(read_recipe(RECIPES / f"{name}.cfg", args.train) for name in names if name not in UNSHIPPED)
    for name in args.variants:
        recipe = read_recipe(RECIPES / f"{name}.cfg", args.train)
        material = read_material(recipe)
        print(name, describe(held_out_scores(recipe, material, len)), sep="\n", flush=True)
        if name not in UNSHIPPED:
            ship(name, recipe, material)


if __name__ == "__main__":
    main()
