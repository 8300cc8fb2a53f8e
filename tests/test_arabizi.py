"""Arabizi, with the shipped models."""

import random

import pytest

import spacy_noisy
from spacy_noisy import embed, romanize, transliterate
from spacy_noisy.detection import Detector, labelling
from spacy_noisy.lookups.store import Store
from spacy_noisy.training.arabizi.corpora import ARABIC_WORD, labelled
from spacy_noisy.training.arabizi.frequencies import ReferenceSpelling
from spacy_noisy.training.arabizi.pairs import TYPED_WORD, transcriptions
from spacy_noisy.training.arabizi.romanization import romanized
from spacy_noisy.variants import load_config

SETTINGS = load_config("ary-arabizi")["components"]["noisy_language"]["detector"]
MIXED = [
    ("wach nta bikhir", "واش نتا بخير"),
    ("WACH NTA BIKHIR", "واش نتا بخير"),
    ("3la", "على"),
    ("b7al", "بحال"),
    ("ana mesh 3aref a3mel eh delwa2ty", "أنا مش عارف أعمل إيه دلوقتي"),
    ("bghit nmchi ldar mais je suis en retard", "بغيت نمشي الدار mais je suis en retard"),
    ("wach nta bikhir? see you tomorrow at the office", "واش نتا بخير? see you tomorrow at the office"),
    ("jib m3ak 10dh w mp3 m3a 2h", "جيب معاك 10dh و mp3 مع 2h"),
    ("rabi m3akom JSK", "ربي معاكم JSK"),
    ("سلام khoya kidayr", "سلام خويا كيداير"),
]
UNCHANGED = [
    "je suis allé au marché avec ma mère",
    "mdr jsp ce qu'il a fait hier soir",
    "Bougherra et Saadane sont arrivés hier",
    "u r gr8 see u 2mrw",
    "the man had a law",
    "mañana vamos a la montaña",
    "ou",
    "man",
    "Vladi.",
    "شريت iphone جديد من Jumia",
    "واش نتا بخير",
    "",
]


@pytest.fixture(scope="module")
def nlp():
    return spacy_noisy.load("ary-arabizi")


@pytest.mark.parametrize(("text", "normalized"), MIXED + [(text, text) for text in UNCHANGED])
def test_only_arabizi_changes(nlp, text, normalized):
    assert nlp(text)._.normalized == normalized


def test_context_chooses_and_french_stays(nlp):
    doc = nlp("Chkon t3amel m3a amana igolina kidayra livraison w service")
    assert doc._.normalized.startswith("شكون تعامل مع")
    assert doc._.normalized.endswith("livraison و service")
    assert (doc._.lang, doc[0]._.lang, doc[6]._.lang) == ("ar", "ar", "fr")
    assert {edit.source for edit in doc._.edits} == {"arabizi"}


def test_any_batch_and_a_saved_pipeline_give_the_same(nlp, snapshot, tmp_path):
    texts = [text for text, _ in MIXED] + UNCHANGED
    nlp.to_disk(tmp_path)
    alone = [snapshot(nlp(text)) for text in texts]
    assert [snapshot(doc) for doc in spacy_noisy.load(tmp_path).pipe(texts[::-1])] == alone[::-1]


@pytest.mark.parametrize("text", "2h 8h25 10dh 5dh 3ans 2eme 25km mp3 ps5 4g covid19 karim92 2024 3".split())
def test_numbers_and_codes_stay(text):
    assert transliterate(text, "ary") == [text]


def test_the_three_functions():
    assert transliterate("l'blad m39oula, 7it 3ndi 3 drari", "ary")[0] == "البلاد معقولة, حيت عندي 3 دراري"
    assert transliterate("kanbghik", "ary")[0] == "كانبغيك"
    assert "b7al hada" in romanize("بْحال هادا", "ary")
    similarity = embed(["9alb", "khobz", "mdrasa"], "ary") @ embed(["مدرسة", "قلب", "خبز", "كتاب"], "ary").T
    assert similarity.argmax(axis=1).tolist() == [1, 2, 0]


def test_the_arabic_alphabet_needs_no_scoring_but_persian_does(monkeypatch):
    detect = Detector(Store(), **SETTINGS)
    assert detect(["امروز یک داستان تازه خواندم".split(), []]) == [("fa", None), ("und", None)]
    monkeypatch.delattr(labelling.Labeller, "_weigh")
    assert detect([["واش", "ڭاع", "بزّااف", "ثمن10"]]) == [("ar", None)]


def test_a_mixture_refines_only_its_host_among_all_languages():
    plain = {"donors": {"en": 2}, "switch_cost": 12}
    before, after = Detector(Store(), **plain), Detector(Store(), **plain, mixtures=SETTINGS["mixtures"])
    arabizi, hindi = "wach kayna chi livraison l3andi".split(), "yaar mujhe kal jaldi uthna hai".split()
    assert after([arabizi, hindi]) == [("ar", ["ar", "ar", "ar", "fr", "ar"]), *before([hindi])]


def test_a_mixture_names_a_language_that_its_model_lacks():
    with pytest.raises(ValueError, match=r"no language 'de'.*ar, fr"):
        Detector(Store(), mixtures={"ar": SETTINGS["mixtures"]["ar"] | {"donors": {"de": 1}}})


@pytest.mark.parametrize("table", ["maghrebi", "eastern"])
def test_the_labelled_tables_are_well_formed(table):
    for typed, arabic in labelled(table).items():
        assert typed.isascii() and typed.isalnum()
        assert all(map(ARABIC_WORD.fullmatch, arabic.split()))


def test_the_rules_type_script_and_transcriptions():
    assert romanized(["قَلْب", "الشارع", "ḥānūt"]) == ["9alb", "echara3", "7anout"]
    forms = set(romanized(["حبيبي"] * 200, random.Random(0)))
    assert {"7bibi", "habibi"} <= forms
    assert all(map(TYPED_WORD.fullmatch, forms))


def test_a_transcription_goes_to_the_form_with_its_consonants():
    assert list(transcriptions([["جناحات", "jnāḥ", "جناح"], ["ktāb", "بيت"]])) == [("جناح", "jnāḥ")]


def test_corpus_words_take_the_reference_spelling():
    spelling = ReferenceSpelling(["إلى مدرسة كتابة علي"] * 9)
    words = {"الى": "إلى", "مدرسه": "مدرسة", "كتابة": "كتابة", "كيكتبوا": "كايكتبو", "مكيعرفش": "ماكايعرفش"}
    assert {word: spelling(word) for word in words} == words


def test_an_article_or_to_typed_apart_joins_its_word():
    nlp = spacy_noisy.load("ary-arabizi")
    wanted = {
        "ana ghadi l dar": "أنا غادي لدار",
        "mchit l ddar": "مشيت للدار",
        "el 3am jdid": "العام جديد",
        "m3a l khmsa": "مع الخمسة",
        "rani fel dar": "راني في الدار",
        "ghadi l Paris daba": "غادي ل Paris دابا",
        "3tini el 10dh": "عطيني ال 10dh",
    }
    assert {text: nlp(text)._.normalized for text in wanted} == wanted
