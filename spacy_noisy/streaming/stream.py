"""Runs a pipeline over a stream, in order, in this process or in several."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..variants import DEFAULT_VARIANT
from .annotator import Annotator, Describe
from .batching import Batches, LiveBatches
from .recipe import Recipe
from .results import Refusal, Result, result_of
from .workers import Submit, start_workers

# One batch in each worker's hands and one waiting for it, so that none stands idle.
BATCHES_PER_WORKER = 2


@contextmanager
def _in_this_process[V](pipeline: Recipe | Language, describe: Describe[V]) -> Iterator[Submit[V]]:
    with closing(Annotator(pipeline.load() if isinstance(pipeline, Recipe) else pipeline, describe)) as annotator:
        yield lambda texts: partial(annotator, texts)


def _start[V](pipeline: Recipe | Language, describe: Describe[V], workers: int) -> AbstractContextManager[Submit[V]]:
    if workers < 1:
        raise ValueError(f"workers must be 1 or more, not {workers}")
    if workers == 1:
        return _in_this_process(pipeline, describe)
    if not isinstance(pipeline, Recipe):
        raise TypeError("Workers build their own pipelines, so they need a Recipe.")
    return start_workers(workers, pipeline, describe)


def annotate_stream[T, V](
    items: Iterable[T],
    text_of: Callable[[T], object],
    size: Callable[[T], int],
    pipeline: Recipe | Language,
    describe: Describe[V],
    workers: int,
    live: bool,
) -> Generator[list[tuple[T, V | Refusal]]]:
    """Batches of items with what `describe` says of their texts. If the input is `live`, no batch waits to fill."""
    ahead = 1 if workers == 1 else workers * BATCHES_PER_WORKER
    pending: deque[tuple[list[T], Callable[[], list[V | Refusal]]]] = deque()
    with (
        _start(pipeline, describe, workers) as submit,
        closing(LiveBatches(items, size, ahead) if live else Batches(items, size)) as batches,
    ):
        while True:
            while len(pending) < ahead and (batch := batches.take(wait=not pending)):
                pending.append((batch, submit(list(map(text_of, batch)))))
            if not pending:
                break
            batch, answers = pending.popleft()
            yield list(zip(batch, answers(), strict=True))
    if batches.failure is not None:
        raise batches.failure


def _length(text: object) -> int:
    return len(text) if isinstance(text, str) else 0


def normalize_stream(
    texts: Iterable[str | None],
    variant: str | Path = DEFAULT_VARIANT,
    *,
    workers: int = 1,
    live: bool = False,
    strict: bool = True,
    code: str | Path | None = None,
    **settings: Any,
) -> Generator[Result]:
    """One Result for each text, lazily, in order and in flat memory. `variant` and `settings` are as for `load`.

    With `live`, a thread reads `texts`, and each is answered as it arrives. A text that cannot be normalized raises
    a ValueError if `strict`, and otherwise gets a Result with an `error`. `code` is a Python file to import first.
    """
    if isinstance(texts, str):
        raise TypeError("texts must be an iterable of messages, not one string.")
    if not isinstance(variant, str | Path):
        raise TypeError("variant must be a name or a path. To use a pipeline that you have built, save it first.")
    recipe = Recipe(variant, settings, code)
    with closing(annotate_stream(texts, lambda text: text, _length, recipe, result_of, workers, live)) as batches:
        for index, (text, answer) in enumerate(pair for batch in batches for pair in batch):
            if not isinstance(answer, Refusal):
                yield answer
            elif strict:
                raise ValueError(f"At index {index}, {answer.reason}. Give strict=False to go on after such messages.")
            else:
                yield Result(text, None, None, (), answer.reason)
