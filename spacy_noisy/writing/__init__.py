"""Output formats. Each is a function of a Doc, which runs in the worker, and a sink for what it returns."""

from typing import Any, NamedTuple

from ..reading.records import extension
from ..streaming.annotator import Describe
from ..streaming.results import result_of
from ..views.explanation import explain
from .docbin import DocBinSink, packed
from .html import HtmlSink
from .jsonl import JsonlSink
from .sinks import Sink
from .tables import TableSink
from .text import TextSink, clean_text


class Format(NamedTuple):
    describe: Describe[Any]
    sink: type[Sink]
    extensions: tuple[str, ...]


FORMATS = {
    "text": Format(clean_text, TextSink, (".txt",)),
    "jsonl": Format(result_of, JsonlSink, (".jsonl", ".ndjson", ".json")),
    "csv": Format(result_of, TableSink, (".csv",)),
    "tsv": Format(result_of, TableSink, (".tsv", ".tab")),
    "docbin": Format(packed, DocBinSink, (".spacy",)),
    "html": Format(explain, HtmlSink, (".html", ".htm")),
}
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".parquet", ".zip", ".bz2", ".xz", ".zst")


def output_format(path: str, otherwise: str) -> str:
    """The format that the name shows; `otherwise` is for a name that shows none."""
    if extension(path) in _NOT_WRITTEN:
        raise ValueError(f"Cannot write {extension(path)} files. The formats are {', '.join(FORMATS)}, gzipped or not.")
    return next((name for name, known in FORMATS.items() if extension(path) in known.extensions), otherwise)
