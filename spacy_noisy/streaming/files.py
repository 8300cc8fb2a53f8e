"""Joins the readers, the pipeline and the writers."""

from collections.abc import Callable, Sequence
from contextlib import closing
from operator import attrgetter

from spacy.language import Language

from ..reading import read_records
from ..reading.records import Input, Record, Report
from ..writing import FORMATS
from ..writing.destinations import is_file, open_output
from ..writing.rejects import Rejects
from ..writing.sinks import BadRecord, Writing
from .recipe import Recipe
from .results import Refusal
from .stream import annotate_stream


def _size(record: Record) -> int:
    return len(record.raw)


def normalize_files(
    pipeline: Recipe | Language,
    inputs: Sequence[Input],
    writing: Writing,
    report: Report,
    advance: Callable[[int], None] = lambda records: None,
    workers: int = 1,
) -> int:
    """Returns the number of bad records. `advance` is told of each batch that has been written."""
    describe, make_sink, _ = FORMATS[writing.format]
    live, awaited = any(origin.is_live for origin in inputs), not is_file(writing.path)
    rejects, records = Rejects(writing, inputs, report), read_records(inputs, report)
    # The rejects close first: once the output has its name, nothing of the run is missing.
    with (
        open_output(writing.path, live, report) as out,
        rejects,
        closing(annotate_stream(records, attrgetter("text"), _size, pipeline, describe, workers, live)) as batches,
    ):
        sink = make_sink(out, writing, inputs[0], report)
        for batch in batches:
            for record, answer in batch:
                if record.problem or isinstance(answer, Refusal):
                    rejects.add(record, record.problem or answer.reason, sink)
                    continue
                try:
                    sink.write(record, answer)
                except BadRecord as error:
                    rejects.add(record, str(error), sink)
            if live or awaited:
                out.flush()
            advance(len(batch))
        sink.finish()
        rejects.finish()
    return rejects.count
