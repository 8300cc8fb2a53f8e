"""The `arz-msa` variant. The examples are model-labelled."""

import re
from itertools import accumulate, product

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_noisy
from spacy_noisy.false_friends.entries import read_entries
from spacy_noisy.false_friends.identifier import Identifier
from spacy_noisy.false_friends.transfer import Tables, Transfer
from spacy_noisy.lookups.archive import ModelError
from spacy_noisy.lookups.store import Store
from spacy_noisy.message import Message
from spacy_noisy.rewriting.alignment import FALSE_FRIENDS, view
from spacy_noisy.training.false_friends.comparison import Rates, dialect_share
from spacy_noisy.training.false_friends.corpora import read_contrasts, read_labels
from spacy_noisy.training.false_friends.identification import Example, fit_identifier


@pytest.fixture(scope="module")
def nlp():
    return spacy_noisy.load("arz-msa")


@pytest.fixture(scope="module")
def transfer():
    return Transfer(Store(), Tables())


def with_table(path):
    table = {"words": str(path)}
    screens = {"languages": {"ar": {"false_friends": table}}}
    sources = {"languages": {"ar": {"sources": {"false_friends": table}}}}
    return spacy_noisy.load("arz-msa", config={"components": {"noisy_oov": screens, "noisy_candidates": sources}})


def test_the_table_covers_enough_words_and_each_has_an_equivalent(transfer):
    entries = read_entries(Store(), Tables.words)
    assert len({entry.lemma for entry in entries}) >= 150
    assert [entry.lemma for entry in entries if len(transfer.equivalents(entry.lemma)) < 2] == []


@pytest.mark.parametrize(
    ("word", "equivalent"),
    [
        ("وزي", "ومثل"),
        ("زيهم", "مثلهم"),
        ("الحاجات", "الأشياء"),
        ("بحاجه", "بشيء"),
        ("للراجل", "للرجل"),
        ("صاحبتي", "صديقتي"),
        ("عربيته", "سيارته"),
        ("الحلوة", "الجميلة"),
        ("بيسيبها", "يتركها"),
        ("نسيب", "نترك"),
        ("هتروحي", "ستذهبين"),
        ("شافه", "رآه"),
        ("شافوا", "رأوا"),
        ("شفتوها", "رأيتموها"),
        ("بيشوفوه", "يرونه"),
        ("باخد", "آخذ"),
        ("بقت", "أصبحت"),
        ("بتتفرج", "تشاهد"),
        ("بتفتكر", "تتذكر"),
        ("خلاني", "جعلني"),
        ("بيبقى", "يكون"),
        ("الست", "المرأة"),
        ("صحابي", "أصدقائي"),
        ("وبعدين", "ثم"),
    ],
)
def test_inflection_and_clitics_are_put_back(transfer, word, equivalent):
    found = transfer.equivalents(word)
    assert max(found, key=found.get) == equivalent
    assert sum(found.values()) == pytest.approx(1)


@pytest.mark.parametrize("word", ["عملة", "صحابه", "طِبّ", "كتاب", "", "الزي", "طــب", "اللابس", "بيكمل"])
def test_no_equivalent_is_offered_for_another_word_or_in_a_doubtful_spelling(transfer, word):
    assert transfer.equivalents(word) == {}


def test_no_equivalent_has_an_impossible_spelling(transfer):
    impossible = re.compile(r"[ةى]\w|[اأ]ا|للل|أأ|ء[هكن]|وا(ه|ها|هم|ني)$|[^\u0621-\u064a ]")
    words = [front + text + back for text in transfer.texts for front in ("", "لل") for back in ("", "ه", "ني")]
    offered = {option for word in words for option in transfer.equivalents(word) if option != word}
    assert len(offered) > 2000
    assert [option for option in offered if impossible.search(option)] == []


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("انا مش عايز اي حاجة منك دلوقتي", "انا مش عايز اي (شيء|شيئا) منك دلوقتي"),
        ("هو ليه مش زي الناس التانية كده", "هو ليه مش مثل الناس التانية كده"),
        ("كنت عايز اجي بس مش قادر", "كنت عايز اجي لكن مش قادر"),
        ("انا عايز دقيقة واحدة بس.", "انا عايز دقيقة واحدة فقط."),
        ("هو ليه بيسيبها لوحدها كده", "هو ليه يتركها لوحدها كده"),
    ],
)
def test_the_egyptian_sense_is_replaced(nlp, text, wanted):
    assert re.fullmatch(wanted, nlp(text)._.normalized)


@pytest.mark.parametrize(
    "text",
    [
        "تخصص أخي في طب الأطفال",
        "نحن في حاجة إلى قانون جديد",
        "اجتمع وزراء دول الخليج لوضع حد للأزمة",
        "ارتدى الطلاب الزي الرسمي وعزف أحدهم على الكمان",
        "انا مش فاهم ليه دول الخليج ساكتة كده",
        "الفيلم ده كويس إلى حد ما",
        "ده منتخب قوي ومش سهل",
        "انا فشلت في الامتحان ده ومش عارف ليه",
        "استنيتك ثلاث ساعات ومجتش ليه",
    ],
)
def test_the_standard_sense_stays_even_in_an_egyptian_message(nlp, text):
    doc = nlp(text)
    assert doc._.normalized == text
    assert not any(token._.is_false_friend for token in doc)


def test_only_the_stem_is_a_false_friend(nlp):
    doc = nlp("ده مش كويس وزي اللي قبله جمييييل")
    assert [(t.text, t._.normalized, t.norm_) for t in doc if t._.is_false_friend] == [("زي", "مثل", "مثل")]
    assert [edit.source for edit in doc._.edits] == ["false_friends", "cleanup"]


def test_a_clitic_shows_itself_or_nothing_and_the_stem_shows_the_change(transfer):
    checked = 0
    for stem, (front, back) in product(sorted(transfer.texts), [("و", "كو"), ("وب", "ها"), ("ه", ""), ("", "ي")]):
        word = front + stem + back
        if not any(
            m.conjunction.dialect + m.proclitic.dialect == front and bool(m.pronoun) == bool(back)
            for m in transfer.matches(word)
        ):
            continue
        tokens = [*front, stem, *filter(None, [back])]
        for option in transfer.equivalents(word).keys() - {word}:
            edits = [(0, len(word), word, option, 1.0, FALSE_FRIENDS)]
            starts = accumulate(map(len, tokens), initial=0)
            shown = [view(token, start, edits) for token, start in zip(tokens, starts, strict=False)]
            assert "".join(shown).replace(" ", "") == option.replace(" ", "")
            assert [n for n, token in enumerate(tokens) if shown[n] not in ("", token)] == [len(front)], (word, shown)
            checked += 1
    assert checked > 1000


def test_keep_wins():
    assert spacy_noisy.load("arz-msa", keep=["زي"])("ده مش زي ده")._.normalized == "ده مش زي ده"


@given(st.lists(st.sampled_from(["زي", "حاجة", "بس", "مش", "ده", "طب", "ووش", "ok", "😊", "؟", "\n", "2", "@a"])))
def test_a_text_reads_the_same_in_any_batch(nlp, words):
    text = " ".join(words)
    assert [doc._.edits for doc in nlp.pipe(["", text, "مش زي حد"])][1] == nlp(text)._.edits


def test_a_new_row_needs_no_training_and_is_saved_with_the_pipeline(tmp_path):
    table = tmp_path / "words.tsv"
    table.write_text("دولاب/دواليب\tNOUN+\twheel\tcupboard\t0.98\tخزانة/خزائن 0.95\n", encoding="utf-8")
    with_table(table).to_disk(tmp_path / "saved")
    table.unlink()
    assert spacy.load(tmp_path / "saved")("هو ده مش دولابك ليه")._.normalized == "هو ده مش خزانتك ليه"


@pytest.mark.parametrize("rest", ["", "\tx\ty\tmost\tمثل 0.9", "\tx\ty\t0.9\tمثل", "\tx\ty\t0.9\tمثل 0.9, كما 0.5"])
def test_a_bad_row_is_named(tmp_path, rest):
    (tmp_path / "words.tsv").write_text(f"زي\tADP{rest}\n", encoding="utf-8")
    with pytest.raises(ModelError, match=r"words\.tsv, the row of زي"):
        read_entries(Store(), str(tmp_path / "words.tsv"))


def test_automatic_labels_tell_a_standard_pair_from_a_dialect_one():
    standard = Rates([Message("نحن في حاجة إلى وقت")] * 2 + [Message("كتاب جديد عن تاريخ مصر")] * 18)
    texts = [Message("احنا في حاجة إلى وقت")] * 2 + [Message("مش عايز حاجة تانية خالص")] * 18
    dialect = Rates(texts)
    assert dialect_share(texts[0].forms, 2, dialect, standard) == 0
    assert dialect_share(texts[-1].forms, 2, dialect, standard) == pytest.approx(0.8)


def test_the_identifier_learns_and_keeps_no_feature_of_one_example():
    examples = [Example(["a", f"rare {n}"], 1.0, 1.0) for n in range(9)] + [Example(["b"], 0.0, 1.0)] * 9
    model = Identifier(fit_identifier(examples, [], []))
    assert model.weights.keys() == {"a", "b"}
    assert model.probability(["b"]) < 0.2 < 0.8 < model.probability(["a"])


def test_labels_must_match_the_posts(tmp_path):
    (tmp_path / "labels.tsv").write_text("0\t3\tزي\t+\n", encoding="utf-8")
    assert read_labels(tmp_path / "labels.tsv", [Message("مش زي ده")])[0].at == 1
    with pytest.raises(ValueError, match="training data does not"):
        read_labels(tmp_path / "labels.tsv", [Message("مش هو ده")])


def test_contrasts_mark_each_word_and_its_sense(tmp_path):
    (tmp_path / "contrasts.txt").write_text("هو [طيب] اوي {بس} عصبي\n", encoding="utf-8")
    found = [(message.texts[at], sense) for message, at, sense in read_contrasts(tmp_path / "contrasts.txt")]
    assert found == [("طيب", False), ("بس", True)]
