"""Reads spaCy's lookup tables: those of spacy-lookups-data, JSON files and saved `Lookups`."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from spacy.lookups import Lookups
from spacy.strings import get_string_id
from spacy.util import load_language_data, registry

from ...lookups.tables import decode

Tables = dict[str, Mapping[str, Any]]
_USEFUL = ("lexeme_norm", "lexeme_prob", "lemma_lookup")


def _from_package(name: str, folder: Path) -> Tables:
    language, _, table = name.partition("_")
    if language not in registry.lookups:
        raise ValueError(
            f"There is no file {folder / name}, and no installed table of that name. "
            "For names like de_lexeme_norm, run: pip install spacy-lookups-data"
        )
    paths = {own: path for own, path in registry.lookups.get(language).items() if own.startswith(_USEFUL)}
    if table not in paths:
        raise ValueError(f"There is no table {name}. Choose from: {', '.join(f'{language}_{own}' for own in paths)}")
    data: Any = load_language_data(paths[table])
    return {name: data}


def _from_json(path: Path) -> Tables:
    try:
        table = json.loads(decode(path, path.read_bytes()))
    except json.JSONDecodeError as error:
        raise ValueError(f"{path}, line {error.lineno}: {error.msg}") from None
    if not (isinstance(table, dict) and table):
        raise ValueError(f'{path} must hold one JSON object, like {{"thx": "thanks"}}.')
    return {path.name: table}


def _from_saved(path: Path, strings: Iterable[str]) -> Tables:
    """A saved table holds only hashes of its keys, which are looked for among the strings at hand."""
    try:
        lookups = Lookups().from_bytes(path.read_bytes())
    except (ValueError, AttributeError, TypeError) as error:
        raise ValueError(f"{path} is neither a .json file nor a saved spaCy Lookups ({error}).") from None
    beside = path.with_name("strings.json")
    texts = {
        get_string_id(text): text for text in [*strings, *(json.loads(beside.read_bytes()) if beside.exists() else ())]
    }
    tables: Tables = {}
    for name in lookups.tables:
        table = {texts[key]: value for key, value in sorted(lookups.get_table(name).items()) if key in texts}
        if table and (name.startswith(_USEFUL) or not name.startswith(("lemma_", "lexeme_"))):
            tables[name] = table
    if not tables:
        raise ValueError(
            f"{path} holds only hashes of its keys, and none is of a word in the other data or in {beside}. "
            "Save the table as JSON."
        )
    return tables


def read_lookups(name: str, folder: Path, strings: Iterable[str]) -> Tables:
    path = folder / name / "lookups.bin" if (folder / name).is_dir() else folder / name
    if not path.is_file():
        return _from_package(name, folder)
    return _from_json(path) if path.suffix.lower() == ".json" else _from_saved(path, strings)
