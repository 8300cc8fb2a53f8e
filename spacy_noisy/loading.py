"""Builds a pipeline from a variant and settings."""

from collections.abc import Iterable
from inspect import signature
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import dot_to_dict, load_model_from_config
from spacy.vocab import Vocab
from thinc.api import Config

from .components.stages import Component, check_savable
from .rewriting.normalizer import Normalizer
from .rewriting.phrases import as_pairs
from .variants import DEFAULT_VARIANT, load_config, merge, variant_names

SETTINGS = [name for name in signature(Normalizer).parameters if name not in ("store", "languages")]

Names = str | Iterable[str]


def load(
    variant: str | Path = DEFAULT_VARIANT,
    *,
    vocab: Vocab | bool = True,
    disable: Names = (),
    enable: Names = (),
    exclude: Names = (),
    config: dict[str, Any] | None = None,
    split_article: bool | None = None,
    **settings: Any,
) -> Language:
    """The pipeline of a shipped variant, a .cfg file or a saved folder.

    `settings` are the normalizer's: threshold, keep, replace, split_hashtags, mask and restore_capitals.
    `split_article` makes the Arabic article a token. The other keywords are those of `spacy.load`.
    """
    for name in settings.keys() - set(SETTINGS):
        raise ValueError(f"Unknown setting {name!r}. Choose from: {', '.join(SETTINGS)}")
    if settings.get("replace") is not None:
        settings["replace"] = as_pairs(settings["replace"])
    settings = {
        name: sorted(value) if isinstance(value, set | frozenset) else value for name, value in settings.items()
    }
    check_savable(settings)
    whole = load_config(variant)
    overrides = dot_to_dict(config or {})
    if split_article is not None:
        if not isinstance(split_article, bool) or not whole["nlp"]["tokenizer"].get("morphology"):
            raise ValueError("split_article is true or false, and only for a variant that splits Arabic clitics.")
        overrides = merge(dot_to_dict({"nlp.tokenizer.morphology.tagger.split_article": split_article}), overrides)
    for name, section in whole["components"].items():
        if section.get("factory") in ("noisy", "noisy_normalizer"):
            whole["components"][name] = {**section, **settings}
    nlp = load_model_from_config(
        Config(merge(whole, overrides), is_interpolated=False),
        vocab=vocab,
        disable=disable,
        enable=enable,
        exclude=exclude,
        auto_fill=True,
    )
    if variant not in variant_names() and Path(variant).is_dir():
        nlp.from_disk(variant, exclude=[exclude] if isinstance(exclude, str) else list(exclude))
    for _, component in nlp.pipeline:
        if isinstance(component, Component):
            component.preload()
    return nlp
