"""A user's messages, as the pipeline reads them before it is adapted."""

from collections import Counter
from collections.abc import Sequence
from sys import intern
from typing import NamedTuple

from spacy.tokens import Doc

from ...components.records import message_of
from ...scanning.scanner import COMMA, fold

_COLON = "<colon>"
ADDRESSED, OPENING = 0.2, 0.5
"""Chat has no @. A word is taken for a handle if these shares of its messages are "sam: try it", or "sam try it"."""
CHAT, OPENING_IN_CHAT = 0.1, 0.3
"""Where this share of all messages opens as "sam:" does, fewer openings are enough."""


class Doubt(NamedTuple):
    """A word that has candidates. The first option is the form itself."""

    place: int
    lang: str
    options: tuple[str, ...]
    beliefs: Sequence[float]


class Text(NamedTuple):
    forms: tuple[str, ...]
    langs: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    handles: tuple[str, ...]


def text_of(_: str, doc: Doc) -> Text:
    message = message_of(doc)
    doubts = [
        Doubt(suspect.first, suspect.lang, found.options, beliefs)
        for (suspect, found), beliefs in zip(message.slots, message.beliefs, strict=True)
        if suspect.first == suspect.last
    ]
    handles = [
        fold(text).lstrip("@").partition("@")[0]
        for text, kind in zip(message.texts, message.kinds, strict=True)
        if kind in ("mention", "email")
    ]
    langs = tuple({*(message.langs or [message.lang])})
    return Text(tuple(map(intern, message.forms)), langs, tuple(doubts), tuple(handles))


class Usage:
    """A message that is repeated counts once, whatever its numbers, links and mentions: a bot is only one witness."""

    def __init__(self) -> None:
        self.texts: dict[tuple[str, ...], Text] = {}
        self.handles: set[str] = set()
        self.messages: Counter[str] = Counter()
        """How many messages have each form."""
        self.addressed: Counter[str] = Counter()
        self.opening: Counter[str] = Counter()
        self.colons = 0

    def add(self, text: Text) -> None:
        self.handles.update(text.handles)
        if text.forms and text.forms not in self.texts:
            self.texts[text.forms] = text
            self.messages.update(iter(dict.fromkeys(text.forms)))
            self.opening[text.forms[0]] += 1
            self.colons += text.forms[1:2] == (_COLON,)
            if text.forms[1:2] in ((_COLON,), (COMMA,)):
                self.addressed[text.forms[0]] += 1

    def is_handle(self, form: str) -> bool:
        stem = form.removesuffix("'s")
        count = self.messages[stem]
        opening = OPENING_IN_CHAT if self.colons > CHAT * len(self.texts) else OPENING
        return stem in self.handles or self.addressed[stem] > ADDRESSED * count or self.opening[stem] > opening * count

    def texts_in(self, langs: set[str]) -> list[Text]:
        return [
            text._replace(doubts=tuple(doubt for doubt in text.doubts if doubt.lang in langs))
            for text in self.texts.values()
            if not langs.isdisjoint(text.langs)
        ]
