"""The tokenizer: the scanner's pieces, with words split at their clitics."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.symbols import NORM, ORTH
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, get_lang_class
from spacy.vocab import Vocab

from ..caching import StringCache
from ..message import Message
from ..scanning.clitics import Clitics
from ..scanning.patterns import CHUNK
from ..scanning.scanner import Piece, fold, scan_chunk
from .records import hand_on


@cache
def contractions(lang: str) -> dict[str, list[tuple[str, str]]]:
    """spaCy's own splits and norms for a language, so that its stock models meet the tokens that they know."""
    exceptions: dict[str, list[dict[int, str]]] = get_lang_class(lang).Defaults.tokenizer_exceptions
    return {
        word: [(token[ORTH], token.get(NORM, token[ORTH]).lower()) for token in tokens]
        for word, tokens in exceptions.items()
        if len(tokens) > 1 and word == fold(word) and word.replace("'", "").isalpha()
    }


class Chunk(NamedTuple):
    pieces: tuple[Piece, ...]
    words: tuple[str, ...]
    spaces: tuple[bool, ...]
    norms: tuple[tuple[int, str], ...]


class Splitter(StringCache[Chunk]):
    """The tokens of each chunk of text."""

    def __init__(self, lang: str, suffixes: Sequence[str], whole: Sequence[str]) -> None:
        super().__init__(self._split)
        self.settings = (lang, suffixes, whole)
        self.clitics = Clitics({word: split for word, split in contractions(lang).items() if word not in whole}, suffixes)

    def __reduce__(self) -> tuple[Any, ...]:
        return Splitter, self.settings

    def _split(self, chunk: str) -> Chunk:
        pieces = scan_chunk(chunk)
        words: list[str] = []
        spaces: list[bool] = []
        norms = []
        at = 0
        for text, kind, _, width in pieces:
            for word, norm in self.clitics.split(text) if kind == "word" else ((text, None),):
                if norm:
                    norms.append((len(words), norm))
                words.append(word)
                spaces.append(False)
            # As in spaCy, one space belongs to the token before it and any other whitespace is a token.
            if gap := chunk[at + len(text) : at + width]:
                spaces[-1] = gap[0] == " "
                if rest := gap.removeprefix(" "):
                    words.append(rest)
                    spaces.append(False)
            at += width
        return Chunk(pieces, tuple(words), tuple(spaces), tuple(norms)) if pieces else Chunk((), (chunk,), (False,), ())


class Tokenizer(DummyTokenizer):
    """All its state is in the config, so it has nothing of its own to save."""

    def __init__(self, vocab: Vocab, splitter: Splitter) -> None:
        self.vocab, self.splitter = vocab, splitter

    def __call__(self, text: str) -> Doc:
        pieces: list[Piece] = []
        words: list[str] = []
        spaces: list[bool] = []
        norms = []
        for own_pieces, own_words, own_spaces, own_norms in map(self.splitter.__getitem__, CHUNK.findall(text)):
            if own_norms:
                norms += [(len(words) + at, norm) for at, norm in own_norms]
            pieces += own_pieces
            words += own_words
            spaces += own_spaces
        try:
            doc = Doc(self.vocab, words=words, spaces=spaces)
        except UnicodeEncodeError as error:
            bad = error.object[error.start]
            raise ValueError(f"The text has a lone surrogate, {bad!r}, at {text.index(bad)}: spaCy cannot hold it.") from None
        for at, norm in norms:
            doc[at].norm_ = norm
        hand_on(doc, Message(text, pieces))
        return doc

    def pipe(self, texts: Iterable[str], **_: Any) -> Iterator[Doc]:
        return map(self, texts)


def create_tokenizer(suffixes: Sequence[str] = (), whole: Sequence[str] = ()) -> Callable[[Language], Tokenizer]:
    """`suffixes` are clitics to split off any word; `whole` are words that spaCy's contractions must not split."""
    return lambda nlp: Tokenizer(nlp.vocab, Splitter(nlp.lang or "xx", suffixes, whole))
