import random
import unicodedata

import pytest

from spacy_noisy.cli import main
from spacy_noisy.lookups.archive import read_archive, unpack_strings
from spacy_noisy.lookups.store import Store
from spacy_noisy.morphology import MODEL, Morphology, inflect
from spacy_noisy.morphology.letters import bare
from spacy_noisy.training.morphology.derivation import derive
from spacy_noisy.training.morphology.lexicon import Lexicon
from spacy_noisy.training.morphology.recipe import TABLES, compile_model
from spacy_noisy.training.morphology.tables import Entry, table

VARIETIES = ["arb", "arz", "ary", "apc", "afb"]


@pytest.fixture(scope="module")
def morphology():
    return Store().model(MODEL, Morphology)


def test_the_model_holds_the_tables_as_they_are():
    arrays = read_archive(Store().read(MODEL))
    for name in TABLES:
        assert [line.split("\t") for line in unpack_strings(arrays[name])] == table(name), name


@pytest.mark.parametrize(
    ("word", "variety", "lemma", "segments", "features"),
    [
        ("وكبيوتنا", None, "بيت", "و+ك+بيوت+نا", "Number=Plur"),
        ("المدرسة", None, "مدرسة", "ال+مدرس+ة", "Definite=Def|Gender=Fem|Number=Sing"),
        ("المدرسه", None, "مدرسة", "ال+مدرس+ه", "Gender=Fem"),
        ("للطلاب", "arb", "طالب", "ل+ل+طلاب", "Number=Plur"),
        ("سيكتبون", "arb", "كتب", "س+يكتب+ون", "Aspect=Imp|Gender=Masc|Number=Plur|Person=3|Voice=Act"),
        ("قيل", "arb", "قال", "قيل", "Voice=Pass"),
        ("أصدقائه", "arb", "صديق", "أصدقائ+ه", "Number=Plur"),
        ("مستواها", "arb", "مستوى", "مستوا+ها", "Number=Sing"),
        ("مابيشوفهاش", "arz", "شاف", "ما+ب+يشوف+ها+ش", "Person=3"),
        ("وماشافتهاش", "ary", "شاف", "و+ما+شاف+ت+ها+ش", "Aspect=Perf|Gender=Fem"),
        ("كانمشيو", "ary", "مشى", "كا+نمشي+و", "Number=Plur|Person=1"),
        ("هالبنت", "apc", "بنت", "ه+ال+بنت", "Gender=Fem"),
    ],
)
def test_the_likeliest_reading(morphology, word, variety, lemma, segments, features):
    best = morphology.analyze(word, variety)[0]
    assert (bare(best.lemma), "+".join(text for text, _ in best.morphemes)) == (lemma, segments)
    assert features in best.features


@pytest.mark.parametrize("word", ["وَبِالْمَدْرَسَةِ", "وبالمـــدرسة", "ـوبالمدرسةً"])
def test_morphemes_keep_diacritics_and_tatweel(morphology, word):
    best = morphology.analyze(word)[0]
    assert "".join(text for text, _ in best.morphemes) == word
    assert [bare(text) for text, _ in best.morphemes] == ["و", "ب", "ال", "مدرس", "ة"]
    assert best.lemma != bare(best.lemma)


@pytest.mark.parametrize("word", ["", "ـ", "book", "123", "الكتابه" * 500, "اليكتبون"])
def test_other_strings_have_no_reading(morphology, word):
    assert morphology.analyze(word) == []


def test_msa_has_no_dialect_clitics(morphology):
    assert morphology.analyze("ماكتبتش", "arb") == []
    with pytest.raises(ValueError, match="arb, arz, ary"):
        morphology.analyze("كتب", "xx")


def test_guesses_and_clitics(morphology):
    verb = morphology.guess([("و", "CONJ"), ("يفسبك", "V"), ("ون", "PRON")])[0]
    assert (verb.lemma, verb.pos) == ("فسبك", "VERB")
    assert "Number=Plur|Person=3" in verb.features
    noun = morphology.guess([("ال", "DET"), ("زغبوط", "NOUN"), ("ة", "NSUFF")])[0]
    assert (noun.lemma, noun.features) == ("زغبوطة", "Definite=Def|Gender=Fem|Number=Sing")
    assert morphology.guess([("xyz", "FOREIGN")])[0].lemma == "xyz"
    assert morphology.clitic("ها", "PRON")[:3] == ("هُوَ", "PRON", "Gender=Fem|Number=Sing|Person=3")


@pytest.mark.parametrize(
    ("lemma", "variety", "forms", "wrong"),
    [
        ("شاف", "ary", "وشافتو ماشافتوش وماشافتهاش وشافتني شفت كايشوفو شوف", "شافنت يشافو شفتش"),
        ("مشى", "ary", "مشات مشاو مشيت كانمشيو", "مشىت نمشو"),
        ("حلّ", "ary", "حليت حلو كايحل ماحليتوش", "حللت"),
        ("قال", "arb", "قلت قالوا يقولون يقلن قيل سيقوله", "قالتم بيقول"),
        ("مدّ", "arb", "مددت مدوا يمدون", "مديت"),
        ("وصل", "arb", "يصل وصلنا", "يوصلش"),
        ("دعا", "arb", "دعوت دعوا يدعون دعاه", "دعات"),
        ("أَكَل", "arb", "آكل يأكلون", "أأكل"),
        ("كان", "arb", "كنا كنت يكن", "كانتم"),
        ("كتب", "arz", "بيكتبوا ماكتبتهاش هاكتب كتبتلك", "كايكتب"),
        ("مدرسة", "arb", "مدارس مدرستنا للمدرسة بمدرستين", "مدرسةنا المدرستنا لالمدرسة"),
    ],
)
def test_generated_forms(lemma, variety, forms, wrong):
    found = {form.text for form in inflect(lemma, variety)}
    assert set(forms.split()) - found == set()
    assert set(wrong.split()) & found == set()


def test_forms_have_the_features_of_their_clitics():
    features = {form.features for form in inflect("شاف") if form.text == "ماشافتهاش" and form.pos == "VERB"}
    assert features == {
        "Aspect=Perf|Gender=Fem|Gender[obj]=Fem|Number=Sing|Number[obj]=Sing|Person=3|Person[obj]=3|Polarity=Neg|Voice=Act"
    }


@pytest.mark.parametrize("variety", VARIETIES)
def test_every_generated_form_analyzes_back(morphology, variety):
    chance, checked = random.Random(0), 0
    for lemma in chance.sample(morphology.stems.lemmas, 25):
        forms = morphology.generate(lemma, variety)
        for form in chance.sample(forms, min(len(forms), 150)):
            readings = {(found.lemma, found.pos, found.morphemes) for found in morphology.analyze(form.text, variety)}
            assert (form.lemma, form.pos, form.morphemes) in readings
            checked += 1
    assert checked > 500


def test_a_new_entry_is_inflected_and_derived():
    entries = [Entry("ary", "labelled", "زبّط", "VERB", ("يزبّط",))]
    lexicon = Lexicon()
    lexicon.add([*entries, *derive(entries, set())])
    built = Morphology(compile_model(lexicon, {name: {"كايزبطو": 3, "في": 9} for name in VARIETIES}))
    assert [built.analyze(word, "ary")[0].pos for word in ("ماكايزبطوش", "مزبطين", "التزبيطة")] == [
        "VERB",
        "ADJ",
        "NOUN",
    ]
    assert built.analyze("يزبط", "arb") == []


def test_the_forms_command(capsys):
    assert main(["forms", "شاف", "--no-clitics"]) == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert ["شفنا", "VERB", "شف+نا"] in [row[::2] for row in rows]
    assert main(["forms", "xyz"]) == 1
    assert "no lemma 'xyz'" in capsys.readouterr().err


def test_a_dialect_reads_but_does_not_write_the_msa_stems_of_its_own_verbs(morphology):
    forms = {form.text for form in inflect("وقف", clitics=False) if form.pos == "VERB"}
    assert "يوقف" in forms and "يقف" not in forms
    assert bare(morphology.analyze("يقف", "ary")[0].lemma) == "وقف"


def test_a_lemma_may_be_spelled_by_ear():
    assert inflect("خدا", clitics=False) == inflect("خذا", clitics=False) != []


@pytest.mark.parametrize("lemma", ["شاف", "دار", "مشى", "قرا", "كلا", "جا", "وصل", "شدّ", "حلّ", "سطاسيونا"])
def test_weak_and_doubled_verbs_analyze_back_in_every_form(morphology, lemma):
    forms = [form for form in inflect(lemma) if form.pos == "VERB"]
    assert len(forms) > 500
    for text, own in {(form.text, form.lemma) for form in forms}:
        assert own in {found.lemma for found in morphology.analyze(text, "ary")}, text


@pytest.mark.parametrize(
    ("words", "features"),
    [
        ("المرأة امرأة", "Gender=Fem|Number=Sing"),
        ("البنات المعلمات النساء الأمهات الأخوات الفتيات الطالبات المهندسات الحروب نسائه", "Gender=Fem|Number=Plur"),
        ("الاجتماعات القرارات المنتجات الأصوات الفنون السكان", "Gender=Masc|Number=Plur"),
        ("المرء مستشفى", "Gender=Masc|Number=Sing"),
    ],
)
def test_a_plural_has_the_gender_of_its_singular(morphology, words, features):
    assert [word for word in words.split() if features not in morphology.analyze(word, "arb")[0].features] == []


def test_the_usual_homograph_wins_and_the_others_keep_their_plurals(morphology):
    wanted = {"معلم": "مُعَلِّم", "معالم": "مَعلَم", "رب": "رَبّ", "صباح": "صَبَاح", "الخير": "خَير", "الحب": "حُبّ"}
    wanted |= {"الثمن": "ثَمَن", "القتل": "قَتل", "الدين": "دِين", "الديون": "دَين", "علماء": "عَالِم"}
    found = {word: morphology.analyze(word, "arb")[0].lemma for word in wanted}
    assert found == {word: unicodedata.normalize("NFC", lemma) for word, lemma in wanted.items()}


def test_the_name_of_god_after_lam(morphology):
    assert {(bare(found.lemma), found.morphemes) for found in morphology.analyze("لله", "arb", beam=2)} == {
        ("الله", (("ل", "PREP"), ("له", "NOUN")))
    }
    assert morphology.analyze("له", "arb")[0].pos == "ADP"


@pytest.mark.parametrize("word", ["كتب", "يكتب", "انتخب", "توفي", "يتوقع", "قتلنا", "نسأل", "اعتقلا", "ترجمت"])
def test_msa_verbs_have_a_passive(morphology, word):
    assert any("Voice=Pass" in found.features for found in morphology.analyze(word, "arb"))
