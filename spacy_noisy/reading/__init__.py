"""Reads messages, with the fields around them, from text, JSONL, CSV and TSV files."""

from collections.abc import Iterable, Iterator

from .entities import unescape
from .jsonl import read_jsonl
from .records import Input, Record, Report, extension
from .tables import read_table
from .text import read_text

READERS = {"text": read_text, "jsonl": read_jsonl, "csv": read_table, "tsv": read_table}
EXTENSIONS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "tsv", ".tab": "tsv"}


def input_format(paths: Iterable[str], otherwise: str) -> str:
    """The format that the names show; `otherwise` is for names that show none."""
    formats = {EXTENSIONS.get(extension(path), otherwise) for path in paths}
    if len(formats) > 1:
        raise ValueError(f"The files are {' and '.join(sorted(formats))}. Read them apart, or give --input-format.")
    return formats.pop()


def read_records(inputs: Iterable[Input], report: Report) -> Iterator[Record]:
    for origin in inputs:
        records = READERS[origin.reading.format](origin, report)
        if origin.reading.unescape_html:
            records = (record._replace(text=unescape(record.text)) for record in records)
        yield from records
