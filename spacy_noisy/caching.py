"""A bounded cache of per-string results, at the price of one dict lookup."""

from collections.abc import Callable

# Longer strings hardly ever recur, and would make the bound on entries no bound on memory.
LONGEST_KEY = 64


class StringCache[V](dict[str, V]):
    """`cache[text]` is `compute(text)`. It empties itself when full, which costs nothing per hit, unlike an LRU."""

    def __init__(self, compute: Callable[[str], V], size: int = 100_000) -> None:
        super().__init__()
        self.compute = compute
        self.size = size

    def __missing__(self, key: str) -> V:
        value = self.compute(key)
        if len(key) <= LONGEST_KEY:
            if len(self) >= self.size:
                self.clear()
            self[key] = value
        return value
