"""Splits the lines of a CSV or TSV file into rows, and finds its footing again after a stray quote."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Beyond this, a quote is taken never to close, and the rest of the file need not be held to find out.
LONGEST_QUOTE = 10_000_000


class Row(NamedTuple):
    line: int
    raw: str
    cells: list[str] | None
    """None if its quotes are broken."""


def split_rows(
    lines: Iterable[str], delimiter: str, quoting: bool, number: int = 1, spaced: bool = False
) -> Iterator[Row]:
    """`number` is that of the first line. If `spaced`, spaces after a delimiter belong to it."""
    # The module's own limit, 128 KiB, is below that of a message.
    csv.field_size_limit(2**31 - 1)
    lines = iter(lines)
    taken: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        size = 0
        while size <= LONGEST_QUOTE or not taken:
            if not (line := again.popleft() if again else next(lines, "")):
                return
            size = len(line) + (size if taken else 0)
            taken.append(line)
            yield line

    reread_until = 0
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, quotechar='"' if quoting else None, skipinitialspace=spaced, strict=True
            ):
                yield Row(number, "".join(taken), cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # The lines that the quote swallowed get a second reading, but no third, which keeps the time linear.
            lost = max(1, min(reread_until - number, len(taken)))
            yield Row(number, "".join(taken[:lost]), None)
            again.extendleft(reversed(taken[lost:]))
            reread_until = max(reread_until, number + len(taken))
            number += lost
            taken.clear()
