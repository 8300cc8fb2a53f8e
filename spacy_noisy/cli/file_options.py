"""The options that say how files are read and written."""

import argparse

from ..reading import READERS, input_format
from ..reading.records import DEFAULT_FIELD, STANDARD_STREAM, Reading
from ..writing import FORMATS, output_format
from ..writing.sinks import Writing


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}; try utf-8, utf-16 or cp1252") from None
    return name


def _delimiter(text: str) -> str:
    text = "\t" if text in ("tab", "\\t") else text
    if len(text) != 1 or text in '"\r\n':
        raise argparse.ArgumentTypeError("expected one character other than a quote, or 'tab'")
    return text


def add_input_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("input")
    add, place = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("files", nargs="*", default=[STANDARD_STREAM], metavar="FILE", help="gzipped or not (default: stdin)")
    add("--input-format", choices=list(READERS), help="default: by the files' extension")
    place("--field", help=f"JSONL: the message's field, such as tweet.full_text (default: {DEFAULT_FIELD})")
    place("--column", help=f"CSV, TSV: the message's column (default: {DEFAULT_FIELD})")
    add("--no-header", dest="header", action="store_false", help="CSV, TSV: --column is a number, from 1")
    add("--no-quoting", dest="quoting", action="store_false", help="CSV, TSV: quotes are part of the text")
    add("--delimiter", type=_delimiter, help="CSV, TSV: between cells (default: what the header uses)")
    add("--encoding", type=_encoding, default="utf-8", help="such as utf-16 or cp1252 (default: utf-8)")
    add("--unescape-html", action="store_true", help="decode entities such as &amp; in the message first")


def add_file_options(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", default=STANDARD_STREAM, metavar="FILE", help="gzipped if it ends in .gz (default: stdout)")
    add("-f", "--format", choices=list(FORMATS), help="default: by the output's extension, else as the input")
    add("--rejects", metavar="FILE", help="keep bad records here, and not in the output")
    add("--prefix", default="", help="goes before the names of the added fields")
    add("--no-formula-guard", dest="guard", action="store_false", help="CSV, TSV: put no ' before = + - @")


def given_reading(args: argparse.Namespace) -> Reading:
    tabular = args.column is not None or args.delimiter or not (args.header and args.quoting)
    implied = "csv" if tabular else "text" if args.field is None else "jsonl"
    kind = args.input_format or input_format(args.files, implied)
    if kind == "text" and implied != "text":
        raise ValueError("Text has no fields or columns. Leave out those options, or give another --input-format.")
    field = args.field or args.column or DEFAULT_FIELD
    return Reading(kind, field, args.encoding, args.delimiter, args.header, args.quoting, args.unescape_html)


def given_writing(args: argparse.Namespace, reading: Reading, masking: bool) -> Writing:
    kind = args.format or output_format(args.output, reading.format)
    return Writing(kind, args.output, args.rejects, args.prefix, args.guard, masking)
