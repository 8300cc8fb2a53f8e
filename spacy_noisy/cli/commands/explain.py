"""Show what becomes of a message, with each word's candidates, confidence and source."""

import argparse
from contextlib import closing

from ...streaming.annotator import Annotator
from ...streaming.results import Refusal
from ...views.explanation import explain
from ...views.terminal import terminal_lines
from ..settings import add_settings, pipeline


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the message; several arguments are its words")
    add_settings(parser)


def run(args: argparse.Namespace) -> None:
    with closing(Annotator(pipeline(args), explain)) as annotate:
        (answer,) = annotate([" ".join(args.text)])
    if isinstance(answer, Refusal):
        raise ValueError(answer.reason)
    print(*terminal_lines(answer), sep="\n")
