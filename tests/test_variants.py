"""The romanized, code-mixed and routing variants. The examples are model-labelled."""

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_noisy
from spacy_noisy.variants import variant_names


@pytest.fixture(scope="module")
def multi():
    return spacy_noisy.load("multi")


@pytest.mark.parametrize(
    ("code", "text", "native"),
    [
        ("hi", "main ghar ja raha hoon", "मैं घर जा रहा हूं"),
        ("bn", "ami bhalo achi", "আমি ভালো আছি"),
        ("ml", "njan veettil aanu", "ഞാൻ വീട്ടിൽ ആണ്"),
        ("ta", "naan oru manithan", "நான் ஒரு மனிதன்"),
        ("te", "nenu intiki", "నేను ఇంటికి"),
        ("ur", "yeh meri kitab hai", "یہ میری کتاب ہے"),
        ("mr", "mi ghari aahe", "मी घरी आहे"),
        ("gu", "tame kem chho", "તમે કેમ છો"),
        ("kn", "naanu manege", "ನಾನು ಮನೆಗೆ"),
        ("pa", "mera ghar hai", "ਮੇਰਾ ਘਰ ਹੈ"),
        ("sd", "sindh jo shahar", "سنڌ جو شهر"),
        ("si", "mama gedara yanawa", "මම ගෙදර යනවා"),
    ],
)
def test_romanized_text_goes_to_its_own_script(code, text, native):
    extras = " @user #tag :) 25 https://example.com "
    doc = spacy_noisy.load(code)(text + extras + native)
    assert doc._.normalized.replace("ँ", "ं") == native + extras + native
    assert (doc._.lang, doc[0]._.lang, doc[0]._.script) == (code, code, "Latn")
    assert doc._.edits[0].source == "transliteration"


def test_a_suffix_typed_apart_is_joined():
    assert spacy_noisy.load("bn")("amar phone er dam")._.normalized == "আমার ফোনের দাম"


def test_each_word_of_a_mixed_message_goes_to_its_own_language():
    doc = spacy_noisy.load("hi-en")("mujhe nhi pata, pls send the report tmrw")
    assert doc._.normalized == "मुझे नहीं पता, please send the report tomorrow"
    assert [token._.lang for token in doc] == ["hi"] * 3 + ["und"] + ["en"] * 5


def test_spanish_and_english_are_both_normalized():
    doc = spacy_noisy.load("es-en")("mañana tmb voy a la playa y luego see u tmrw")
    assert doc._.normalized == "mañana también voy a la playa y luego see you tomorrow"


@pytest.mark.parametrize(
    ("text", "lang", "clean"),
    [
        ("thx for the help, see u tmrw", "en", "thanks for the help, see you tomorrow"),
        ("mujhe kal subah jaldi uthna hai", "hi", "मुझे कल सुबह जल्दी उठना है"),
        ("ich bin im Garten und lese ein Buch", "de", None),
        ("ich hab heute leider keine zeit", "de", "ich habe heute leider keine zeit"),
        ("dime q vienes, te kiero mucho", "es", "dime que vienes, te quiero mucho"),
        ("bugun cok yorgunum", "tr", "bugün çok yorgunum"),
        ("jucer je bilo bas lijepo vrijeme", "hr", "jučer je bilo baš lijepo vrijeme"),
        ("juce je bilo bas lepo vreme", "sr", "juče je bilo baš lepo vreme"),
        ("je ne sais pas pk tu viens pas", "fr", None),
        ("मुझे कल सुबह जल्दी उठना है", "hi", None),
        ("😂 12345 !!!", "und", None),
    ],
)
def test_multi_routes_by_language(multi, text, lang, clean):
    doc = multi(text)
    assert (doc._.lang, doc._.normalized) == (lang, clean or text)


def test_multi_loads_a_language_when_it_meets_it_and_saves_them_all(tmp_path):
    nlp = spacy_noisy.load("multi")
    nlp("thx for the help")
    assert list(nlp.get_pipe("noisy_candidates").algorithm.loaded) == ["en"]
    nlp.to_disk(tmp_path)
    saved = spacy.load(tmp_path)
    assert "indic/ta.speller.npz" in saved.get_pipe("noisy_candidates").store.files
    assert "sr/lexicon.npz" in saved.get_pipe("noisy_language").store.files
    assert saved("ami tomake khub bhalobashi")._.normalized == "আমি তোমাকে খুব ভালোবাসি"


def test_mixed_batches_give_the_same_as_single_calls(multi, snapshot):
    texts = ["kal office nhi jana, see u tmrw", "", "ami bhalo achi", "u r gr8", "enna da panra"]
    assert list(map(snapshot, multi.pipe(texts))) == [snapshot(multi(text)) for text in texts]


@settings(max_examples=60)
@given(st.text() | st.text("aeiknhrt '-.2éı", max_size=30))
def test_any_text_comes_through(multi, snapshot, text):
    assert snapshot(multi(text))[0] == text


@pytest.mark.parametrize("variant", [name for name in variant_names() if name.endswith("-en")])
def test_every_pair_normalizes_its_english(variant):
    assert spacy_noisy.load(variant)("pls send the report tmrw")._.normalized == "please send the report tomorrow"


def test_a_config_cannot_extend_a_saved_folder(tmp_path):
    (tmp_path / "saved").mkdir()
    (tmp_path / "mine.cfg").write_text('[variant]\nextends = ["saved"]')
    with pytest.raises(ValueError, match="whose models it would lose"):
        spacy_noisy.load(tmp_path / "mine.cfg")


@pytest.mark.parametrize(
    ("text", "english"),
    [("estoy en casa porque llueve muchoooo", "much"), ("ik weet het nt, morgen kom ik zeker naar school", "not")],
)
def test_multi_does_not_mend_a_languages_slang_as_english(multi, text, english):
    assert english not in multi(text)._.normalized.replace(",", "").split()


def test_multi_needs_clear_evidence_to_change_the_script(multi):
    assert multi("kheb da ni gezien, mss morgen")._.normalized.isascii()
