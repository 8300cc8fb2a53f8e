"""Finds the models of a pipeline that can be adapted, and replaces them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from spacy.language import Language

from ...components.stages import Component, Stage
from ...components.umbrella import Noisy
from ...lexicon import Lexicon
from ...lookups.archive import Arrays, archive_bytes, pack_strings, read_archive
from ...scanning.scanner import form_of
from ...screens.dictionary import DictionaryScreen, Doubts
from ...selection.ngrams import NGrams
from ...streaming.results import Refusal
from ...streaming.stream import annotate_stream
from .contexts import add_contexts, standard_words
from .jargon import find_jargon
from .usage import Text, Usage, text_of


class Models(NamedTuple):
    """The names of a language's files."""

    lexicon: str
    doubts: str
    ngrams: str


class Learned(NamedTuple):
    word: str
    messages: int
    correction: str
    """What the pipeline was inclined to make of it."""
    is_handle: bool
    """Such a word is reported, but is not written into the pipeline."""


def _stages(nlp: Language) -> Iterator[Stage]:
    for _, component in nlp.pipeline:
        if isinstance(component, Noisy):
            component.preload()
            yield from component.stages
        elif isinstance(component, Stage):
            yield component


def _replace(stage: Stage, name: str, arrays: Arrays) -> None:
    stage.restore({"files": stage.store.files | {name: archive_bytes(arrays)}})


class Adapter:
    """Made before the messages are read, so that a variant that cannot be adapted is refused at once."""

    def __init__(self, nlp: Language, least: int, ignore: Iterable[str] = ()) -> None:
        if least < 2:
            raise ValueError(f"A word must be in at least 2 messages to be learned, not {least}.")
        self.nlp, self.least, self.ignored = nlp, least, {*map(form_of, ignore)}
        stages = {stage.factory: stage for stage in _stages(nlp)}
        self.languages: dict[Models, set[str]] = defaultdict(set)
        if {"noisy_oov", "noisy_selector"} <= stages.keys():
            self.flagger, self.selector = stages["noisy_oov"], stages["noisy_selector"]
            for lang, screens in self.flagger.settings["languages"].items():
                ngrams = self.selector.settings["languages"].get(lang, {}).get("ngrams")
                for screen in screens.values():
                    if isinstance(screen, DictionaryScreen) and ngrams:
                        self.languages[Models(screen.lexicon, screen.doubts, ngrams)].add(lang)
        if not self.languages:
            raise ValueError(
                "This variant respells no language from a lexicon, so it cannot be adapted. List your words in `keep`."
            )

    def read[T](self, items: Iterable[T], message: Callable[[T], object]) -> Iterator[tuple[T, Text | Refusal]]:
        """In memory zones, or every word of the messages would be saved with the pipeline's vocabulary."""
        others = [name for name, component in self.nlp.pipeline if not isinstance(component, Component)]
        batches = annotate_stream(items, message, lambda item: len(str(message(item))), self.nlp, text_of, 1, False)
        with self.nlp.select_pipes(disable=others), closing(batches):
            yield from chain.from_iterable(batches)

    def adapt(self, usage: Usage) -> list[Learned]:
        texts = {models: own for models, langs in self.languages.items() if (own := usage.texts_in(langs))}
        if not texts:
            wanted = ", ".join(sorted(set().union(*self.languages.values())))
            raise ValueError(f"There is no message in a language that this variant can adapt to ({wanted}).")
        return [learned for models, own in texts.items() for learned in self._adapt(models, own, usage)]

    def _adapt(self, models: Models, texts: list[Text], usage: Usage) -> list[Learned]:
        screen, selector = self.flagger.store, self.selector.store
        lexicon, doubts = screen.model(models.lexicon, Lexicon), screen.model(models.doubts, Doubts)
        terms = find_jargon(texts, lexicon, doubts, selector.model(models.ngrams, NGrams), self.least)
        terms = [term for term in terms if term.form not in self.ignored]
        jargon = {term.form for term in terms}
        vocabulary = {*doubts.vocabulary, *(form for form in jargon if not usage.is_handle(form))}
        # Any other unknown word could be someone's name or password.
        words = [
            form
            for form, count in usage.messages.most_common()
            if count >= self.least and (form in vocabulary or lexicon.is_target(form)) and not usage.is_handle(form)
        ]
        standard = [standard_words(text, jargon) for text in texts]
        ngrams = add_contexts(read_archive(selector.read(models.ngrams)), standard, words)
        cleared = read_archive(screen.read(models.doubts)) | {"vocabulary": pack_strings(sorted(vocabulary))}
        _replace(self.selector, models.ngrams, ngrams)
        _replace(self.flagger, models.doubts, cleared)
        return [Learned(term.form, term.messages, term.correction, term.form not in vocabulary) for term in terms]
