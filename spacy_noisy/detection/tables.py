"""Small integers by hashed key and language, stored sparsely."""

from collections.abc import Sequence

import numpy as np

from ..lookups.archive import Array, Arrays


def pack_table(name: str, columns: Sequence[tuple[Array, Array]]) -> dict[str, Array]:
    """Arrays for an archive, from each language's keys and values."""
    keys = np.concatenate([keys for keys, _ in columns])
    order = np.argsort(keys, kind="stable")
    gaps = np.diff(keys[order], prepend=0).astype("<u4")
    return {
        # Gaps between sorted keys, a byte plane at a time, compress to under half of the keys' size.
        f"{name}_gaps": np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 4).T),
        f"{name}_columns": np.repeat(np.arange(len(columns), dtype=np.uint8), [len(k) for k, _ in columns])[order],
        f"{name}_values": np.concatenate([values for _, values in columns]).astype(np.int8)[order],
    }


class SparseTable:
    """For keys that few languages share, as words are."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.keys = np.cumsum(np.ascontiguousarray(arrays[f"{name}_gaps"].T).view("<u4"), dtype=np.uint32)
        self.columns = arrays[f"{name}_columns"]
        self.values = arrays[f"{name}_values"]

    def find(self, keys: Array) -> tuple[Array, Array, Array]:
        """Every entry under these keys, as the key's index, the column and the value."""
        first = self.keys.searchsorted(keys)
        counts = self.keys.searchsorted(keys, side="right") - first
        rows = np.arange(len(keys)).repeat(counts)
        entries = np.arange(len(rows)) + (first + counts - counts.cumsum())[rows]
        return rows, self.columns[entries], self.values[entries]


class DenseTable:
    """For keys that many languages share, as character n-grams are."""

    def __init__(self, sparse: SparseTable, width: int) -> None:
        is_new = np.diff(sparse.keys, prepend=np.uint32(0)) != 0
        # Row 0 is all zeros, and answers for absent keys.
        self._keys = np.concatenate([np.zeros(1, np.uint32), sparse.keys[is_new]])
        self._rows = np.zeros((len(self._keys), width), np.int8)
        self._rows[is_new.cumsum(), sparse.columns] = sparse.values

    def rows(self, keys: Array) -> Array:
        found = self._keys.searchsorted(keys, side="right") - 1
        rows: Array = self._rows.take(found * (self._keys[found] == keys), axis=0)
        return rows
