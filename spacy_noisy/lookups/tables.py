"""Tables that a speaker can review: tab-separated text, with `#` for comment lines."""

import io
from collections.abc import Iterator

from .archive import ModelError
from .store import Store


def decode(name: object, content: bytes) -> str:
    """The text of the file `name`, with \\n for every kind of line end."""
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ModelError(f"{name}, line {line}: this is not UTF-8 text ({error.reason}). Save it as UTF-8.") from error


def table_lines(name: object, content: bytes) -> list[str]:
    """A quotation mark is a token like any other, so cells are never quoted."""
    lines = decode(name, content).split("\n")
    filled = [line.strip() for line in lines if line.strip()]
    if filled and all(len(line) > 3 and line[0] == line[-1] == '"' for line in filled):
        raise ModelError(f"{name}, line 1: every line is in quotation marks. Save the file without them.")
    return lines


def _numbered_rows(store: Store, name: str, columns: int) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(table_lines(name, store.read(name)), 1):
        if line.strip() and not line.startswith("#"):
            row = [cell.strip() for cell in line.replace("İ", "i").lower().rstrip().split("\t")]
            if not (row[0] and min(columns, 2) <= len(row) <= columns):
                raise ModelError(f"{name}, line {number}: expected {columns} columns with tabs between, got {line!r}")
            yield number, row


def read_rows(store: Store, name: str, columns: int) -> list[list[str]]:
    """The rows in lower case. A row may leave out its last column, but not its first two."""
    return [row for _, row in _numbered_rows(store, name, columns)]


def read_words(store: Store, name: str | None) -> frozenset[str]:
    return frozenset(word for (word,) in read_rows(store, name, 1)) if name else frozenset()


def read_meanings(store: Store, name: str) -> dict[str, dict[str, float]]:
    """Rows of form, meaning, and the share of the form's uses that have this meaning (1 if left out)."""
    meanings: dict[str, dict[str, float]] = {}
    for number, (form, meaning, *given) in _numbered_rows(store, name, 3):
        try:
            share = float(given[0]) if given else 1.0
        except ValueError:
            share = -1.0
        if not meaning:
            raise ModelError(f"{name}, line {number}: {form!r} has no meaning")
        if not 0 <= share <= 1:
            raise ModelError(f"{name}, line {number}: a share is a number from 0 to 1, like 0.5; not {given[0]!r}")
        meanings.setdefault(form, {})[meaning] = share
    return meanings
