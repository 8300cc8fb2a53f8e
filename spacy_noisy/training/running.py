"""One training run: a trial without every fifth post, which is then scored, and the build from everything."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ..evaluation import TokenPairs, evaluate, score_tokens
from ..loading import load
from ..message import Message
from .building import build
from .extending import extend
from .material import Material, read_material
from .packing import Built, as_pipeline
from .recipe import Recipe
from .saving import check_replaceable, save_pipeline

HELD_OUT = 5
PREFIX = "trained"
Scores = dict[str, dict[str, float]]
Report = Callable[[str], object]


def lookup_baseline(posts: Sequence[TokenPairs], gold: Sequence[TokenPairs]) -> dict[str, float]:
    """Each token becomes what the labels most often made of it."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for raw, wanted in (pair for post in posts for pair in post):
        seen[raw][wanted] += 1
    best = {raw: counts.most_common(1)[0][0] for raw, counts in seen.items()}
    return score_tokens(gold, [[best.get(raw, raw) for raw, _ in post] for post in gold])


def _make(recipe: Recipe, material: Material, report: Report, only: Iterable[str] | None = None) -> Built:
    return extend(recipe, material, PREFIX, report) if recipe.base else build(recipe, material, PREFIX, report, only)


def trial(recipe: Recipe, material: Material, report: Report) -> tuple[Built, list[TokenPairs], list[TokenPairs]]:
    """A model of four fifths of the posts that is good for the other fifth only, and those two parts."""
    gold = material.posts[HELD_OUT - 1 :: HELD_OUT]
    rest = [post for number, post in enumerate(material.posts, 1) if number % HELD_OUT]
    forms = {form for post in gold for form in Message(" ".join(raw for raw, _ in post)).forms}
    return _make(recipe, replace(material, posts=rest), report, forms), rest, gold


def held_out_scores(recipe: Recipe, material: Material, report: Report) -> Scores:
    """Empty if the held-out posts need no change."""
    if all(raw == wanted for post in material.posts[HELD_OUT - 1 :: HELD_OUT] for raw, wanted in post):
        return {}
    built, rest, gold = trial(recipe, material, report)
    scores = {"trained": evaluate(as_pipeline(built), gold), "lookup": lookup_baseline(rest, gold)}
    return scores | ({"base": evaluate(load(recipe.base), gold)} if recipe.base else {})


def describe(scores: Scores) -> str:
    if not scores:
        return "No score: that needs labelled pairs with a change in the 5th, 10th, ... post, which are held out."
    rows = [
        f"{name:10}" + "".join(f"{own[key]:11.1f}" for key in ("err", "precision", "recall"))
        for name, own in scores.items()
    ]
    return "\n".join([f"{'held out':10}{'ERR':>11}{'precision':>11}{'recall':>11}", *rows])


def train(recipe: Recipe, folder: Path, report: Report) -> Scores:
    """Build the recipe's variant, and save it as a pipeline in `folder`."""
    check_replaceable(folder)
    report("reading the data")
    material = read_material(recipe)
    scores = held_out_scores(recipe, material, lambda step: report(f"without every fifth post: {step}"))
    nlp = as_pipeline(_make(recipe, material, report))
    nlp.meta["name"] = re.sub(r"[^a-z0-9]+", "_", folder.resolve().name.lower()).strip("_") or PREFIX
    nlp.meta["performance"] = {f"{name}_{key}": value for name, own in scores.items() for key, value in own.items()}
    report("saving")
    save_pipeline(nlp, folder)
    return scores
