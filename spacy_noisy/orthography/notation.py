"""Reading the tables of a convention, with errors that name the file."""

import re
from collections.abc import Iterator

from ..lookups.archive import ModelError
from ..lookups.store import Store
from ..lookups.tables import read_rows
from ..morphology.affixes import EMPTY
from ..morphology.constraints import among


def rows_for(store: Store, name: str, columns: int, variety: str) -> Iterator[list[str]]:
    """The rows whose first cell names the variety, without that cell."""
    for varieties, *row in read_rows(store, name, columns):
        if len(row) < columns - 2:
            raise ModelError(f"{name}: the row {row} needs at least {columns - 1} columns with tabs between")
        if among(variety, varieties):
            yield row + [EMPTY] * (columns - 1 - len(row))


def compiled(pattern: str, name: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise ModelError(f"{name}: {pattern!r} is no regular expression ({error})") from None


def number_of(cell: str, name: str) -> float:
    try:
        return float(cell)
    except ValueError:
        raise ModelError(f"{name}: {cell!r} must be a number like 0.5") from None


def text_of(cell: str) -> str:
    """A cell cannot be empty, nor begin or end with a space."""
    return "" if cell == EMPTY else cell.replace("_", " ")
