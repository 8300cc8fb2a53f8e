"""The model file format: a compressed `.npz` of named arrays, with a format version and never a pickle."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 1

Array = NDArray[Any]
Arrays = Mapping[str, Array]


class ModelError(ValueError):
    """A model file is missing, damaged, or from a later release."""


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings without line breaks, as one array of UTF-8 bytes."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), dtype=np.uint8)


def unpack_strings(array: Array) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]


def archive_bytes(arrays: Arrays) -> bytes:
    entries: dict[str, Any] = {"format_version": np.array(FORMAT_VERSION), **arrays}
    np.savez_compressed(file := io.BytesIO(), **entries)
    return file.getvalue()


def write_archive(path: Path, arrays: Arrays) -> None:
    """Replace `path` in one step, so that an interrupted build leaves the old model whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(archive_bytes(arrays))
    partial.replace(path)


def read_archive(content: bytes) -> dict[str, Array]:
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(content), allow_pickle=False) as archive:
            arrays = dict(archive)
        version = int(arrays.pop("format_version"))
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, OSError, ValueError) as error:
        raise ModelError(f"it is damaged ({error})") from error
    if version > FORMAT_VERSION:
        raise ModelError(f"it has format version {version}, and this release reads up to {FORMAT_VERSION}")
    return arrays


def section(arrays: Arrays, prefix: str) -> Arrays:
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def prefixed(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}
