import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_noisy.scanning.scanner import scan, scan_any_chunk


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("url", "https://example.com/a?b=1&c=2#d"),
        ("url", "www.example.org/wiki/Mercury_(planet)"),
        ("url", "example.com"),
        ("email", "first.last+tag@example.co.uk"),
        ("mention", "@some_one"),
        ("mention", "u/someone"),
        ("mention", "@john.doe"),
        ("email", "o'neil@exämple.de"),
        ("url", "example.com:8080/reset?token=abc"),
        ("url", "example.com?token=abc"),
        ("url", "192.168.0.1/a"),
        ("code", "r/cooking"),
        ("hashtag", "#2cool4school"),
        ("hashtag", "#کتاب‌های_خوب"),
        ("emoji", "👩‍👩‍👧"),
        ("emoji", "👏🏼"),
        ("emoji", "🇮🇳"),
        ("emoji", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"),
        ("emoji", "1️⃣"),
        ("emoticon", ":-)"),
        ("emoticon", "<3"),
        ("emoticon", "xD"),
        ("emoticon", "^_^"),
        ("code", "&amp;"),
        ("code", "`rm -r teh dir`"),
        ("code", "/usr/bin/env"),
        ("code", "my_var"),
        ("code", "setup.py"),
        ("number", "14.50"),
        ("number", "२,५०,०००"),
        ("number", "15-08-2031"),
        ("word", "gr8"),
        ("word", "u-turn"),
        ("word", "U.S."),
        ("word", "AT&T"),
        ("word", "नमस्ते"),
        ("punct", "..."),
    ],
)
def test_a_piece_is_one_token_of_its_kind(en, kind, text):
    doc = en(f"see {text} now")
    assert [(token.text, token._.kind) for token in doc] == [("see", "word"), (text, kind), ("now", "word")]
    assert doc[1]._.normalized == text or kind == "word"


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("won🎉🏆great match!#cup⚽", "won 🎉 🏆 great match ! #cup ⚽"),
        ("(see https://example.com/a).", "( see https://example.com/a ) ."),
        ("https://example.com😀😀", "https://example.com 😀 😀"),
        ("🇮🇳🇧🇩", "🇮🇳 🇧🇩"),
        ("thanks:)bye", "thanks :) bye"),
        ("note:Done", "note : Done"),
        ("ok.me too", "ok . me too"),
        ("don't CAN’T dont gonna Sam's", "do n't CA N’T do nt gon na Sam 's"),
        ("id wed ill well", "id wed ill well"),
    ],
)
def test_glued_pieces_and_clitics_come_apart(en, text, tokens):
    assert [token.text for token in en.make_doc(text)] == tokens.split(" ")


@pytest.mark.parametrize("text", ["I can't, won't  go\n\nnow ", " a \t b", "we'll see", "\n", ""])
def test_plain_text_gets_the_tokens_and_norms_that_spacy_gives(en, text):
    ours, theirs = ([(t.text, t.whitespace_, t.norm_) for t in nlp.make_doc(text)] for nlp in (en, spacy.blank("en")))
    assert ours == theirs


@given(st.text() | st.text("aIx'’.,!@#:)/` \n\x1c\xa0😀2"))
def test_no_character_is_lost(en, text):
    assert en.make_doc(text).text == text


@given(st.from_regex(r"[#@]?[aIxXDwoT]{1,3}[.,!?]?[ \n]{0,2}", fullmatch=True))
def test_the_shortcut_for_plain_chunks_agrees_with_the_full_patterns(chunk):
    assert scan(chunk) == scan_any_chunk(chunk)


def test_a_lone_surrogate_is_named(en):
    with pytest.raises(ValueError, match=r"lone surrogate, '\\ud83d', at 3"):
        en("hi \ud83d")
