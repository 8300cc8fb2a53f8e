import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_noisy

NOISY_TEXT = st.lists(
    st.sampled_from(
        [
            "u",
            "r",
            "Ppl",
            "dont",
            "gonna",
            "2mrw",
            "goin'",
            "'em",
            "my",
            "self",
            "sooo",
            "#tag",
            "@u",
            ":)",
            "😀",
            "café",
            ",",
            ".",
            "\n",
            "2",
        ]
    )
    | st.text(max_size=4),
    max_size=12,
).flatmap(lambda words: st.sampled_from([" ", "", "  "]).map(lambda joint: joint.join(words)))


@pytest.fixture(scope="module")
def stock_tokens():
    nlp = spacy.blank("en")
    nlp.add_pipe("noisy")
    return nlp


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Ppl", [("Ppl", "People", "people")]),
        ("dont", [("do", "do", "do"), ("nt", "n't", "not")]),
        ("gonna", [("gon", "going", "going"), ("na", "to", "to")]),
        ("im", [("i", "i", "i"), ("m", "'m", "am")]),
        ("tryna", [("tryna", "trying to", "tryna")]),
    ],
)
def test_tokens_share_out_an_edit(en, text, tokens):
    assert [(token.text, token._.normalized, token.norm_) for token in en(text)] == tokens


def test_a_merge_shows_on_its_first_token(en):
    tokens = [(token._.normalized, token.norm_) for token in en("i think some thing is wrong")]
    assert tokens[2:4] == [("something", "something"), ("", "thing")]


def test_words_that_arrive_split_keep_their_own_parts(en):
    doc = en(Doc(en.vocab, words=["i", "am", "gon", "na", "go"]))
    assert [token._.normalized for token in doc] == ["i", "am", "going", "to", "go"]


def test_flags_and_candidates(en):
    see, you, at, name, mark = en("see u at Zbyszko!")
    assert [token._.is_oov for token in (see, you, at, name, mark)] == [False, True, False, True, False]
    assert [token._.is_ill_formed for token in (see, you, name)] == [False, True, False]
    assert you._.candidates[0] == ("you", you._.confidence)
    assert "u" in dict(you._.candidates)
    assert sum(chance for _, chance in you._.candidates) == pytest.approx(1, abs=0.001)
    assert (mark._.candidates, mark._.confidence) == ([], 1.0)


def test_edits_name_their_place_and_source(en):
    (edit,) = en("ok  Thx!")._.edits
    assert edit._replace(confidence=1) == spacy_noisy.Edit(4, 7, "Thx", "Thanks", 1, "slang")


def test_scripts_and_languages(en):
    doc = en("i love this song so much спасибо 😀")
    assert (doc._.script, doc._.lang) == ("Latn", "en")
    assert [(token._.script, token._.lang) for token in doc[-3:]] == [("Latn", "en"), ("Cyrl", "ru"), ("Zyyy", "und")]
    assert (en("12 !")._.script, en("12 !")._.lang) == ("und", "und")


def test_a_token_of_several_pieces_shows_the_edits_inside_it(stock_tokens):
    doc = stock_tokens("gr8!#cup #sooo")
    assert [(t.text, t._.normalized, t._.kind) for t in doc[1:]] == [("#", "#", "hashtag"), ("sooo", "sooo", "hashtag")]
    assert doc[0]._.normalized == "great!#cup"


@given(NOISY_TEXT)
def test_edits_give_the_clean_text_under_any_tokenizer(en, stock_tokens, snapshot, text):
    doc, other = en(text), stock_tokens(text)
    rebuilt = text
    for edit in reversed(doc._.edits):
        assert text[edit.start : edit.end] == edit.original
        rebuilt = rebuilt[: edit.start] + edit.replacement + rebuilt[edit.end :]
    assert rebuilt == doc._.normalized == other._.normalized
    for tokens in (snapshot(doc)[-1], snapshot(other)[-1]):
        assert "".join(token[2] for token in tokens).replace(" ", "") == rebuilt.replace(" ", "")


def test_after_a_retokenize_no_token_shows_anothers_values(en):
    doc = en("see u 2mrw at the gr8 show")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
        retokenizer.split(doc[2], ["2", "mrw"], heads=[(doc[2], 1), doc[0]])
    shown = [token._.normalized for token in doc]
    assert shown[0] == "see you"
    assert shown[1] + shown[2] == "tomorrow" and all(shown[1:3])
    assert shown[3:] == ["at", "the", "great", "show"]
    assert doc[0]._.candidates == []


def test_a_second_pipeline_replaces_the_first_ones_norms(en):
    doc = spacy_noisy.load(keep=["gr8", "dont"])(en("u dont look gr8"))
    assert [token.norm_ for token in doc] == ["you", "do", "not", "look", "gr8"]


def test_a_token_with_thousands_of_edits_is_written_once(en):
    assert en(Doc(en.vocab, words=["pls," * 20_000]))[0].norm_ == "please," * 20_000


def test_a_part_cut_out_with_its_user_data_shows_no_stale_values(en):
    part = en("u r here now")[2:].as_doc(copy_user_data=True)
    assert [token._.normalized for token in part] == ["here", "now"]
    assert en(part)._.normalized == "here now"


@pytest.mark.parametrize("other", [None, spacy.blank("en")])
def test_the_clean_doc_maps_back(en, other):
    doc = en("im gonna see Paris 2mrw w/ u")
    clean = spacy_noisy.normalized_doc(doc, other)
    assert clean.text == "i'm going to see Paris tomorrow with you"
    behind = [doc.text[slice(*token._.raw_span)] for token in clean]
    assert behind == ["im", "im", "gonna", "gonna", "see", "Paris", "2mrw", "w/", "u"]
    assert doc.text[slice(*clean[5:7]._.raw_span)] == "Paris 2mrw"


def test_only_a_normalized_doc_has_a_clean_one(en):
    with pytest.raises(ValueError, match="not been normalized"):
        spacy_noisy.normalized_doc(en.make_doc("u"))


def test_a_stock_pipeline_reads_the_norms():
    pytest.importorskip("en_core_web_sm")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("noisy", first=True)
    doc = nlp("i think u should visit London 2mrw bc it is nice")
    assert [doc[2].pos_, doc[7].pos_] == ["PRON", "SCONJ"]
    found = spacy.load("en_core_web_sm")(spacy_noisy.normalized_doc(doc, nlp)).ents
    assert [doc.text[slice(*entity._.raw_span)] for entity in found] == ["London", "2mrw"]
