"""The component factories of spacy_noisy.

spaCy imports this module for everyone who has the package installed. It stands outside the package so that it costs
them no time and claims no attribute names until they add a component.
"""

from importlib import import_module
from typing import Any

from spacy.language import Language

Section = dict[str, Any] | None
"""None means "as in the en variant"."""

_NORMALIZER_SETTINGS = ("threshold", "keep", "replace", "split_hashtags", "mask", "restore_capitals")
_UNSET = dict.fromkeys(_NORMALIZER_SETTINGS)


def _stage(factory: str, name: str, **settings: Any) -> Any:
    return import_module("spacy_noisy.components.stages").create_stage(factory, name, settings)


@Language.factory("noisy_language", default_config={"detector": None}, assigns=["doc._.lang", "token._.lang"])
def make_noisy_language(nlp: Language, name: str, detector: Section) -> Any:
    return _stage("noisy_language", name, detector=detector)


@Language.factory(
    "noisy_morphology",
    default_config={"tagger": {}, "detector": {}},
    assigns=["token.lemma", "token.pos", "token.morph", "token._.morphemes", "doc._.dialect"],
)
def make_noisy_morphology(nlp: Language, name: str, tagger: dict[str, Any], detector: dict[str, Any]) -> Any:
    return _stage("noisy_morphology", name, tagger=tagger, detector=detector)


@Language.factory("noisy_oov", default_config={"languages": None}, requires=["doc._.lang"], assigns=["token._.is_oov"])
def make_noisy_oov(nlp: Language, name: str, languages: Section) -> Any:
    return _stage("noisy_oov", name, languages=languages)


@Language.factory(
    "noisy_candidates", default_config={"languages": None}, requires=["token._.is_oov"], assigns=["token._.candidates"]
)
def make_noisy_candidates(nlp: Language, name: str, languages: Section) -> Any:
    return _stage("noisy_candidates", name, languages=languages)


@Language.factory(
    "noisy_selector",
    default_config={"languages": None},
    requires=["token._.candidates"],
    assigns=["token._.candidates"],
)
def make_noisy_selector(nlp: Language, name: str, languages: Section) -> Any:
    return _stage("noisy_selector", name, languages=languages)


_OUTPUTS = ["doc._.normalized", "doc._.edits", "token._.normalized", "token._.confidence", "token.norm"]


@Language.factory(
    "noisy_normalizer", default_config={"languages": None, **_UNSET}, requires=["token._.candidates"], assigns=_OUTPUTS
)
def make_noisy_normalizer(
    nlp: Language,
    name: str,
    languages: Section,
    threshold: Any,
    keep: Any,
    replace: Any,
    split_hashtags: Any,
    mask: Any,
    restore_capitals: Any,
) -> Any:
    values = (threshold, keep, replace, split_hashtags, mask, restore_capitals)
    return _stage("noisy_normalizer", name, languages=languages, **dict(zip(_NORMALIZER_SETTINGS, values, strict=True)))


@Language.factory("noisy", default_config={"variant": "en", **_UNSET}, assigns=_OUTPUTS)
def make_noisy(
    nlp: Language,
    name: str,
    variant: str,
    threshold: Any,
    keep: Any,
    replace: Any,
    split_hashtags: Any,
    mask: Any,
    restore_capitals: Any,
) -> Any:
    values = (threshold, keep, replace, split_hashtags, mask, restore_capitals)
    settings = dict(zip(_NORMALIZER_SETTINGS, values, strict=True))
    return import_module("spacy_noisy.components.umbrella").Noisy(name, variant, settings)
