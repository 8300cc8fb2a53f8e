"""Where a component gets its tables and models, and how they travel with a saved pipeline."""

import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .archive import Arrays, ModelError, read_archive

SHIPPED = Path(__file__).parent


# Pipelines and stages that name the same model share one copy of it, for as long as any of them lives.
_loaded: weakref.WeakValueDictionary[tuple[Any, bytes], Any] = weakref.WeakValueDictionary()


class Store:
    """Files by name: those restored from a saved pipeline, else a shipped one (`en/lexicon.npz`), else a path.

    It remembers what it has served, which is exactly what the component must save.
    """

    def __init__(self, files: dict[str, bytes] | None = None) -> None:
        self.files = dict(files or {})

    def read(self, name: str) -> bytes:
        if name not in self.files:
            path = SHIPPED / name if (SHIPPED / name).is_file() else Path(name)
            if not path.is_file():
                choices = sorted(found.relative_to(SHIPPED).as_posix() for found in SHIPPED.rglob(f"*{path.suffix}"))
                raise ModelError(f"There is no file {name!r}. Give a path, or one of: {', '.join(choices)}")
            self.files[name] = path.read_bytes()
        return self.files[name]

    def model[T](self, name: str, kind: Callable[[Arrays], T]) -> T:
        """The archive `name`, opened by the class `kind`. The result is shared, so it must hold no settings."""
        key = (kind, self.read(name))
        model: T | None = _loaded.get(key)
        if model is None:
            try:
                model = _loaded[key] = kind(read_archive(key[1]))
            except (ModelError, KeyError) as error:
                reason = f"it lacks the array {error}" if isinstance(error, KeyError) else error
                raise ModelError(
                    f"Cannot open the model {name!r}: {reason}. Reinstall or upgrade spacy-noisy, or restore the file."
                ) from error
        return model
