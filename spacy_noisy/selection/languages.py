"""The detection stage: gives each message and each of its pieces a language."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ..detection import Detector
from ..lookups.store import Store
from ..message import Message
from .routes import check_settings
from .siblings import Siblings


class LanguageStage:
    def __init__(self, store: Store, detector: Mapping[str, Any]) -> None:
        self.store, self.settings = store, {key: value for key, value in detector.items() if key != "siblings"}
        check_settings(Detector, self.settings, "the detector")
        self.siblings = {lang: Siblings(store, lang, own) for lang, own in (detector.get("siblings") or {}).items()}

    @cached_property
    def detector(self) -> Detector:
        return Detector(self.store, **self.settings)

    def preload(self, everything: bool) -> None:
        self.detector([])
        for siblings in self.siblings.values() if everything else ():
            siblings.likeliest(())

    def __call__(self, messages: Sequence[Message]) -> None:
        words = [message.words() for message in messages]
        for message, (lang, word_langs) in zip(messages, self.detector(words), strict=True):
            if lang in self.siblings:
                detected, lang = lang, self.siblings[lang].likeliest(message.forms)
                word_langs = word_langs and [lang if own == detected else own for own in word_langs]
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
