"""Tables that a speaker can review: tab-separated text, with `#` for comment lines."""

from .archive import ModelError
from .store import Store


def read_rows(store: Store, name: str, columns: int) -> list[list[str]]:
    """The rows in lower case. A row may leave out its last column, but not its first two."""
    try:
        text = store.read(name).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ModelError(f"{name} is not UTF-8 text ({error}). Save it as UTF-8.") from error
    rows = []
    for number, line in enumerate(text.lower().splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            row = [cell.strip() for cell in line.strip().split("\t")]
            if not min(columns, 2) <= len(row) <= columns:
                raise ModelError(f"{name}, line {number}: expected {columns} columns with tabs between, got {line!r}")
            rows.append(row)
    return rows


def read_words(store: Store, name: str | None) -> frozenset[str]:
    return frozenset(word for (word,) in read_rows(store, name, 1)) if name else frozenset()


def read_meanings(store: Store, name: str) -> dict[str, dict[str, float]]:
    """Rows of form, meaning, and the share of the form's uses that have this meaning (1 if left out)."""
    meanings: dict[str, dict[str, float]] = {}
    for form, meaning, *share in read_rows(store, name, 3):
        try:
            meanings.setdefault(form, {})[meaning] = float(share[0]) if share else 1.0
        except ValueError as error:
            raise ModelError(f"{name}: the share of {form!r} must be a number like 0.5, not {share[0]!r}") from error
    return meanings
