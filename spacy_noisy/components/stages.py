"""The five stages as spaCy components, which only hand Docs to them and save their files."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

import srsly
from spacy.tokens import Doc
from spacy.util import minibatch, registry

from ..lookups.archive import ModelError
from ..lookups.store import Store
from ..message import Message
from ..rewriting.normalizer import Normalizer
from ..selection.flagger import Flagger
from ..selection.generator import Generator
from ..selection.languages import LanguageStage
from ..selection.selector import Selector
from ..tagging.stage import MorphologyStage
from ..variants import DEFAULT_VARIANT, load_config
from .morphology import write_morphology
from .norms import undo_norms, write_norms
from .records import working_message

SAVED_VERSION = 1
SAVED_FILE = "files.msgpack"
_PHRASE_SETTINGS = ("keep", "replace")
# What a config file cannot hold as a key.
_UNSAVABLE_KEY = re.compile(r"[:=\n]|^[#;\[\s]|\s$")


class Algorithm(Protocol):
    def __call__(self, messages: Sequence[Message]) -> None: ...

    def preload(self, everything: bool) -> None: ...


class Kind(NamedTuple):
    build: Callable[..., Algorithm]
    needs: str = "text"
    """The attribute of Message that an earlier stage must have set."""
    after: str = ""


KINDS = {
    "noisy_language": Kind(LanguageStage),
    "noisy_morphology": Kind(MorphologyStage),
    "noisy_oov": Kind(Flagger, "lang", "noisy_language"),
    "noisy_candidates": Kind(Generator, "suspects", "noisy_oov"),
    "noisy_selector": Kind(Selector, "slots", "noisy_candidates"),
    "noisy_normalizer": Kind(Normalizer, "slots", "noisy_candidates"),
}


class Component:
    """Batching and saving, for a subclass that annotates a list of Docs and has a state of primitives."""

    name: str

    def annotate(self, docs: Sequence[Doc], messages: Sequence[Message]) -> None:
        raise NotImplementedError

    def preload(self) -> None:
        """Open the models now, so that a bad one is reported before the first text."""
        raise NotImplementedError

    def save(self) -> dict[str, Any]:
        raise NotImplementedError

    def restore(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate((doc,), (working_message(doc),))
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            self.annotate(batch, list(map(working_message, batch)))
            yield from batch

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps({"version": SAVED_VERSION, **self.save()}))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        try:
            state = srsly.msgpack_loads(data)
            version = int(state["version"])
        except (ValueError, KeyError, TypeError) as error:
            raise ModelError(
                f"The saved data of {self.name!r} is damaged ({error}). Save the pipeline again."
            ) from error
        if version > SAVED_VERSION:
            raise ModelError(f"{self.name!r} was saved in format {version}. Upgrade spacy-noisy to open it.")
        self.restore(state)
        self.preload()
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / SAVED_FILE).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / SAVED_FILE).read_bytes())


def _despite_dollars(value: object) -> str:
    return re.sub(r"\$+", "$", json.dumps(value, sort_keys=True))


class Stage(Component):
    """Files are opened on first use: when a saved pipeline is loaded, they arrive after the component is made."""

    def __init__(
        self, factory: str, name: str, settings: Mapping[str, Any], files: dict[str, bytes] | None = None
    ) -> None:
        self.factory, self.name, self.settings = factory, name, settings
        self.kind = KINDS[factory]
        self.restore({"files": files})

    def __reduce__(self) -> tuple[Any, ...]:
        return Stage, (self.factory, self.name, self.settings, self.store.files)

    def annotate(self, docs: Sequence[Doc], messages: Sequence[Message]) -> None:
        if not hasattr(messages[0], self.kind.needs):
            raise ValueError(f"{self.name!r} needs {self.kind.after!r} before it in the pipeline. Or add just 'noisy'.")
        if self.factory != "noisy_normalizer":
            self.algorithm(messages)
            for doc, message in zip(docs, messages, strict=True) if self.factory == "noisy_morphology" else ():
                write_morphology(doc, message)
            return
        earlier = [message.record.get("edits") for message in messages]
        self.algorithm(messages)
        for doc, message, undone in zip(docs, messages, earlier, strict=True):
            if undone:
                undo_norms(doc, undone)
            if edits := message.record["edits"]:
                write_norms(doc, edits)

    def preload(self) -> None:
        self.algorithm.preload(everything=False)

    def save(self) -> dict[str, Any]:
        self.algorithm.preload(everything=True)
        phrases = {key: self.settings[key] for key in _PHRASE_SETTINGS if key in self.settings}
        return {"files": dict(sorted(self.store.files.items())), "phrases": json.dumps(phrases)}

    def restore(self, state: dict[str, Any]) -> None:
        # spaCy's config doubles each $ whenever it is saved. The saved phrases hold, unless overridden.
        for key, saved in json.loads(state.get("phrases", "{}")).items():
            if _despite_dollars(saved) == _despite_dollars(self.settings[key]):
                self.settings = {**self.settings, key: saved}
        self.store = Store(state["files"])
        self.algorithm = self.kind.build(self.store, **self.settings)


def check_savable(settings: Mapping[str, Any]) -> None:
    if "${" in repr([settings.get(key) for key in _PHRASE_SETTINGS]):
        raise ValueError("keep and replace cannot hold ${, which spaCy's config would read as a variable.")
    for phrase in settings["replace"] if isinstance(settings.get("replace"), Mapping) else ():
        if _UNSAVABLE_KEY.search(phrase):
            raise ValueError(
                f"spaCy's config cannot hold the key {phrase!r}. Give replace as [phrase, replacement] pairs."
            )


def resolve(section: Mapping[str, Any]) -> dict[str, Any]:
    """A component's settings, with the registered functions in them called."""
    settings = {key: value for key, value in section.items() if key != "factory"}
    return dict(registry.resolve({"settings": settings})["settings"])


def create_stage(factory: str, name: str, settings: Mapping[str, Any]) -> Stage:
    """A setting that is None is taken from the default variant."""
    check_savable(settings)
    given = {key: value for key, value in settings.items() if value is not None}
    if len(given) < len(settings):
        given = resolve(load_config(DEFAULT_VARIANT)["components"][factory]) | given
    return Stage(factory, name, given)
