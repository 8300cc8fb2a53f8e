"""`noisy`: a variant's stages as one component, for use in an existing pipeline."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..message import Message
from ..variants import load_config, unknown_variant, variant_names
from .stages import KINDS, Component, Stage, check_savable, create_stage, resolve

_LIKE_OURS = re.compile(r"[a-z]{2,3}(?:[-_][a-z]{2,4})?", re.IGNORECASE)


class Noisy(Component):
    def __init__(self, name: str, variant: str, settings: Mapping[str, Any]) -> None:
        check_savable(settings)
        self.name, self.variant = name, variant
        self.settings = {key: value for key, value in settings.items() if value is not None}
        self.sections: dict[str, dict[str, Any]] = {}
        self.stages: list[Stage] = []
        if variant in variant_names() or Path(variant).exists():
            self._open()
        elif _LIKE_OURS.fullmatch(variant):  # Any other may be a saved pipeline's, which brings its variant along.
            raise unknown_variant(variant)

    def _open(self) -> None:
        config = load_config(self.variant).interpolate()
        sections = {name: config["components"][name] for name in config["nlp"]["pipeline"]}
        self._assemble({name: section for name, section in sections.items() if section.get("factory") in KINDS})
        if not self.stages:
            raise ValueError(f"The variant {self.variant!r} has none of the stages {', '.join(KINDS)}.")
        if self.variant not in variant_names() and Path(self.variant).is_dir():
            for stage in self.stages:
                stage.from_disk(Path(self.variant) / stage.name)

    def _assemble(self, sections: dict[str, dict[str, Any]]) -> None:
        stages = []
        for name, section in sections.items():
            overrides = self.settings if section["factory"] == "noisy_normalizer" else {}
            stages.append(create_stage(section["factory"], name, resolve(section) | overrides))
        self.sections, self.stages = sections, stages

    def _opened(self) -> list[Stage]:
        if not self.stages:
            self._open()
        return self.stages

    def annotate(self, docs: Sequence[Doc], messages: Sequence[Message]) -> None:
        for stage in self._opened():
            stage.annotate(docs, messages)

    def preload(self) -> None:
        for stage in self._opened():
            stage.preload()

    def save(self) -> dict[str, Any]:
        return {"stages": [stage.save() for stage in self._opened()], "sections": self.sections}

    def restore(self, state: dict[str, Any]) -> None:
        self._assemble(state["sections"])
        for stage, saved in zip(self.stages, state["stages"], strict=True):
            stage.restore(saved)
