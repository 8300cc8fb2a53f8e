"""The benchmark's table for language detection and running transliteration, which the other correctors do not do."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from spacy.tokens import Token

from ..evaluation import normalize_tokens, read_tokens
from ..loading import load
from .accuracy import read_columns, word_errors

COLUMNS = ("Measure", "Variant", "File", "%")


def share_right(results: Iterable[bool]) -> str:
    outcomes = list(results)
    return f"{100 * sum(outcomes) / len(outcomes):.1f}"


def labelled_tokens(variant: str, path: Path) -> Iterator[tuple[Token, str]]:
    gold = read_tokens(path)
    for doc, post in zip(normalize_tokens(load(variant), gold), gold, strict=True):
        yield from ((token, label) for token, (_, label) in zip(doc, post, strict=True) if label.strip("_"))


def rows(folder: Path) -> Iterator[Sequence[object]]:
    for name in ("tweets.messages", "romanized.messages"):
        labels, texts = zip(*read_columns(folder / name), strict=True)
        found = (doc._.lang for doc in load("multi").pipe(texts))
        yield "Message's language right", "`multi`", name, share_right(map(str.__eq__, found, labels, strict=True))
    for variant in ("hi-en", "bn-en", "es-en"):
        tokens = labelled_tokens(variant, path := folder / f"{variant}.langs")
        right = (token._.lang == label for token, label in tokens if token.text[0].isalpha())
        yield "Word's language right", f"`{variant}`", path.name, share_right(right)
    for variant in ("hi", "bn", "ta", "ml", "te", "mr", "ur"):
        tokens = labelled_tokens(variant, path := folder / f"{variant}.script")
        right = (t._.normalized == unicodedata.normalize("NFC", word) for t, word in tokens if t._.script == "Latn")
        yield "Native spelling right", f"`{variant}`", path.name, share_right(right)
    typed, wanted = zip(*read_columns(path := folder / "bn-comments.pairs"), strict=True)
    errors = word_errors([doc._.normalized for doc in load("bn").pipe(typed)], wanted)
    yield "Word error rate", "`bn`", path.name, f"{100 * errors / word_errors([''] * len(wanted), wanted):.1f}"
