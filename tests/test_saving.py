"""Docs and pipelines survive being stored and sent to other processes."""

import pickle
import shutil
import subprocess
import sys
import tarfile

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_noisy
from spacy_noisy.lookups.archive import write_archive
from spacy_noisy.lookups.store import SHIPPED
from spacy_noisy.variants import load_config

TEXTS = ["Ppl dont luv my self 2mrw спасибо 😀", "", "no se si voy a ir al cine", "all is well"]
ODD_SETTINGS = {"keep": ["A$AP", "thx"], "replace": {":)": "smile", "@boss": "$5 = 100%", "e.g.": "say"}}
ODD_TEXT, ODD_CLEAN = "thx u :) @boss e.g.", "thx you smile $5 = 100% say"


def python(*arguments, cwd=None):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_docs_survive_bytes_docbin_and_pickle(en, snapshot):
    docs = list(en.pipe(TEXTS))
    vocab = spacy.blank("en").vocab
    stored = DocBin(store_user_data=True, docs=docs).to_bytes()
    for copies in (
        [Doc(vocab).from_bytes(doc.to_bytes()) for doc in docs],
        DocBin().from_bytes(stored).get_docs(vocab),
        pickle.loads(pickle.dumps(docs)),
        [doc.copy() for doc in docs],
    ):
        assert list(map(snapshot, copies)) == list(map(snapshot, docs))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_give_the_same(method, tmp_path):
    (tmp_path / "run.py").write_text(
        f"""
import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method("{method}")
    added = spacy.blank("en")
    added.add_pipe("noisy")
    for nlp in (spacy.load("spacy_noisy"), added):
        one, two = (
            [(d._.normalized, d._.edits, [(t.norm_, t._.candidates) for t in d]) for d in docs]
            for docs in (nlp.pipe({TEXTS}), nlp.pipe({TEXTS}, n_process=2, batch_size=1))
        )
        print(one == two, two[0][0][:12])
""",
        encoding="utf-8",
    )
    assert python(tmp_path / "run.py").splitlines() == ["True People don't"] * 2


def test_a_pipeline_survives_disk_bytes_and_pickle(tmp_path, snapshot):
    nlp = spacy_noisy.load("en-sms", **ODD_SETTINGS)
    nlp.to_disk(tmp_path)
    rebuilt = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), spacy_noisy.load(tmp_path), rebuilt, pickle.loads(pickle.dumps(nlp))):
        assert copy(ODD_TEXT)._.normalized == ODD_CLEAN
        assert snapshot(copy(TEXTS[0])) == snapshot(nlp(TEXTS[0]))
    assert spacy_noisy.load(tmp_path, keep=["idk"])("idk thx")._.normalized == "idk thanks"
    added = spacy.blank("en")
    added.add_pipe("noisy", config={"variant": str(tmp_path)})
    assert added(ODD_TEXT)._.normalized == ODD_CLEAN


def test_a_saved_pipeline_needs_none_of_the_files_it_was_made_from(tmp_path):
    (own := tmp_path / "own").mkdir()
    shutil.copy(SHIPPED / "en/ngrams.npz", own)
    config = load_config("en-sms")
    config["components"]["noisy_selector"]["languages"]["en"]["ngrams"] = str(own / "ngrams.npz")
    config.to_disk(own / "own.cfg", interpolate=False)
    added = spacy.blank("en")
    added.add_pipe("noisy", config={"variant": str(own / "own.cfg"), "replace": {"b/c": "as", "my bad": "$0rry"}})
    added.to_disk(tmp_path / "added")
    spacy_noisy.load(own / "own.cfg").to_disk(tmp_path / "whole")
    shutil.rmtree(own)
    assert spacy.load(tmp_path / "added")("brb, my bad")._.normalized == "be right back, $0rry"
    assert spacy.load(tmp_path / "whole")("brb")._.normalized == "be right back"


def test_assemble_and_package(tmp_path):
    (tmp_path / "en.cfg").write_text(python("-m", "spacy_noisy", "config", "en"), encoding="utf-8")
    python("-m", "spacy", "assemble", "en.cfg", "assembled", cwd=tmp_path)
    (tmp_path / "packages").mkdir()
    python("-m", "spacy", "package", "assembled", "packages", "--name", "tweets", "--build", "sdist", cwd=tmp_path)
    with tarfile.open(next(tmp_path.glob("packages/*/dist/*.tar.gz"))) as archive:
        archive.extractall(tmp_path / "unpacked", filter="data")
    check = "import en_tweets; nlp = en_tweets.load(); print(nlp('see u')._.normalized, nlp.meta['requirements'])"
    printed = python("-c", check, cwd=next(tmp_path.glob("unpacked/*")))
    assert printed.startswith("see you")
    assert "spacy-noisy" in printed.replace("_", "-")


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-100], lambda data: data[:999] + b"x" + data[1000:], bytes.upper]
)
def test_a_damaged_model_is_named(tmp_path, damage):
    (tmp_path / "bad.npz").write_bytes(damage((SHIPPED / "en/selector.npz").read_bytes()))
    with pytest.raises(spacy_noisy.ModelError, match=r"bad\.npz.*damaged"):
        spacy_noisy.load(config={"components.noisy_selector.languages.en.model": str(tmp_path / "bad.npz")})


def test_a_model_of_a_later_format_is_refused(tmp_path):
    write_archive(tmp_path / "new.npz", {"format_version": np.array(99)})
    with pytest.raises(spacy_noisy.ModelError, match="format version 99"):
        spacy_noisy.load(config={"components.noisy_selector.languages.en.model": str(tmp_path / "new.npz")})


def test_a_damaged_saved_pipeline_is_named(en, tmp_path):
    en.to_disk(tmp_path)
    saved = tmp_path / "noisy_oov/files.msgpack"
    saved.write_bytes(saved.read_bytes()[:-50])
    with pytest.raises(spacy_noisy.ModelError, match="'noisy_oov' is damaged"):
        spacy.load(tmp_path)


def test_no_model_file_is_a_pickle():
    for path in SHIPPED.rglob("*.npz"):
        with np.load(path, allow_pickle=False) as archive:
            assert "format_version" in dict(archive), path
