"""The `ar` variant: clitics, tags, lemmas, dialect and clean-up. The examples are model-labelled."""

import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

import spacy_noisy


@pytest.fixture(scope="module")
def ar():
    return spacy_noisy.load("ar")


def annotations(doc):
    return doc._.dialect, [(t.text, t.lemma_, t.pos_, str(t.morph), t._.morphemes, t._.is_oov) for t in doc]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("بيوتهم صغيرة وكبيوتنا قديمة", "بيوت هم صغيرة و ك بيوت نا قديمة"),
        ("كتبت الرسالة ثم قالوا شكرا", "كتبت الرسالة ثم قالوا شكرا"),
        ("وصل أخي وجلس في وسط الغرفة", "وصل أخ ي و جلس في وسط الغرفة"),
        ("وسيكتبونها للمدرسة غدا", "و س يكتبون ها ل لمدرسة غدا"),
        ("ذهبنا إلى السوق", "ذهبنا إلى السوق"),
        ("انا مابحبش الكلام ده", "انا ما ب حب ش الكلام ده"),
        ("ذَهَبَ بِسَيَّارَتِهِ", "ذَهَبَ بِ سَيَّارَتِ هِ"),
        ("رجع لـبيـتـهـم", "رجع لـ بيـتـ هـم"),
        ("نما و3.5 ب2,500 وGoogle", "نما و 3.5 ب 2,500 و Google"),
        ("هل فهمتن الدرس وكتبتموه", "هل فهمتن الدرس و كتبتمو ه"),
        ("الشرطة تتتبع اللص", "الشرطة تتتبع اللص"),
        ("من به مدرسه می‌روم و کتاب می‌خوانم", "من به مدرسه می‌روم و کتاب می‌خوانم"),
        ("بين عامي 2012 و2013", "بين عامي 2012 و 2013"),
        ("\u200fوالكتاب😊 on the table", "\u200f و الكتاب 😊 on the table"),
    ],
)
def test_clitics_are_split_and_inflections_are_not(ar, text, tokens):
    doc = ar.make_doc(text)
    assert doc.text == text
    assert [token.text for token in doc] == tokens.split(" ")


def test_the_article_is_split_by_a_setting():
    doc = spacy_noisy.load("ar", split_article=True)("ذهب للمدرسة والبيت")
    assert [token.text for token in doc] == ["ذهب", "ل", "ل", "مدرسة", "و", "ال", "بيت"]
    assert doc[5].pos_ == "DET"


def test_morphemes_lemmas_and_features(ar):
    doc = ar("كتبت الطالبة رسالتها في المدرسة.")
    assert doc[1]._.morphemes == [("ال", "DET"), ("طالب", "NOUN"), ("ة", "NSUFF")]
    assert [token.pos_ for token in doc] == ["VERB", "NOUN", "NOUN", "PRON", "ADP", "NOUN", "PUNCT"]
    assert {"Aspect=Perf", "Gender=Fem", "Person=3", "Voice=Act"} <= set(doc[0].morph)
    assert {"Definite=Def", "Gender=Fem", "Number=Sing"} <= set(doc[5].morph)
    assert (doc[5].lemma_, doc[6]._.morphemes) == ("مَدرَسَة", [(".", "PUNC")])


def test_context_decides(ar):
    assert ar("ذهب الولد إلى البيت")[0].pos_ == "VERB"
    assert ar("اشترت خاتما من ذهب")[-1].pos_ == "NOUN"


def test_an_unknown_word_gets_a_guess(ar):
    known, unknown = ar("وصلت الزغمبوليات")
    assert (known._.is_oov, unknown._.is_oov) == (False, True)
    assert unknown.lemma_.startswith("زغمبول") and "Number=Plur" in unknown.morph


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        ("أعلنت الوزارة أن الدراسة ستبدأ في الشهر المقبل", "arb"),
        ("انا مش عايز اروح دلوقتي خالص", "arz"),
        ("واش كاين شي حد غادي يمشي معايا دابا", "ary"),
        ("شو بدك تعمل هلق يا زلمة", "apc"),
        ("وش تبي تسوي الحين يا رجال", "afb"),
        ("no Arabic here", "und"),
    ],
)
def test_dialect(ar, text, dialect):
    assert ar(text)._.dialect == dialect


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("الفيلم جمييييل وممممتاز", "الفيلم جميل وممتاز"),
        ("شكراااا جـــزيلا", "شكرا جزيلا"),
        ("ﻣﺮﺣﺒﺎ ﺑﻜﻢ", "مرحبا بكم"),
        ("الثمن10 دراهم و20درهما", "الثمن 10 دراهم و20 درهما"),
        ("عام 1430 هـ بـ10 دولارات و2013 والـ5 بال20 ـــ ﷺ", None),
        ("عام 1445هـ و1444هـ شَيْـًٔا يَسْـَٔلُونَكَ ٱلرَّحْمَـٰنِ", None),
        ("ماافتح ياهوو الإسكافيين اممم", None),
        ("شكراا بزااف جمييل", "شكرا بزاف جميل"),
        ("هههههه قرر المصريين ووصل اللاعب تتتابع 1000", None),
    ],
)
def test_clean_up(ar, text, clean):
    assert ar(text)._.normalized == (clean or text)


@pytest.mark.parametrize(
    ("text", "at", "features"),
    [
        ("أَنَا كَتَبْتُ الدرس", 1, {"Person=1", "Number=Sing"}),
        ("هل كَتَبْتَ الدرس", 1, {"Person=2", "Gender=Masc"}),
        ("وقد قُتِلَ الرجل", 2, {"Voice=Pass"}),
        ("وقد قُلْتُ ذلك", 2, {"Voice=Act"}),
    ],
)
def test_typed_vowels_decide_a_past_verb(ar, text, at, features):
    assert features <= set(ar(text)[at].morph)


def test_keep_and_replace_see_through_clitics():
    nlp = spacy_noisy.load("ar", keep=["جمييييل"], replace={"هاتف": "آلة", "سيارة": "عربة", "رئيس الوزراء": "الوزير"})
    doc = nlp("اشتريت هاتفي وسيارتهم والهاتف والجمييييل لرئيس الوزراء")
    assert doc._.normalized == "اشتريت آلتي وعربتهم والآلة والجمييييل للوزير"


def test_a_replacement_with_the_article_does_not_double_it():
    doc = spacy_noisy.load("ar", replace={"هاتف": "الجوال"})("اشتريت الهاتف وذهبت للهاتف بهاتف")
    assert doc._.normalized == "اشتريت الجوال وذهبت للجوال بالجوال"


def test_a_replacement_whose_stem_begins_like_the_article_stays_whole():
    doc = spacy_noisy.load("ar", replace={"تعهد": "التزام"})("هذا التعهد يحتاج لتعهد آخر")
    assert doc._.normalized == "هذا الالتزام يحتاج لالتزام آخر"


def test_a_split_word_shares_its_replacement_among_its_tokens():
    doc = spacy_noisy.load("ary")("حنا شريناهالكم البارح")
    assert "" not in [token._.normalized for token in doc]


def test_under_another_tokenizer_words_stay_whole(ar):
    nlp = spacy.blank("ar")
    nlp.add_pipe("noisy_morphology")
    token = nlp("بيوتهم صغيرة وكبيوتنا قديمة")[2]
    assert ([text for text, _ in token._.morphemes], token.pos_) == (["و", "ك", "بيوت", "نا"], "NOUN")
    assert ar(Doc(ar.vocab, words=["وكبيوتنا", "قديمة"]))[0].text == "وكبيوتنا"


def test_the_tags_of_other_words_are_kept():
    nlp = spacy.blank("xx")
    nlp.add_pipe("noisy", config={"variant": "ar"})
    doc = nlp(Doc(nlp.vocab, words=["dogs", "الكلاب", "!"], pos=["NOUN", "X", "SYM"], lemmas=["dog", "?", "!"]))
    assert [(token.pos_, token.lemma_[0]) for token in doc] == [("NOUN", "d"), ("NOUN", "ك"), ("SYM", "!")]


def test_annotations_and_pipelines_survive_storing(ar, tmp_path):
    doc = ar("وكتبوا أسماءهم بالقلم جمييييل")
    (stored,) = (
        DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(spacy.blank("xx").vocab)
    )
    ar.to_disk(tmp_path)
    saved = spacy.load(tmp_path)
    assert "arabic/tagger.npz" in saved.tokenizer.morphology.store.files
    for copy in (stored, saved(doc.text), pickle.loads(pickle.dumps(ar))(doc.text)):
        assert annotations(copy) == annotations(doc)


def test_results_outlive_a_memory_zone(ar):
    seen = []
    for _ in range(2):
        with ar.memory_zone():
            seen.append(annotations(ar("فسيستقبلونهما بزغاريدهن")))
    assert seen[0] == seen[1]


def test_the_clean_doc_is_split_too(ar):
    clean = spacy_noisy.normalized_doc(ar("هذا كتابهم الجمييييل"))
    assert [token.text for token in clean] == ["هذا", "كتاب", "هم", "الجميل"]


def test_multi_splits_arabic_and_leaves_persian():
    nlp = spacy_noisy.load("multi")
    doc = nlp("كتابهم جمييييل جدا")
    assert ([token.text for token in doc[:2]], doc._.normalized) == (["كتاب", "هم"], "كتابهم جميل جدا")
    assert nlp("salam khoya labas 3lik")._.normalized.startswith("سلام خويا")
    assert nlp("سلام دوستان، حال شما خوب است")._.lang == "fa"
    doc = nlp(persian := "من امروز به کتابخانه رفتم و کتابها را خواندم")
    assert (len(doc), doc._.dialect, doc._.normalized) == (len(persian.split()), "und", persian)


@given(st.text("الوبكهمنتيةش ـَّﻻﷲ1٢.\u200c", max_size=25))
def test_morphemes_join_to_their_tokens(ar, text):
    doc = ar(text)
    assert doc.text == text
    for token in doc if doc.has_annotation("POS") else ():
        assert "".join(part for part, _ in token._.morphemes) == token.text.strip()
