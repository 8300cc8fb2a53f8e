"""How to build a pipeline, in a form that can be sent to another process."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.util import import_file

from ..loading import load
from ..variants import load_config


@cache
def _import_once(path: Path) -> None:
    # spaCy refuses to register a factory a second time.
    import_file(f"spacy_noisy_code_{path.stem}", path)


def import_code(code: str | Path) -> None:
    path = Path(code)
    if path.suffix != ".py" or not path.is_file():
        raise ValueError(f"The code to import must be a .py file that exists, not {str(path)!r}.")
    _import_once(path.resolve())


class Recipe(NamedTuple):
    variant: str | Path
    settings: Mapping[str, Any]
    code: str | Path | None = None
    """A Python file that registers the functions that the variant's config names."""

    def masks(self) -> bool:
        """Whether the settings or the variant's own config ask for masks. It loads no model."""
        components = load_config(self.variant)["components"].values()
        return bool(self.settings.get("mask") or any(section.get("mask") for section in components))

    def load(self) -> Language:
        if self.code is not None:
            import_code(self.code)
        return load(self.variant, **self.settings)
