"""One training run: a trial without every fifth post, which is then scored, and the build from everything."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..evaluation import TokenPairs, evaluate, score_tokens
from ..loading import load
from ..message import Message
from .building import build
from .material import Material
from .packing import Built, as_pipeline
from .recipe import Recipe

HELD_OUT = 5
Report = Callable[[str], object]


def lookup_baseline(posts: Sequence[TokenPairs], gold: Sequence[TokenPairs]) -> dict[str, float]:
    """Each token becomes what the labels most often made of it."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for raw, wanted in (pair for post in posts for pair in post):
        seen[raw][wanted] += 1
    best = {raw: counts.most_common(1)[0][0] for raw, counts in seen.items()}
    return score_tokens(gold, [[best.get(raw, raw) for raw, _ in post] for post in gold])


def trial(recipe: Recipe, material: Material, report: Report) -> tuple[Built, list[TokenPairs], list[TokenPairs]]:
    """A model of four fifths of the posts that is good for the other fifth only, and those two parts."""
    gold = material.posts[HELD_OUT - 1 :: HELD_OUT]
    rest = [post for number, post in enumerate(material.posts, 1) if number % HELD_OUT]
    forms = {form for post in gold for form in Message(" ".join(raw for raw, _ in post)).forms}
    return build(recipe, replace(material, posts=rest), "trained", report, forms), rest, gold


def held_out_scores(recipe: Recipe, material: Material, report: Report) -> dict[str, dict[str, float]]:
    """Empty if the held-out posts need no change."""
    if all(raw == wanted for post in material.posts[HELD_OUT - 1 :: HELD_OUT] for raw, wanted in post):
        return {}
    built, rest, gold = trial(recipe, material, report)
    scores = {"trained": evaluate(as_pipeline(built), gold), "lookup": lookup_baseline(rest, gold)}
    return scores | ({"base": evaluate(load(recipe.base), gold)} if recipe.base else {})
