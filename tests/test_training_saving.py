"""A pipeline folder is replaced whole or not at all."""

from pathlib import Path

import pytest
import spacy

from spacy_noisy.training.saving import save_pipeline


def pipeline(name):
    nlp = spacy.blank("xx")
    nlp.meta["name"] = name
    return nlp


def test_a_pipeline_is_replaced(tmp_path):
    for name in ("old", "new"):
        save_pipeline(pipeline(name), tmp_path / "model")
    assert spacy.load(tmp_path / "model").meta["name"] == "new"
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize("step", ["model", "new"])
def test_an_interruption_leaves_the_old_pipeline(tmp_path, monkeypatch, step):
    save_pipeline(pipeline("old"), tmp_path / "model")
    rename = Path.rename

    def interrupted(path, target):
        if path.name == step:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save_pipeline(pipeline("new"), tmp_path / "model")
    assert spacy.load(tmp_path / "model").meta["name"] == "old"


def test_other_files_are_never_replaced(tmp_path):
    save_pipeline(pipeline("old"), tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ValueError, match=r"notes\.txt"):
        save_pipeline(pipeline("new"), tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_component_that_the_new_pipeline_lacks_is_never_lost(tmp_path):
    theirs = pipeline("old")
    theirs.add_pipe("entity_ruler")
    for _ in range(2):
        save_pipeline(theirs, tmp_path / "model")
    with pytest.raises(ValueError, match="entity_ruler"):
        save_pipeline(pipeline("new"), tmp_path / "model")
    assert spacy.load(tmp_path / "model").pipe_names == ["entity_ruler"]
