"""Processes that each build the pipeline once, and send back plain data."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from .annotator import Annotator, Describe
from .recipe import Recipe
from .results import Refusal

type Submit[V] = Callable[[Sequence[object]], Callable[[], list[V | Refusal]]]
"""Hands over a batch, and returns the function that waits for its answers."""

_annotator: Callable[[], Annotator[Any]]


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start(recipe: Recipe, describe: Describe[Any]) -> None:
    global _annotator
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _annotator = cache(lambda: Annotator(recipe.load(), describe))
    # An error here would only break the pool. The first batch meets it again, and takes it to the parent.
    with suppress(Exception):
        _annotator()


def _annotate(texts: Sequence[object]) -> list[Any]:
    return _annotator()(texts)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A process that starts meanwhile inherits the block, so Ctrl-C during its imports prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def start_workers[V](count: int, recipe: Recipe, describe: Describe[V]) -> Iterator[Submit[V]]:
    # Forking is unsafe beside the threads that read the input, and some systems lack it.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (recipe, describe))
    try:
        with _interrupts_blocked():
            trials = [pool.submit(_annotate, []) for _ in range(count)]
        trials[0].result()
        yield lambda texts: pool.submit(_annotate, texts).result
    except BrokenProcessPool as error:
        raise ChildProcessError(
            "A worker died. It may have run out of memory, or the script that started it may lack "
            '`if __name__ == "__main__":`.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
