"""The training config: which data a variant is built from, and the few choices that the data cannot make."""

import re
from collections.abc import Mapping
from configparser import Error as ParserError
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from confection import ConfigValidationError
from thinc.api import Config

from ...lookups.store import SHIPPED
from ...lookups.tables import decode
from ...variants import variant_names

_FILES = ("pairs", "text", "words", "tables", "blocked")
_LISTS = (*_FILES, "language", "lookups", "wordfreq", "overlooked")
_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "output": ((str,), "a folder's name in quotes"),
    "base": ((str,), "a variant's name in quotes"),
    "seed": ((int,), "a whole number"),
    "threshold": ((int, float), "a number from 0 to 1"),
    "capitals": ((bool,), "true or false"),
    "cut_splits": ((bool,), "true or false"),
    "sources": ((dict,), "a section, [train.sources]"),
}


@dataclass(frozen=True)
class Recipe:
    """The keys of the config's [train] section; docs/training.md explains them."""

    folder: Path
    """What the config's paths are relative to."""
    language: list[str] = field(default_factory=list)
    base: str | None = None
    output: str | None = None
    pairs: list[Path] = field(default_factory=list)
    text: list[Path] = field(default_factory=list)
    words: list[Path] = field(default_factory=list)
    tables: list[Path] = field(default_factory=list)
    blocked: list[Path] = field(default_factory=list)
    lookups: list[str] = field(default_factory=list)
    wordfreq: list[str] = field(default_factory=list)
    capitals: bool | None = None
    cut_splits: bool = False
    overlooked: list[str] = field(default_factory=list)
    threshold: float | None = None
    seed: int = 0
    sources: Mapping[str, Any] = field(default_factory=dict)


def _located(name: str, folder: Path) -> Path:
    for path in (folder / Path(name).expanduser(), SHIPPED / name):
        if path.is_file():
            return path
    if "\\" in name or not name.isprintable():
        raise ValueError(f"there is no file {name!r}. Write / between folders, on Windows too.")
    raise ValueError(f"there is no file {folder / name}")


def _setting(key: str, value: Any, folder: Path) -> Any:
    if key in _LISTS:
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(own, str) and own for own in values):
            raise ValueError(f'{key} must be a name in quotes, or a list like ["a", "b"]; not {value!r}')
        if key == "language" and not all(re.fullmatch("[a-z]{2,3}", code) for code in values):
            raise ValueError(f'language must be an ISO 639 code like "de", or two like ["tr", "de"]; not {value!r}')
        return [_located(name, folder) for name in values] if key in _FILES else values
    if key not in _KINDS:
        choices = ", ".join(own.name for own in fields(Recipe)[1:])
        raise ValueError(f"there is no setting {key!r}. Choose from: {choices}")
    kinds, expected = _KINDS[key]
    if type(value) not in kinds or (key == "threshold" and not 0 <= value <= 1) or (key == "seed" and value < 0):
        raise ValueError(f"{key} must be {expected}, not {value!r}")
    return str(folder / value) if key == "base" and value not in variant_names() else value


def read_recipe(path: Path, folder: Path | None = None) -> Recipe:
    """Paths are relative to `folder`, by default the config's own."""
    text, folder = decode(path, path.read_bytes()), folder or path.parent
    try:
        config = Config().from_str(text, interpolate=False)
    except (ConfigValidationError, ParserError) as error:
        raise ValueError(f"{path} is not a valid config: {str(error).strip()}") from None
    if list(config) != ["train"]:
        raise ValueError(f"{path} must have a section [train], and no other but [train.sources].")
    settings = {}
    for key, value in config["train"].items():
        try:
            settings[key] = _setting(key, value, folder)
        except ValueError as error:
            lines = (
                n for n, line in enumerate(text.split("\n"), 1) if re.match(rf"\s*(\[train\.)?{re.escape(key)}\b", line)
            )
            raise ValueError(f"{path}, line {next(lines, 1)}: {error}") from None
    recipe = Recipe(folder, **settings)
    if not (recipe.language or recipe.base):
        raise ValueError(f'{path} must give a language, like language = "de", or a base to add to, like base = "en".')
    if not (recipe.pairs or recipe.text or recipe.words or recipe.tables or recipe.lookups or recipe.wordfreq):
        raise ValueError(f"{path} names no data. Give any of: pairs, text, words, tables, lookups, wordfreq")
    if recipe.sources and not recipe.pairs:
        raise ValueError(f"{path} names sources, and so needs pairs: they show how far a source can be trusted.")
    if recipe.base and recipe.wordfreq:
        raise ValueError(f"{path} has a base, which brings its own word frequencies. Leave out wordfreq.")
    return recipe
