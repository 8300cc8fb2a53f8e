"""The morphology stage: tags the messages that have Arabic words. The tokenizer runs it too, to find the clitics."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ..lookups.store import Store
from ..message import Message
from ..selection.languages import LanguageStage
from ..selection.routes import check_settings
from .letters import has_arabic
from .tagger import Tagger

ARABIC = "ar"
_has_other_letters = re.compile("[\u0672-\u06d3]").search


class MorphologyStage:
    """Text that is Persian or Urdu is left alone.

    Without a `detector`, text in the basic alphabet counts as Arabic. With one, the tagger loads on first use.
    """

    def __init__(
        self, store: Store, tagger: Mapping[str, Any] | None = None, detector: Mapping[str, Any] | None = None
    ) -> None:
        self.store, self.settings = store, tagger or {}
        check_settings(Tagger, self.settings, "the tagger")
        self.is_routed = bool(detector)
        self.detection = LanguageStage(store, detector or {"languages": [ARABIC]})

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.store, **self.settings)

    def preload(self, everything: bool) -> None:
        self.detection.preload(everything)
        if everything or not self.is_routed:
            _ = self.tagger

    def _is_arabic(self, message: Message) -> bool:
        if message.text.isascii() or not has_arabic(message.text):
            return False
        if not (self.is_routed or _has_other_letters(message.text)):
            return True
        return self.detection.detector([list(filter(has_arabic, message.words()))])[0][0] == ARABIC

    def __call__(self, messages: Sequence[Message]) -> None:
        for message in messages:
            if not hasattr(message, "tagged"):
                message.tagged = self.tagger(message) if self._is_arabic(message) else None
