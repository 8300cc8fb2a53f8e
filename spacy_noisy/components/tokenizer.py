"""The tokenizer: the scanner's pieces, with words split at their clitics."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..message import Message
from ..scanning.clitics import Clitics
from .contractions import contractions
from .records import hand_on
from .stages import Stage

_PLAIN_GAPS = frozenset(["", " "])


class Tokenizer:
    """Arabic clitics are split only with a `morphology` stage, whose files are all that there is to save."""

    def __init__(self, vocab: Vocab, clitics: Clitics, morphology: Stage | None = None) -> None:
        self.vocab, self.clitics, self.morphology = vocab, clitics, morphology

    def _tokens(self, message: Message) -> tuple[Sequence[str], Sequence[Any], list[tuple[int, str]]]:
        """The tokens, what follows each (a space or nothing), and (token number, norm) for the contractions."""
        texts, gaps = message.texts, message.gaps
        special = self.clitics.find(message.forms)
        if not _PLAIN_GAPS.issuperset(gaps):
            special = sorted({*special, *(i for i, gap in enumerate(gaps) if gap not in _PLAIN_GAPS)})
        tagged = {}
        if self.morphology:
            self.morphology.algorithm((message,))
            if message.tagged:
                tagged = {i: parse.tokens for i, parse in enumerate(message.tagged.parses) if len(parse.tokens) > 1}
                special = sorted({*special, *tagged}) if special else list(tagged)
        if not (special or message.starts[0]):
            return texts, gaps, []
        words = [message.text[: message.starts[0]]] if message.starts[0] else []
        spaces, norms, done = [""] * len(words), [], 0
        for i in special:
            words += texts[done:i]
            spaces += gaps[done:i]
            if i in tagged:
                words += tagged[i]
            else:
                for word, norm in self.clitics.split(texts[i]) if message.kinds[i] == "word" else [(texts[i], None)]:
                    norms += [(len(words), norm)] if norm else []
                    words.append(word)
            spaces += [""] * (len(words) - len(spaces))
            # As in spaCy, one space belongs to the token before it and any other whitespace is a token.
            spaces[-1] = " " * gaps[i].startswith(" ")
            if rest := gaps[i].removeprefix(" "):
                words.append(rest)
                spaces.append("")
            done = i + 1
        return [*words, *texts[done:]], [*spaces, *gaps[done:]], norms

    def __call__(self, text: str) -> Doc:
        message = Message(text)
        words, spaces, norms = self._tokens(message)
        try:
            doc = Doc(self.vocab, words=words, spaces=spaces)  # type: ignore[arg-type]
        except UnicodeEncodeError as error:
            bad = error.object[error.start]
            raise ValueError(
                f"The text has a lone surrogate, {bad!r}, at {text.index(bad)}: spaCy cannot hold it."
            ) from None
        for at, norm in norms:
            doc[at].norm_ = norm
        hand_on(doc, message)
        return doc

    def pipe(self, texts: Iterable[str], **_: Any) -> Iterator[Doc]:
        return map(self, texts)

    def to_bytes(self, **_: Any) -> bytes:
        return self.morphology.to_bytes() if self.morphology else b""

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        if self.morphology:
            self.morphology.from_bytes(data)
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        if self.morphology:
            self.morphology.to_disk(path)

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        if self.morphology:
            self.morphology.from_disk(path)
        return self


def splitters(
    lang: str, suffixes: Sequence[str] = (), whole: Sequence[str] = (), morphology: dict[str, Any] | None = None
) -> tuple[Clitics, Stage | None]:
    """All of a tokenizer but its vocab."""
    clitics = Clitics({word: split for word, split in contractions(lang).items() if word not in whole}, suffixes)
    return clitics, None if morphology is None else Stage("noisy_morphology", "tokenizer", morphology)


def create_tokenizer(
    suffixes: Sequence[str] = (), whole: Sequence[str] = (), morphology: dict[str, Any] | None = None
) -> Callable[[Language], Tokenizer]:
    """`suffixes` are clitics to split off any word; `whole` are words that spaCy's contractions must not split.

    `morphology` turns on the splitting of Arabic clitics, and holds the settings of `noisy_morphology`.
    """
    return lambda nlp: Tokenizer(nlp.vocab, *splitters(nlp.lang or "xx", suffixes, whole, morphology))
