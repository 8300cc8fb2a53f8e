"""The tokenizer: the scanner's pieces, with words split at their clitics."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from spacy.language import Language
from spacy.symbols import NORM, ORTH
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, get_lang_class
from spacy.vocab import Vocab

from ..message import Message
from ..scanning.clitics import Clitics
from ..scanning.scanner import fold
from .records import hand_on

_PLAIN_GAPS = frozenset(["", " "])


@cache
def contractions(lang: str) -> dict[str, list[tuple[str, str]]]:
    """spaCy's own splits and norms for a language, so that its stock models meet the tokens that they know."""
    exceptions: dict[str, list[dict[int, str]]] = get_lang_class(lang).Defaults.tokenizer_exceptions
    return {
        word: [(token[ORTH], token.get(NORM, token[ORTH]).lower()) for token in tokens]
        for word, tokens in exceptions.items()
        if len(tokens) > 1 and word == fold(word) and word.replace("'", "").isalpha()
    }


def clitics_of(lang: str, suffixes: Sequence[str], whole: Sequence[str]) -> Clitics:
    return Clitics({word: split for word, split in contractions(lang).items() if word not in whole}, suffixes)


class Tokenizer(DummyTokenizer):
    """All its state is in the config, so it has nothing of its own to save."""

    def __init__(self, vocab: Vocab, clitics: Clitics) -> None:
        self.vocab, self.clitics = vocab, clitics

    def _tokens(self, message: Message) -> tuple[Sequence[str], Sequence[Any], list[tuple[int, str]]]:
        """The tokens, what follows each (a space or nothing), and (token number, norm) for the contractions."""
        texts, gaps = message.texts, message.gaps
        special = self.clitics.find(message.forms)
        if not _PLAIN_GAPS.issuperset(gaps):
            special = sorted({*special, *(i for i, gap in enumerate(gaps) if gap not in _PLAIN_GAPS)})
        if not (special or message.starts[0]):
            return texts, gaps, []
        words = [message.text[: message.starts[0]]] if message.starts[0] else []
        spaces, norms, done = [""] * len(words), [], 0
        for i in special:
            words += texts[done:i]
            spaces += gaps[done:i]
            for word, norm in self.clitics.split(texts[i]) if message.kinds[i] == "word" else [(texts[i], None)]:
                norms += [(len(words), norm)] if norm else []
                words.append(word)
                spaces.append("")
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


def create_tokenizer(suffixes: Sequence[str] = (), whole: Sequence[str] = ()) -> Callable[[Language], Tokenizer]:
    """`suffixes` are clitics to split off any word; `whole` are words that spaCy's contractions must not split."""
    return lambda nlp: Tokenizer(nlp.vocab, clitics_of(nlp.lang or "xx", suffixes, whole))
