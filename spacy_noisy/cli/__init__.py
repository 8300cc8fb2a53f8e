"""The `spacy-noisy` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from . import commands

INTERRUPTED, PIPE_CLOSED = 130, 141


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="spacy-noisy", description="Normalize text as people type it.")
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    for _, name, _ in iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{name}")
        own = choices.add_parser(name, help=command.__doc__, description=command.__doc__)
        own.set_defaults(run=command.run)
        command.configure(own)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        return int(args.run(args) or 0)
    except BrokenPipeError:
        # Python flushes stdout once more on exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OSError, ValueError) as error:
        print(f"spacy-noisy: {str(error).strip()}", file=sys.stderr)
        return 1
