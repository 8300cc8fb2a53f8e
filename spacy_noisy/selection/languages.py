"""The detection stage: gives each message and each of its pieces a language."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ..detection import Detector
from ..lookups.store import Store
from ..message import Message
from .routes import check_settings


class LanguageStage:
    def __init__(self, store: Store, detector: Mapping[str, Any]) -> None:
        check_settings(Detector, detector, "the detector")
        self.store, self.settings = store, detector

    @cached_property
    def detector(self) -> Detector:
        return Detector(self.store, **self.settings)

    def preload(self, everything: bool) -> None:
        self.detector([])

    def __call__(self, messages: Sequence[Message]) -> None:
        words = [message.words() for message in messages]
        for message, (lang, word_langs) in zip(messages, self.detector(words), strict=True):
            message.lang = message.record["lang"] = lang
            message.langs = None
            others = []
            if word_langs:
                message.langs, remaining, current = [], iter(word_langs), word_langs[0]
                for i, kind in enumerate(message.kinds):
                    if kind == "word" and (current := next(remaining)) != lang:
                        others.append((*message.span(i, i), current))
                    message.langs.append(current)
            message.record["langs"] = tuple(others)
