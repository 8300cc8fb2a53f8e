"""Each language's models, loaded on first use."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any

from ..lookups.store import Store

Languages = Mapping[str, Mapping[str, Any]]
"""A stage's settings for each language that it treats."""

# A variant that routes among more languages than this loads each when it first meets it.
MOST_PRELOADED = 2


def check_settings(build: Callable[..., object], settings: Mapping[str, Any], owner: str) -> None:
    """Refuse settings that `build(store, **settings)` would not take."""
    try:
        signature(build).bind(None, **settings)
    except TypeError as error:
        choices = ", ".join(list(signature(build).parameters)[1:])
        raise ValueError(f"Bad settings for {owner}: {error}. Choose from: {choices}") from None


class RoutedStage[T]:
    """A stage whose work on a word depends on the word's language."""

    def __init__(self, build: Callable[..., T], store: Store, languages: Languages) -> None:
        for lang, settings in languages.items():
            check_settings(build, settings, f"the language {lang!r}")
        self.build, self.store, self.languages = build, store, languages
        self.loaded: dict[str, T] = {}

    def route(self, lang: str) -> T:
        if lang not in self.loaded:
            self.loaded[lang] = self.build(self.store, **self.languages[lang])
        return self.loaded[lang]

    def preload(self, everything: bool) -> None:
        if everything or len(self.languages) <= MOST_PRELOADED:
            for lang in self.languages:
                self.route(lang)
