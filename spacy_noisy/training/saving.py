"""Writes a pipeline folder in one step, so that an interrupted run leaves the old one whole."""

import tempfile
from collections.abc import Container
from pathlib import Path

import srsly
from spacy.language import Language

_PIPELINE_FILES = frozenset(["config.cfg", "meta.json", "tokenizer", "vocab", ".DS_Store"])


def check_replaceable(folder: Path, saved: Container[str] = ()) -> None:
    """Refuse a place that holds anything but a pipeline of ours, or of the components that will be `saved` in it.

    Call it before the long work, too.
    """
    if not folder.exists():
        return
    if not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name another folder for the pipeline.")
    names = {path.name for path in folder.iterdir()}
    if {"config.cfg", "meta.json"} <= names:
        components = srsly.read_json(folder / "meta.json").get("components", ())
        names -= {*_PIPELINE_FILES, *(name for name in components if name.startswith("noisy_") or name in saved)}
    if names:
        raise ValueError(f"{folder} holds {min(names)!r}, which would be lost. Name another folder for the pipeline.")


def save_pipeline(nlp: Language, folder: Path) -> None:
    """Write `nlp` beside `folder`, then swap the two."""
    folder = folder.resolve()
    check_replaceable(folder, nlp.component_names)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        nlp.to_disk(new)
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
