"""The `spacy-noisy` command."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from . import commands
from .progress import report

PIPE_CLOSED, TERMINATED = 141, 143
# spaCy's errors for a factory and a function that it does not know.
_UNREGISTERED = ("[E002]", "[E893]")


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
    # Unwinding stops the workers and removes unfinished files.
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    try:
        return int(args.run(args) or 0)
    except BrokenPipeError:
        # Python flushes stdout once more on exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (OSError, ValueError) as error:
        of_a_file = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}"
        report(of_a_file or str(error).strip())
        if str(error).startswith(_UNREGISTERED):
            report("If it is your own, give the file that registers it as --code.")
        return 1
    finally:
        signal.signal(signal.SIGTERM, before)
