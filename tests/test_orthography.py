"""The variants ary, ary-coda and arz-coda, with the shipped models."""

import random
from dataclasses import replace
from functools import cache

import pytest
import spacy

import spacy_noisy
from spacy_noisy.lookups.archive import ModelError
from spacy_noisy.lookups.store import Store
from spacy_noisy.message import Message
from spacy_noisy.orthography import Convention, Speller
from spacy_noisy.orthography.attested import Attested
from spacy_noisy.training.orthography.noise import Writers
from spacy_noisy.variants import load_config

VARIANTS = ["ary", "ary-coda", "arz-coda"]
# Each rule of the paper, first with its own example and then with other words.
DARIJA = {
    "MSA origin": "لرض:الأرض|طاح على لرض:طاح على الأرض|الضلام:الظلام|تلاتة:ثلاثة|مشا:مشى|المدرسه:المدرسة",
    "negation": "ما ملعوبش:ماملعوبش|ما كايكملش:ماكايكملش|مكيعرفش:ماكايعرفش|ما شفت والو:ماشفت والو",
    "ف": "ف الرباط:في الرباط|وف الدار:وفي الدار",
    "ب": "ب الماء:بالماء|غسل يديه ب الصابون:غسل يديه بالصابون",
    "كا": "كا يتمشى:كايتمشى|ما كا يكملش:ماكايكملش|كيقولوا:كايقولو",
    "interdentals": "الهظرة:الهضرة|شلاظة:شلاضة|كايزعلوظ:كايزعلوض|كايبرثل:كايبرتل|كايشنذڭ:كايشندڭ",
    "P, V and G": "پلاصة:بلاصة|الڤيديو:الفيديو|گارو:ڭارو|ݣاع:ڭاع",
    "foreign verbs": "سطاسيوني:سطاسيونا|تيليشارجي:تيليشارجا",
    "final ى": "تكى:تكا|زعلوكى:زعلوكا",
    "French articles": "لا صال:لاصال|لا بيسين:لابيسين|لي فوطو:ليفوطو",
    "indirect objects": "شريناهالكم:شريناها لكم|كتبتهالك:كتبتها لك|جابوهالينا:جابوها لينا",
    "closest to MSA": "كال:قال|الڭمرة:القمرة|كيكول:كايقول|وڭف:وقف",
    "function words first": "هاذ الولد:هاد الولد|ذيالي:ديالي|وهدشي:وهادشي",
    "clean-up": "كاايعرف بزااف:كايعرف بزاف|كيعررررف:كايعرف|لا المدرررسه:لا المدرسة|ب الزررربة:بالزربة",
}
UNCHANGED = [
    "هاد الولد كايعرف يقرا بزاف",
    "خرج بلا ما يهضر",
    "ما شاء الله",
    "ماعنديش لا طوموبيل لا دار",
    "غادي يسطاسيوني",
    "ذهب لمدرسة الحي في الصباح الباكر",
    "وصل الوفد إلى أفريقيا يوم الإثنين، والتقى السيد ثوربجورن",
    "يكيل التاجر القمح كما كال أبوه من قبل",
    "هذا ما يسميه العلماء ظاهرة",
    "اَلْمَدْرَسَهْ",
    "كيفك في تيفي ولا تيلي",
    "بوڭوصات",
    "دوا إكسيمياQsymia غالي بزاف",
    "ب",
    "و و و",
    "و ـ",
    "je suis allé au marché avec ma mère",
    "",
]


# A word that keeps `ary` from taking a message for MSA.
DIALECTAL = {"ary": "بزاف", "ary-coda": "بزاف", "arz-coda": "دلوقتي"}

loaded = cache(spacy_noisy.load)


@pytest.fixture(scope="module")
def nlp():
    return loaded("ary")


def convention_of(variant):
    return Convention.of(load_config(variant)[variant.replace("-", "_")])


@pytest.mark.parametrize("rule", DARIJA)
def test_the_rules_of_the_paper(nlp, rule):
    wanted = dict(pair.split(":") for pair in DARIJA[rule].split("|"))
    assert {typed: nlp(typed)._.normalized for typed in wanted} == wanted


@pytest.mark.parametrize("text", UNCHANGED)
def test_right_darija_and_msa_stay(nlp, text):
    assert nlp(text)._.normalized == text


def test_msa_keeps_all_but_its_plain_misspellings(nlp):
    assert nlp("تدور الارض حول الشمس كما قال ثوربجورن")._.normalized == "تدور الأرض حول الشمس كما قال ثوربجورن"


def test_an_unknown_word_gets_its_neighbours(nlp):
    doc = nlp("مشيت للمدرصة")
    assert [token._.is_oov for token in doc] == [False, True, True]
    assert doc._.normalized == "مشيت للمدرسة"
    assert [edit.source for edit in doc._.edits] == ["edits"]


def test_ary_reads_arabizi_and_splits_clitics(nlp):
    assert nlp.pipe_names == list(load_config("ar")["nlp"]["pipeline"])
    assert nlp("bghit nmchi m3ak mais je suis en retard")._.normalized == "بغيت نمشي معاك mais je suis en retard"
    assert [token.text for token in nlp("وبيوتنا")] == ["و", "بيوت", "نا"]


@pytest.mark.parametrize(
    ("variant", "text", "normalized"),
    [
        ("ary-coda", "ماكانعرفش فين كايسكنو", "ما كنعرفش فين كيسكنوا"),
        ("ary-coda", "جبتهالك ف الصباح", "جبتها لك فالصباح"),
        ("arz-coda", "أنا قلتلك إن المدرسه بعيده", "انا قلت لك ان المدرسة بعيدة"),
        ("arz-coda", "هما كتبو تلات جوابات", "هما كتبوا ثلاث جوابات"),
    ],
)
def test_coda(variant, text, normalized):
    assert loaded(variant)(text)._.normalized == normalized


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    "texts",
    [
        pytest.param("كريستيانو رونالدو|بيدرو|باولو|مارسيلو|ماسكيرانو|جواردادو|روبيرتو|جوزيف", id="names"),
        pytest.param("محمد علي راجل طيب|رايح مع علي|مع علي الكبير|علي راجل طيب", id="Ali"),
        pytest.param("هو غسل وجهه|تم توقيفه|والده|شقيقه|مسيرته|يتركك|مكانتها", id="possessives"),
        pytest.param("التحسيس|التهويل|الموساوي|التبخيس|العرباوي|بروفايل|الروتين|صحافيي", id="valid words"),
        pytest.param("ههههههة|ةهههههه|عههههه|هههههعهههه", id="laughter"),
        pytest.param("فيتامين ب مفيد|والفيتامين د الطبيعي|حرف ف زوين|الخطة ب ناجحة|ف10|فParis", id="letters"),
    ],
)
def test_right_words_are_not_damaged(variant, texts):
    texts = [f"{text} {DIALECTAL[variant]}" for text in texts.split("|")]
    assert [doc._.normalized for doc in loaded(variant).pipe(texts)] == texts


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_letters_are_corrected_where_they_are_wrong(variant):
    assert loaded(variant)("الكتاب علي الطاوله في المدرسه")._.normalized == "الكتاب على الطاولة في المدرسة"
    assert loaded(variant)("واااااو")._.normalized == "واو"


def test_a_word_is_attested_beyond_the_misspellings_of_its_rival():
    attested = Attested(Attested.arrays({"مدرسه": 1e3, "مدرسة": 1e5, "والده": 1e5, "والدة": 1e4}, {"تيفي": 1e3}))
    assert attested.surplus("مدرسه", ["مدرسة"], web=True) == attested.surplus("ييي", [], web=True) == 0
    assert attested.surplus("والده", ["والدة"], web=True) == pytest.approx(1e5, rel=0.01)
    assert attested.surplus("تيفي", ["تايفي"], web=True) > attested.surplus("تيفي", ["تايفي"], web=False) == 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_frequent_words_only_save_time(variant):
    convention = convention_of(variant)
    tabled, plain = Speller(Store(), convention), Speller(Store(), replace(convention, frequent=None))
    assert tabled.frequent, "a table has changed: rebuild with python -m spacy_noisy.training.orthography"
    for word in random.Random(0).sample(list(tabled.frequent.rows), 400):
        assert tabled.spellings[word] == plain.spellings[word]


def test_any_batch_a_saved_pipeline_and_one_component_give_the_same(nlp, snapshot, tmp_path):
    texts = [pair.split(":")[0] for pairs in DARIJA.values() for pair in pairs.split("|")] + UNCHANGED
    nlp.to_disk(tmp_path)
    assert [snapshot(doc) for doc in spacy.load(tmp_path).pipe(texts[::-1])] == [snapshot(nlp(t)) for t in texts][::-1]
    other = spacy.blank("ar")
    other.add_pipe("noisy", config={"variant": "ary"})
    assert [doc._.normalized for doc in other.pipe(texts)] == [nlp(text)._.normalized for text in texts]


def test_a_user_changes_the_convention_with_a_table(tmp_path):
    (rules := tmp_path / "rules.tsv").write_text("*\tmarker\t^كا$\tك\n", "utf-8")
    assert spacy_noisy.load("ary", config={"ary.rules": str(rules)})("كايعرف")._.normalized == "كيعرف"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("*\tstem\t(\tx", "no regular expression"),
        ("*\tstem\tا\t\\2", "names a group"),
        ("*\tprefix\tا\tx", "no slot is called"),
        ("*\tstem\tا\tx\ttense=past", "no condition is called"),
        ("*\tstem", "columns"),
    ],
)
def test_a_faulty_rule_is_named(tmp_path, row, message):
    (rules := tmp_path / "rules.tsv").write_text(row, "utf-8")
    with pytest.raises(ModelError, match=message):
        Speller(Store(), replace(convention_of("ary"), rules=str(rules), frequent=None))


def test_a_faulty_setting_is_named():
    with pytest.raises(ValueError, match=r"variety, rules, words.*'rule'"):
        Convention.of({"variety": "ary", "rule": "x"})


def test_invented_misspellings_are_labelled_with_the_clean_word():
    writers, clean = Writers("ary"), Message("أنا كانمشي إلى المدرسة")
    posts = [writers.post(clean, {2}, careless=True) for _ in range(30)]
    assert {"انا كنمشي الى المدرسه", clean.text} & {post.text for post in posts}
    assert len({post.text for post in posts}) > 4
    assert {tuple(post.labels.values()) for post in posts} == {("أنا", "كانمشي", "?", "المدرسة")}
