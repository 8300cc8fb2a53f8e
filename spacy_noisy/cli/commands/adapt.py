"""Learn the vocabulary and contexts of your own messages, without labels, and save the adapted pipeline."""

import argparse
from contextlib import closing
from operator import attrgetter
from pathlib import Path

from ...reading import read_records
from ...reading.records import Input
from ...streaming.results import Refusal
from ...training.adaptation import LEAST_MESSAGES, Adapter, Usage
from ...training.saving import check_replaceable, save_pipeline
from ..file_options import add_input_options, given_reading
from ..progress import Progress, report
from ..settings import add_settings, pipeline
from .normalize import BAD_RECORDS


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="where to save the pipeline")
    add("--least", type=int, default=LEAST_MESSAGES, metavar="N", help="messages per word (default: %(default)s)")
    add("--ignore", action="append", default=[], metavar="WORD", help="do not learn this; may be repeated")
    add_settings(parser)
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    reading = given_reading(args)
    inputs = [Input(path, reading) for path in args.files]
    adapter, usage, bad = Adapter(pipeline(args), args.least, args.ignore), Usage(), 0
    check_replaceable(args.output, adapter.nlp.component_names)
    with closing(Progress(inputs, True)) as progress:
        for record, text in adapter.read(read_records(inputs, progress.report), attrgetter("text")):
            progress.advance(1)
            if record.problem or isinstance(text, Refusal):
                reason = text.reason if isinstance(text, Refusal) and not record.problem else record.problem
                progress.report(f"{record.origin.name}, line {record.line}: {reason}. Skipped.")
                bad += 1
            else:
                usage.add(text)
    learned = adapter.adapt(usage)
    save_pipeline(adapter.nlp, args.output)

    print("word\tmessages\twas read as\tnow")
    for word, messages, correction, is_handle in learned:
        print(word, messages, correction, "as before: it looks like a user name" if is_handle else "stays", sep="\t")
    stored = sum(not word.is_handle for word in learned)
    report(f"learned {stored:,} words from {len(usage.texts):,} different messages; saved in {args.output}")
    return BAD_RECORDS if bad else 0
