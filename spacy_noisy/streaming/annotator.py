"""Turns batches of texts into plain data, in flat memory, without stopping at a bad one."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from spacy.language import Language
from spacy.tokens import Doc

from ..lookups.archive import ModelError
from .results import Refusal

type Describe[V] = Callable[[str, Doc], V]
"""From a text and its Doc to data that can be pickled and holds no Doc or Token: these die with the memory zone."""

# Each new zone must make the common words' lexemes again: one per batch costs a fifth of the speed.
ZONE_CHARACTERS = 500_000
# These say nothing about the message, and would recur with every other one.
_FATAL = (ModelError, OSError, MemoryError)


class Annotator[V]:
    """It holds a memory zone open between calls, so nothing else may use `nlp` until `close`."""

    def __init__(self, nlp: Language, describe: Describe[V]) -> None:
        self.nlp, self.describe = nlp, describe
        self._zone, self._room = ExitStack(), 0

    def __call__(self, texts: Sequence[object]) -> list[V | Refusal]:
        checked = list(map(self._check, texts))
        values = iter(self._annotate([text for text in checked if isinstance(text, str)]))
        return [next(values) if isinstance(text, str) else text for text in checked]

    def close(self) -> None:
        self._zone.close()
        self._room = 0

    def _check(self, text: object) -> str | Refusal:
        if not isinstance(text, str):
            return Refusal(f"the message is {None if text is None else type(text).__name__}, not a string")
        if len(text) > self.nlp.max_length:
            return Refusal(f"the message has {len(text):,} characters, and the limit is {self.nlp.max_length:,}")
        try:
            text.encode()
        except UnicodeEncodeError as error:
            return Refusal(f"the message is not valid UTF-8: it has the lone surrogate {text[error.start]!r}")
        return text

    def _annotate(self, texts: Sequence[str]) -> list[V | Refusal]:
        if self._room <= 0:
            self._zone.close()
            self._zone.enter_context(self.nlp.memory_zone())
            self._room = ZONE_CHARACTERS
        self._room -= sum(map(len, texts))
        try:
            return [self.describe(text, doc) for text, doc in zip(texts, self.nlp.pipe(texts), strict=True)]
        except _FATAL:
            raise
        except Exception as error:
            if len(texts) == 1:
                return [Refusal(f"the pipeline failed on the message: {error!r}")]
        return [value for text in texts for value in self._annotate([text])]
