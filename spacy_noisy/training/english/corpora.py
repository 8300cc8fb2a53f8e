"""The English messages in the training data, with and without labels."""

import gzip
import html
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...message import Message
from ..posts import UNSURE, Post, post_from_tokens

LABELS = Path(__file__).with_name("labels")
"""Model-labelled samples, one file per corpus. A row is a line number, then the line's edits, if any:
`start-end>reading` by character offset in the tidied line, with `>>` for an acronym."""

_EDIT = re.compile(r"(\d+)-(\d+)(>>?)(.+)")
_EXPORT_MARKS = {
    r"\\u2019": "'",
    r"\\u002c": ",",
    "\ufeff|<unconvertable>": "",
    "<#>|<DECIMAL>|<TIME>": "10",
    r"\[NAME\]|\[RELIGION\]": "Alex",
    r"(?<!\S)([@#]) (?=\w)": r"\1",
}
_EXPORT_MARK = re.compile("|".join(_EXPORT_MARKS))


def tidy(line: str) -> str:
    """Undo what the corpus's makers did to the text."""
    if _EXPORT_MARK.search(line):
        for mark, plain in _EXPORT_MARKS.items():
            line = re.sub(mark, plain, line)
    return html.unescape(line) if "&#" in line else line


def read_corpora(train: Path) -> dict[str, list[str]]:
    corpora = {}
    for path in sorted((train / "en/text").glob("*.txt*")):
        if not path.name.startswith("LICENSE"):
            content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            corpora[path.name.split(".")[0]] = [tidy(line) for line in content.decode().split("\n")]
    return corpora


def labelled_lines(corpus: str) -> dict[int, list[str]]:
    """The edits of each labelled line, by its index in the corpus."""
    path = LABELS / f"{corpus}.tsv"
    rows = [row.split("\t") for row in path.read_text("utf-8").splitlines()] if path.exists() else []
    return {int(number) - 1: edits for number, *edits in rows}


def model_labelled(corpus: str, lines: list[str], acronyms: bool) -> Iterator[Post]:
    for index, edits in labelled_lines(corpus).items():
        message = Message(lines[index])
        ends = [message.span(i, i)[1] for i in range(len(message.texts))]
        labels = {}
        for start, end, arrow, reading in (_EDIT.findall(edit)[0] for edit in edits):
            pieces = message.starts.index(int(start)), ends.index(int(end))
            labels[pieces] = reading if acronyms or arrow == ">" else UNSURE
        yield Post(message.text, labels)


def shared_task(posts: list[list[tuple[str, str]]], overruled: Mapping[tuple[str, str], str]) -> Iterator[Post]:
    """The MultiLexNorm posts, with the labels that go against this project's policy replaced."""
    for tokens in posts:
        yield post_from_tokens([(raw, overruled.get((raw, wanted), wanted)) for raw, wanted in tokens])
