"""Whatever the text, every variant keeps it whole, and its edits account for its output."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import spacy_noisy
from spacy_noisy.variants import variant_names

PROTECTED = ["https://example.com/u/r?gr8=2", "@plz_thx", "#sooo_gud", "a.b@example.com", "😂", "12,5", "`u r`"]
FRAGMENTS = [
    *"u gr8 dont SOOO İyi nhi ghar er 3lik wach q ff ما كا ف ب لا زي وحشة جمييييل لل ﻻ ـ الثمن10 و".split(),
    *" \n\t'.,!-_/2\u0301\u064e\u200c\u200d\u200f\ufe0f\x00ßǆ",
    " ",
    " ",
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=14).map("".join)


@pytest.fixture(scope="module", params=variant_names())
def nlp(request):
    return spacy_noisy.load(request.param)


def applied(text, edits):
    for start, end, original, replacement, *_ in reversed(edits):
        assert text[start:end] == original
        text = text[:start] + replacement + text[end:]
    return text


@settings(max_examples=25)
@given(TEXTS, st.sampled_from(PROTECTED), TEXTS)
@example("ab" * 5000, "😂", "بت" * 5000)
@example("https://example.com/a" + "😂" * 1000, "12,5", "e" + "\u0301" * 1000 + " ب" + "\u064e" * 1000)
def test_any_text_comes_through(nlp, snapshot, before, protected, after):
    doc = nlp(text := f"{before} {protected} {after}")
    assert snapshot(doc)[0] == text
    assert applied(text, doc._.edits) == doc._.normalized
    start = len(before) + 1
    if "`" not in before:
        assert not [edit for edit in doc._.edits if edit.start < start + len(protected) and start < edit.end]


def test_blank_text_anywhere_in_a_batch(nlp):
    texts = ["", "😂", " \n", ""]
    assert [doc._.normalized for doc in nlp.pipe(texts)] == texts


def test_a_message_over_the_limit_is_refused(nlp):
    with pytest.raises(ValueError, match="exceeds maximum"):
        nlp("a " * nlp.max_length)
