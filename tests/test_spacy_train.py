"""`spacy train` with the example config: the model after `noisy` reads normalized norms at every step."""

from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train
from spacy.pipeline import TextCategorizer
from spacy.tokens import DocBin

CONFIG = Path(__file__).parent.parent / "examples/textcat.cfg"
# No spelling is in both sets, and the words around it say nothing of the label.
TRAIN = {"thanks": ["thx", "thanx"], "please": ["pls", "plz"]}
DEV = {"thanks": ["thnx", "thankssss"], "please": ["pleaseee", "plzzz"]}


def write(path, spellings):
    nlp, docs = spacy.blank("en"), DocBin()
    for label, words in spellings.items():
        for text in (frame.format(word) for word in words for frame in ("send it to me, {}", "ok {}", "call me {}")):
            doc = nlp(text)
            doc.cats = {other: float(other == label) for other in spellings}
            docs.add(doc)
    docs.to_disk(path)
    return str(path)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Trains; returns the loaded pipeline, and the norms that the classifier was given to learn from and to label."""
    seen = {"update": set(), "predict": set()}

    def watch(method):
        original = getattr(TextCategorizer, method)

        def watched(self, items, **options):
            seen[method].update(token.norm_ for item in items for token in getattr(item, "predicted", item))
            return original(self, items, **options)

        monkeypatch.setattr(TextCategorizer, method, watched)

    def call(overrides):
        paths = {"paths.train": write(tmp_path / "train.spacy", TRAIN), "paths.dev": write(tmp_path / "dev.spacy", DEV)}
        steps = {"training.max_steps": 40, "training.eval_frequency": 20}
        train(CONFIG, tmp_path / "out", overrides=paths | steps | overrides)
        return spacy.load(tmp_path / "out/model-last"), seen["update"], seen["predict"]

    watch("update")
    watch("predict")
    return call


def test_the_model_reads_normalized_norms_in_training_evaluation_and_use(run):
    nlp, trained_on, evaluated_on = run({})
    assert trained_on == evaluated_on == {"thanks", "please", "send", "it", "to", "me", ",", "ok", "call"}
    assert nlp.meta["performance"]["cats_macro_f"] == 1
    assert nlp("ok thnks").cats == nlp("ok thanks").cats and nlp("ok thnks").cats["thanks"] > 0.5


def test_without_annotating_it_would_train_on_the_raw_words(run):
    _, trained_on, _ = run({"training.annotating_components": [], "training.max_steps": 1})
    assert {"thx", "plz"} <= trained_on
