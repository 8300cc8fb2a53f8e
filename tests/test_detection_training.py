"""The steps that build the detector's models, on toy data."""

import itertools
import random
from pathlib import Path

import numpy as np
import pytest

from spacy_noisy.detection import Detector
from spacy_noisy.detection.features import pieces
from spacy_noisy.detection.switching import best_path
from spacy_noisy.detection.word_model import WordModel
from spacy_noisy.lookups.archive import write_archive
from spacy_noisy.lookups.store import Store
from spacy_noisy.training.detection.estimation import Profile, estimate, pack_model
from spacy_noisy.training.detection.frequencies import normalized, without, words_of
from spacy_noisy.training.detection.recipes import Recipe, as_typed, read_recipes
from spacy_noisy.training.detection.romanization import romanized


def toy_profile(language: str, letters: str) -> Profile:
    words = ["".join(word) for size in (2, 3, 4) for word in itertools.product(letters, repeat=size)]
    frequencies = normalized({pieces(word)[0]: 1 / rank for rank, word in enumerate(words, 1)})
    return estimate(Recipe(language, "Latn", [], prior=0, words=10, ngrams=100), frequencies)


def test_pieces() -> None:
    assert pieces("L’ÉTÉÉÉÉ") == ["l", "étéé"]
    assert pieces("JAJAJAJA") == ["jaja"]


def test_corpus_words_hold_no_handles_or_numbers() -> None:
    assert words_of("@ann call 5550123 <#> gr8 #tag http://example.com don’t") == ["call", "gr8", "don't"]


def test_spelling_model_is_a_distribution() -> None:
    model = WordModel(pack_model([toy_profile("aa", "abc")]))
    strings = ["".join(word) for size in range(9) for word in itertools.product("abc", repeat=size)]
    # Each weight is rounded to a quarter of a nat.
    assert np.log(np.exp(model.spelling(strings)).sum()) == pytest.approx(0, abs=0.3)


def test_a_trained_model_labels_unseen_words(tmp_path: Path) -> None:
    write_archive(tmp_path / "toy.npz", pack_model([toy_profile("aa", "abc"), toy_profile("xx", "xyz")]))
    detector = Detector(Store(), model=str(tmp_path / "toy.npz"), switch_cost=3)
    assert detector([["abcab", "cabba", "zyxxy"]]) == [("aa", ["aa", "aa", "xx"])]


def test_a_switch_must_repay_its_cost() -> None:
    scores = np.array([[0, -9], [-5, 0], [0, -9]], np.float32)
    assert best_path(scores, np.zeros(2), switch_cost=2) == [0, 1, 0]
    assert best_path(scores, np.zeros(2), switch_cost=3) == [0, 0, 0]


def test_quoted_language_is_subtracted() -> None:
    english = {"the": 0.5, "you": 0.4, "me": 0.1}
    assert list(without({"que": 0.7, "me": 0.291, "the": 0.005, "you": 0.004}, english)) == ["que", "me"]


def test_romanization_spells_unlisted_words() -> None:
    sounds = {"क": "k", "ख": "kh", "म": "m", "ल": "l", "र": "r", "स": "s", "ी": "i", "ो": "o"}
    words = ["".join(word) for word in itertools.product("कखमलरस", "ीो", repeat=3)]
    lexicon = {word: {"".join(map(sounds.__getitem__, word)): 1.0} for word in words}
    spellings = romanized({"खोली": 1.0}, lexicon, set(), random.Random(0))
    assert max(spellings, key=spellings.__getitem__) == "kholi"


def test_chat_spellings_are_added() -> None:
    assert {"pakadna", "pkdna", "nhi"} <= as_typed({"pakadna": 1.0}, "hi").keys()
    assert {"aquí", "aqui", "aki"} <= as_typed({"aquí": 1.0}, "es").keys()


def test_shipped_models_follow_the_recipes() -> None:
    models = [Store().model(f"languages/{name}.npz", WordModel) for name in ("latin", "native")]
    shipped = [row for model in models for row in zip(model.languages, model.scripts, model.priors, strict=True)]
    assert shipped == [(recipe.language, recipe.script, recipe.prior) for recipe in read_recipes()]
