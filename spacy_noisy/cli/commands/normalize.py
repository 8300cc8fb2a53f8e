"""Print the clean text of each line."""

import argparse
import sys
from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.util import minibatch

from ..settings import add_settings, pipeline


def read_messages(names: Sequence[str], longest: int) -> Iterator[str]:
    for name in names:
        source = sys.stdin.fileno() if name == "-" else name
        # Bad bytes are let through as surrogates, so that the error can name their line.
        with open(source, encoding="utf-8-sig", errors="surrogateescape", newline="\n", closefd=name != "-") as file:
            for number, line in enumerate(file, 1):
                message = line.removesuffix("\n").removesuffix("\r")
                place = f"{'standard input' if name == '-' else name}, line {number}"
                if "\0" in message or message.encode(errors="replace").decode() != message:
                    raise ValueError(f"{place}: this is not UTF-8 text, or holds a NUL. Save or convert it as UTF-8.")
                if len(message) > longest:
                    raise ValueError(f"{place}: the message has {len(message):,} characters; the limit is {longest:,}.")
                yield message


def write_normalized(nlp: Language, files: Sequence[str]) -> None:
    failures = []

    def until_failure() -> Iterator[str]:
        """The messages before a bad one still get their answers."""
        try:
            yield from read_messages(files, nlp.max_length)
        except (OSError, ValueError) as error:
            failures.append(error)

    typed = "-" in files and sys.stdin.isatty()
    for batch in minibatch(until_failure(), 1 if typed else nlp.batch_size):
        sys.stdout.buffer.write("".join([f"{doc._.normalized}\n" for doc in nlp.pipe(batch)]).encode())
        sys.stdout.buffer.flush()
    if failures:
        raise failures[0]


def configure(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("files", nargs="*", default=["-"], help="UTF-8 files, one message a line (default: stdin)")


def run(args: argparse.Namespace) -> None:
    write_normalized(pipeline(args), args.files)
