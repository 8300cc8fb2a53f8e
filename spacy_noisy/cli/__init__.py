"""The `spacy-noisy` command."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from ..reading.records import STANDARD_STREAM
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


def _check_streams(args: argparse.Namespace) -> None:
    """Python has None for a stream that the shell closed."""
    if sys.stdout is None:
        raise ValueError(f"stdout is closed. To discard the output, send it to {os.devnull}.")
    if sys.stdin is None and STANDARD_STREAM in getattr(args, "files", ()):
        raise ValueError("stdin is closed. Name a file to read.")


def main(argv: Sequence[str] | None = None) -> int:
    # Or else print would send the reports to stdout, among the results.
    sys.stderr = sys.stderr or io.StringIO()
    args = _parser().parse_args(argv)
    # Unwinding stops the workers and removes unfinished files.
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    try:
        _check_streams(args)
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
