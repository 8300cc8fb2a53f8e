"""Transliteration, romanization and embeddings, with the shipped models."""

import random
from pathlib import Path

import numpy as np
import pytest

from spacy_noisy.lookups.archive import ModelError
from spacy_noisy.lookups.store import Store
from spacy_noisy.transliteration import (
    ISOLATED_WORDS,
    Suffixes,
    Transliterator,
    embed,
    languages,
    model_files,
    romanize,
    transliterate,
)

WORDS = {
    "ary": ("3la", "على"),
    "bn": ("manush", "মানুষ"),
    "gu": ("gujarat", "ગુજરાત"),
    "hi": ("ghar", "घर"),
    "kn": ("kannada", "ಕನ್ನಡ"),
    "ml": ("malayalam", "മലയാളം"),
    "mr": ("marathi", "मराठी"),
    "pa": ("punjab", "ਪੰਜਾਬ"),
    "sd": ("sindh", "سنڌ"),
    "si": ("sinhala", "සිංහල"),
    "ta": ("vanakkam", "வணக்கம்"),
    "te": ("telugu", "తెలుగు"),
    "ur": ("kitab", "کتاب"),
}


@pytest.fixture(scope="module")
def hindi() -> Transliterator:
    return Transliterator(Store(), **model_files("hi"))


@pytest.mark.parametrize("lang", languages())
def test_every_language_goes_both_ways(lang: str) -> None:
    latin, native = WORDS[lang]
    assert transliterate(latin, lang)[0] == native
    assert latin in romanize(native, lang)


@pytest.mark.parametrize(
    ("latin", "native"),
    [("abhyes", "অভ্যেস"), ("obhesh", "অভ্যেস"), ("ovesh", "অভ্যেস"), ("laabh", "লাভ"), ("lav", "লাভ")],
)
def test_spelling_variants_meet(latin: str, native: str) -> None:
    spellings = transliterate(latin, "bn")
    assert native in spellings
    assert len(set(spellings)) == len(spellings) <= 5


def test_chat_spellings_and_loanwords(hindi: Transliterator) -> None:
    words = {"nhi": "नहीं", "kr": "कर", "h": "है", "rha": "रहा", "krna": "करना", "yaaaaar": "यार", "phone": "फोन"}
    words |= {"pls": "प्लीज", "plz": "प्लीज"}
    assert [candidates[0][0] for candidates in hindi(list(words))] == list(words.values())


def test_a_word_outside_the_lexicon_is_spelled(hindi: Transliterator) -> None:
    native = hindi(["ramgopalpur"])[0][0][0]
    assert native == "रामगोपालपुर"
    assert not hindi.ranker.word_model([native])[2][0]


def test_probabilities_are_sorted_and_sum_to_one(hindi: Transliterator) -> None:
    for candidates in hindi(["kam", "main", "prayogshalaon"]):
        chances = [chance for _, chance in candidates]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) == pytest.approx(1)


def test_frequency_counts_for_less_in_isolation(hindi: Transliterator) -> None:
    isolated = Transliterator(Store(), **model_files("hi"), frequency_weight=ISOLATED_WORDS)
    assert dict(isolated(["garmi"])[0])["गर्मी"] < dict(hindi(["garmi"])[0])["गर्मी"]


def test_a_word_gets_exactly_the_same_result_in_any_batch(hindi: Transliterator) -> None:
    rng = random.Random(0)
    words = ["".join(rng.choices("aaeiioubdghklmnprstvy", k=rng.randint(1, 14))) for _ in range(200)]
    together = hindi(words)
    assert hindi(words[::-1]) == together[::-1]
    assert [hindi([word])[0] for word in words[:25]] == together[:25]


def test_unreadable_words_get_no_candidates(hindi: Transliterator) -> None:
    assert hindi([]) == []
    assert hindi(["", "Ghar", "घर", "a-b", "ab" * 50_000]) == [[]] * 5


def test_only_the_named_language_is_read() -> None:
    store = Store()
    Transliterator(store, **model_files("gu"))
    assert set(store.files) == set(model_files("gu").values())


def test_a_damaged_model_is_named(tmp_path: Path) -> None:
    damaged = tmp_path / "hi.npz"
    damaged.write_bytes(b"not a model")
    with pytest.raises(ModelError, match=r"hi\.npz"):
        Transliterator(Store(), **model_files("hi") | {"lexicon": str(damaged)})


@pytest.mark.parametrize(
    ("text", "best"),
    [("GHAR", "घर"), ("ghār!", "घर!"), ("mera ghar, 12 :)", "मेरा घर, 12 :)"), ("ghar घर", "घर घर")],
)
def test_case_accents_and_punctuation(text: str, best: str) -> None:
    assert transliterate(text, "hi")[0] == best


@pytest.mark.parametrize("text", ["", " ", "?!", "घर", "дом", "😂", "\ud83d", "ab" * 50_000], ids=range(8))
def test_transliterate_leaves_the_rest(text: str) -> None:
    assert transliterate(text, "hi") == [text]


@pytest.mark.parametrize("text", ["", "Ghar", "।", "ি", "மொழி", "घर" * 50_000], ids=range(6))
def test_romanize_leaves_the_rest(text: str) -> None:
    assert romanize(text, "hi") == [text]


def test_romanize_reads_other_encodings_of_a_letter() -> None:
    assert romanize("घर।", "hi")[0] == "ghar।"
    assert romanize("അവന്\u200d", "ml") == romanize("അവൻ", "ml")
    assert romanize("كتاب", "ur") == romanize("کتاب", "ur")


def test_an_unsupported_code_lists_the_supported_ones() -> None:
    for call in (lambda: transliterate("a", "fr"), lambda: romanize("", "fr"), lambda: embed([], "fr")):
        with pytest.raises(ValueError, match=r"'fr'.*ary, bn, gu, hi, kn, ml, mr, pa, sd, si, ta, te, ur"):
            call()


def test_embeddings_match_across_scripts() -> None:
    latin = embed(["ghar", "Paani", "pani", "kitaab", "zindagi"], "hi")
    similarity = latin @ embed(["घर", "पानी", "किताब", "ज़िंदगी", "घोड़ा", "पान"], "hi").T
    assert similarity.argmax(axis=1).tolist() == [0, 1, 1, 2, 3]
    assert latin[1] @ latin[2] > 0.7 > 0.3 > latin[0] @ latin[1]


def test_every_embedding_is_a_unit_vector_whatever_its_batch() -> None:
    words = ["", "ghar", "घर", "123", "😂", "\ud83d", "mera ghar", "ab" * 50_000]
    vectors = embed(words, "hi")
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.array_equal(np.concatenate([embed([word], "hi") for word in words[:-1]]), vectors[:-1])
    assert embed([], "hi").shape == (0, vectors.shape[1])


def test_embed_refuses_a_bare_string() -> None:
    with pytest.raises(TypeError, match="list of words"):
        embed("ghar", "hi")


def test_suffixes_take_the_form_that_fits_the_stem() -> None:
    suffixes = Suffixes(Store(), "indic/bn.suffixes.tsv")
    assert suffixes.attach("ফোন", "e") == "ফোনে"
    assert suffixes.attach("ফোন", "er") == "ফোনের"
    assert suffixes.attach("আইডি", "er") == "আইডির"
    assert suffixes.attach("আইডি", "e") is None
    assert suffixes.attach("ফোন", "na") is None
