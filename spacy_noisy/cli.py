"""The `spacy-noisy` command."""

import argparse
import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.util import minibatch

from .evaluation import evaluate, read_tokens
from .loading import SETTINGS, load
from .rewriting.normalizer import MASKS
from .variants import DEFAULT_VARIANT, load_config

INTERRUPTED, PIPE_CLOSED = 130, 141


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


def _pipeline(args: argparse.Namespace) -> Language:
    return load(args.variant, **{name: value for name in SETTINGS if (value := getattr(args, name)) is not None})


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


def _replacement(text: str) -> tuple[str, str]:
    phrase, equals, replacement = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected PHRASE=REPLACEMENT, got {text!r}")
    return phrase, replacement


def _benchmark(args: argparse.Namespace) -> None:
    from .benchmark import run

    run(args.folder)


def _parser() -> argparse.ArgumentParser:
    settings = argparse.ArgumentParser(add_help=False)
    add = settings.add_argument
    add("-v", "--variant", default=DEFAULT_VARIANT, help="a variant's name, a .cfg file or a saved pipeline")
    add("--threshold", type=float, help="the confidence that a change needs, from 0 to 1")
    add("--keep", action="append", metavar="PHRASE", help="never change this; may be repeated")
    add(
        "--replace",
        action="append",
        type=_replacement,
        metavar="PHRASE=TEXT",
        help="always change this; may be repeated",
    )
    add("--split-hashtags", action="store_true", default=None, help="write hashtags as words")
    add("--mask", action="append", choices=list(MASKS), help="write a placeholder for these; may be repeated")
    add("--restore-capitals", action="store_true", default=None, help="capitalize names and sentence starts")

    parser = argparse.ArgumentParser(prog="spacy-noisy", description="Normalize text as people type it.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    command = commands.add_parser("normalize", parents=[settings], help="print the clean text of each line")
    command.add_argument("files", nargs="*", default=["-"], help="UTF-8 files, one message a line (default: stdin)")
    command.set_defaults(run=lambda args: write_normalized(_pipeline(args), args.files))
    command = commands.add_parser("evaluate", parents=[settings], help="print ERR, precision, recall and F1")
    command.add_argument("file", type=Path, help="lines of raw TAB normalized, with a blank line between posts")
    command.set_defaults(run=lambda args: print(json.dumps(evaluate(_pipeline(args), read_tokens(args.file)))))
    command = commands.add_parser("config", help="print a variant's config, to edit")
    command.add_argument("variant")
    command.set_defaults(run=lambda args: print(load_config(args.variant).to_str(interpolate=False)))
    command = commands.add_parser("benchmark", help="measure accuracy and speed beside other correctors")
    command.add_argument("folder", type=Path, help="the folder of evaluation files")
    command.set_defaults(run=_benchmark)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except BrokenPipeError:
        # Python flushes stdout once more on exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OSError, ValueError) as error:
        print(f"spacy-noisy: {str(error).strip()}", file=sys.stderr)
        return 1
    return 0
