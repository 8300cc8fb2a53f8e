"""One training run: a trial without every fifth post, which is then scored, and the build from everything."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from spacy.language import Language

from ...components.stages import check_savable
from ...evaluation import TokenPairs, evaluate, score_tokens
from ...loading import load
from ...message import Message
from ...rewriting.phrases import as_pairs
from ...scanning.scanner import fold
from ..adaptation import adapt
from ..holding_out import held_out, not_held_out
from ..saving import check_replaceable, save_pipeline
from .building import build
from .extending import extend
from .material import Material, read_material
from .packing import Built, as_pipeline
from .recipe import Recipe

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


def damage(nlp: Language, gold: Sequence[TokenPairs]) -> float:
    """Words respelled per 1,000 in the posts as they should be written."""
    texts = [" ".join(wanted for _, wanted in post if wanted) for post in gold]
    respelled = sum(fold(edit.original) != fold(edit.replacement) for doc in nlp.pipe(texts) for edit in doc._.edits)
    return round(1000 * respelled / max(sum(len(text.split()) for text in texts), 1), 2)


def _make(recipe: Recipe, material: Material, report: Report, only: Iterable[str] | None = None) -> Built:
    return extend(recipe, material, PREFIX, report) if recipe.base else build(recipe, material, PREFIX, report, only)


def _add_literal_rows(built: Built, material: Material, report: Report) -> None:
    settings = built.config["components"]["noisy_normalizer"]
    # A new row for a form supersedes the base's.
    inherited = {form: text for form, text in as_pairs(settings.get("replace", [])) if form not in material.meanings}
    settings["replace"] = as_pairs(inherited | material.literal)
    check_savable(settings)
    if material.idle:
        report(f"not used, since only a word or two can have a share: the table's rows for {', '.join(material.idle)}")


def _opened(built: Built, recipe: Recipe, material: Material, report: Report) -> Language:
    """A base has its own lexicon and n-grams, so raw text adapts them."""
    nlp = as_pipeline(built)
    if recipe.base and material.texts:
        report("adapting to the text")
        corrected = (fold(raw) for post in material.posts for raw, wanted in post if fold(raw) != fold(wanted))
        adapt(nlp, material.texts, ignore={*material.meanings, *corrected})
    return nlp


def trial(recipe: Recipe, material: Material, report: Report) -> tuple[Built, list[TokenPairs], list[TokenPairs]]:
    """A model of four fifths of the posts that is good for the other fifth only, and those two parts."""
    rest, gold = not_held_out(material.posts), held_out(material.posts)
    forms = {form for post in gold for side in zip(*post, strict=True) for form in Message(" ".join(side)).forms}
    return _make(recipe, replace(material, posts=rest), report, forms), rest, gold


def held_out_scores(recipe: Recipe, material: Material, report: Report) -> Scores:
    """Empty if the held-out posts need no change."""
    if all(raw == wanted for post in held_out(material.posts) for raw, wanted in post):
        return {}
    built, rest, gold = trial(recipe, material, report)
    pipelines = {"trained": _opened(built, recipe, replace(material, posts=rest), report)}
    pipelines |= {"base": load(recipe.base)} if recipe.base else {}
    scores = {name: evaluate(nlp, gold) | {"damage": damage(nlp, gold)} for name, nlp in pipelines.items()}
    return scores | {"lookup": lookup_baseline(rest, gold)}


def describe(scores: Scores) -> str:
    if not scores:
        return "No score: that needs labelled pairs with a change in the 5th, 10th, ... post, which are held out."
    rows = [
        f"{name:10}" + "".join(f"{own[key]:11.1f}" for key in ("err", "precision", "recall", "damage") if key in own)
        for name, own in scores.items()
    ]
    return "\n".join([f"{'held out':10}{'ERR':>11}{'precision':>11}{'recall':>11}{'damage':>11}", *rows])


def train(recipe: Recipe, folder: Path, report: Report) -> Scores:
    """Build the recipe's variant, and save it as a pipeline in `folder`."""
    check_replaceable(folder)
    report("reading the data")
    material = read_material(recipe)
    scores = held_out_scores(recipe, material, lambda step: report(f"without every fifth post: {step}"))
    built = _make(recipe, material, report)
    _add_literal_rows(built, material, report)
    nlp = _opened(built, recipe, material, report)
    nlp.meta["name"] = re.sub(r"[^a-z0-9]+", "_", folder.resolve().name.lower()).strip("_") or PREFIX
    nlp.meta["performance"] = {f"{name}_{key}": value for name, own in scores.items() for key, value in own.items()}
    report("saving")
    save_pipeline(nlp, folder)
    return scores
