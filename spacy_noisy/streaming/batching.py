"""Groups items into batches, by count and by size."""

import threading
from collections import deque
from collections.abc import Callable, Iterable

BATCH_ITEMS, BATCH_CHARACTERS = 512, 100_000


def _is_full(items: int, characters: int) -> bool:
    return items >= BATCH_ITEMS or characters >= BATCH_CHARACTERS


class Batches[T]:
    """Full batches, of items that are there for the asking.

    An error of the input ends it, and is left in `failure`, so that the items before it can get their answers.
    """

    def __init__(self, items: Iterable[T], size: Callable[[T], int]) -> None:
        self.items, self.size = iter(items), size
        self.failure: BaseException | None = None

    def take(self, wait: bool) -> list[T]:
        """Empty at the end, and if nothing has arrived and there is no time to `wait`."""
        batch: list[T] = []
        characters = 0
        try:
            for item in self.items if self.failure is None else ():
                batch.append(item)
                characters += self.size(item)
                if _is_full(len(batch), characters):
                    break
        except Exception as error:
            self.failure = error
        return batch

    def close(self) -> None:
        pass


class LiveBatches[T](Batches[T]):
    """Whatever has arrived. A thread does the waiting, and reads at most `ahead` batches ahead."""

    def __init__(self, items: Iterable[T], size: Callable[[T], int], ahead: int) -> None:
        super().__init__(items, size)
        self._ahead, self._ended = ahead, False
        self._ready: deque[list[T]] = deque()
        self._change = threading.Condition()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        ready, characters = self._ready, 0
        try:
            for item in self.items:
                with self._change:
                    if not ready or _is_full(len(ready[-1]), characters):
                        self._change.wait_for(lambda: self._ended or len(ready) < self._ahead)
                        ready.append([])
                        characters = 0
                        self._change.notify()
                    if self._ended:
                        return
                    ready[-1].append(item)
                    characters += self.size(item)
        except BaseException as error:
            self.failure = error
        finally:
            self.close()

    def take(self, wait: bool) -> list[T]:
        with self._change:
            self._change.wait_for(lambda: self._ready or self._ended or not wait)
            self._change.notify()
            return self._ready.popleft() if self._ready else []

    def close(self) -> None:
        with self._change:
            self._ended = True
            self._change.notify_all()
