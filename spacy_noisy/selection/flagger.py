"""The OOV flagger: runs each language's screens, which mark unknown words and name the suspects."""

from collections.abc import Sequence

from ..lookups.store import Store
from ..message import Message, Suspect
from ..screens import Flag, Screen
from .routes import Languages, RoutedStage


def note_flags(message: Message, suspects: list[Suspect], unknown: list[int]) -> None:
    """Several screens may have named the same word."""
    message.suspects = sorted(set(suspects)) if len(suspects) > 1 else suspects
    message.record["oov"] = tuple([message.span(i, i) for i in sorted(set(unknown))]) if unknown else ()


def open_screens(store: Store, /, **screens: Screen) -> list[Flag]:
    for name, screen in screens.items():
        if not hasattr(screen, "open"):
            raise ValueError(
                f'The screen {name!r} must name a registered one, like {{"@misc": "spacy_noisy.ScriptScreen.v1"}}.'
            )
    return [screen.open(store) for screen in screens.values()]


class Flagger(RoutedStage[list[Flag]]):
    def __init__(self, store: Store, languages: Languages) -> None:
        super().__init__(open_screens, store, languages)

    def __call__(self, messages: Sequence[Message]) -> None:
        languages = self.languages
        for message in messages:
            suspects: list[Suspect] = []
            unknown: list[int] = []
            for lang in dict.fromkeys(message.langs) if message.langs else (message.lang,):
                for flag in self.route(lang) if lang in languages else ():
                    flagged = flag(message, lang)
                    suspects += flagged[0]
                    unknown += flagged[1]
            note_flags(message, suspects, unknown)
