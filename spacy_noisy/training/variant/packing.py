"""What a build makes, and how that becomes a pipeline."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.util import load_model_from_config, registry
from thinc.api import Config

from ...components.stages import Stage
from ...sources import PairCounts, Source
from ...variants import BASE, CONFIGS, load_config, merge


class Built(NamedTuple):
    config: dict[str, Any]
    """What the variant changes in the base config."""
    files: dict[str, bytes]


def open_sources(section: Mapping[str, Any]) -> dict[str, Source]:
    """A config's sections have no order. Listed readings come first, so that an edit is credited to them."""
    for name, own in section.items():
        if not isinstance(own, dict) or own.get("@misc") not in registry.misc:
            raise ValueError(
                f'The source {name!r} must name a registered one, like {{"@misc": "my.Source.v1"}}; it is {own!r}. '
                "Give the file that registers it with --code."
            )
    sources = registry.resolve({"sources": dict(section)})["sources"]
    for name, source in sources.items():
        if not isinstance(source, Source):
            raise ValueError(f"The source {name!r} must be a subclass of spacy_noisy.sources.Source.")
    return dict(sorted(sources.items(), key=lambda item: item[1].precedence))


def table_bytes(meanings: PairCounts) -> bytes:
    return "".join(f"{form}\t{word}\t{share}\n" for form in meanings for word, share in meanings[form].items()).encode()


def as_pipeline(built: Built) -> Language:
    config = merge(load_config(CONFIGS / f"{BASE}.cfg"), built.config)
    nlp = load_model_from_config(Config(config, is_interpolated=False), auto_fill=True)
    for name, stage in nlp.pipeline:
        if isinstance(stage, Stage):
            named = json.dumps(config["components"][name])
            stage.restore({"files": {file: own for file, own in built.files.items() if json.dumps(file) in named}})
    return nlp
