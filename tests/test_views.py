"""`render`, `--format html` and `explain`: they show what happened, and no text can act on the page or the terminal."""

import re
import tracemalloc
from html.parser import HTMLParser

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_noisy
from spacy_noisy import render
from spacy_noisy.cli import main
from spacy_noisy.reading.records import Input, Reading, Record
from spacy_noisy.views import page
from spacy_noisy.views.characters import visible
from spacy_noisy.views.explanation import explain
from spacy_noisy.writing.html import HtmlSink
from spacy_noisy.writing.sinks import Writing

OUR_TAGS = set("div style header h2 table tr th td b i bdi span small br section aside p mark sub".split())
PARTS = ["thx", "u", "2mrw", "شكرا", "@sara", "<script>", "</style>", '"', "&amp;", "'em", "\x1b", "\u202e", "\n", " "]


class Parsed(HTMLParser):
    """The tags of some markup, and the direction and text of each paragraph."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.open, self.directions, self.lines = set(), set(), [], [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= dict(attrs).keys()
        self.open += [tag] * (tag not in ("br", "meta"))
        if tag == "p":
            self.directions.append(dict(attrs)["dir"])
            self.lines.append("")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        if "p" in self.open and "sub" not in self.open:
            self.lines[-1] += data


def words_of(markup):
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]*>|&nbsp;", " ", markup, flags=re.DOTALL).split())


@pytest.fixture(scope="module")
def hinglish():
    return spacy_noisy.load("hi-en")


def test_an_edit_shows_its_confidence_source_and_candidates(en):
    doc = en("see u there")
    (edit,) = doc._.edits
    candidates = " · ".join(f"{text} {probability:.0%}" for text, probability in doc[1]._.candidates)
    assert f"u → you {edit.confidence:.0%} {edit.source} {candidates}" in words_of(render(doc)._repr_html_())


def test_the_most_frequent_edits_are_on_top(en):
    shown = words_of(render(en.pipe(["thx", "see u", "", "U there? miss u"])))
    assert re.match(r"4 edits in 3 of 4 messages .*? 3 u → you \w+ 1 thx → thanks \w+ Messages", shown)
    assert words_of(render([])).startswith("0 edits in 0 of 0 messages")


def test_languages_have_a_colour_and_a_label(hinglish):
    markup = render(hinglish("mujhe yeh kitaab pasand hai, please send the other one"))
    (hindi, _), (english, _) = runs = re.findall(r'<span class="(c\d)">(?:(?!<span).)*?</span><sub>(\w+)</sub>', markup)
    assert [lang for _, lang in runs] == ["hi", "en"] and hindi != english
    assert f'<span class="{hindi}">hi</span>' in markup.partition("</header>")[0]


def test_each_line_runs_the_way_of_most_of_its_words(en):
    markup = render(en.pipe(["@sara شكرا على الهدية", "شكرا is what she said"]))
    assert Parsed(markup).directions == ["rtl", "ltr"] and "<bdi>@sara</bdi>" in markup
    assert Parsed(render(spacy_noisy.load("ur")("aap kaise hain"))).directions == ["ltr", "rtl"]


@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=4)), st.sampled_from(["", " "]))
def test_any_text_is_shown_whole_and_adds_no_markup(en, parts, gap):
    doc = en(gap.join(parts))
    parsed = Parsed(render(doc))
    assert parsed.tags <= OUR_TAGS and parsed.attributes <= {"class", "dir"} and not parsed.open
    assert parsed.lines == [visible(text, "\n\t") for text in [doc.text, *[doc._.normalized] * bool(doc._.edits)]]


def test_replacements_are_escaped_too():
    nlp = spacy_noisy.load(replace={"acct": "<img src=x>"}, mask=True)
    parsed = Parsed(render([nlp("my acct, @sam"), nlp("")]))
    assert parsed.tags <= OUR_TAGS and "my <img src=x>, <USER>" in parsed.lines


def test_a_saved_doc_renders_the_same(en):
    doc = en("thx, see u 2mrw")
    assert render(Doc(en.vocab).from_bytes(doc.to_bytes())) == render(doc)


def test_what_cannot_be_rendered_is_named():
    with pytest.raises(TypeError, match="not str"):
        render("thx")
    with pytest.raises(ValueError, match="has not been through"):
        render(spacy.blank("en")("thx"))


def test_a_file_becomes_a_page_and_its_bad_records_are_kept(tmp_path):
    (source := tmp_path / "a.jsonl").write_text('{"text": "thx"}\n{broken\n{"text": "see u, thx"}\n')
    assert main(["normalize", str(source), "-o", str(tmp_path / "a.html")]) == 3
    markup = (tmp_path / "a.html").read_text("utf-8")
    assert Parsed(markup).lines == ["thx", "thanks", "see u, thx", "see you, thanks"]
    assert Parsed(markup).tags <= OUR_TAGS | {"html", "head", "meta", "title", "body"} and "url(" not in markup
    assert "3 edits in 2 of 2 messages; 1 bad record left out" in words_of(markup)
    assert (tmp_path / "a.html.rejects").read_text() == "{broken\n"


def test_memory_does_not_grow_with_the_file(en, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MOST_COUNTED", 50)
    origin, common = Input(__file__, Reading()), explain(text := "thx" + " and so on" * 300, en(text))
    with (path := tmp_path / "a.html").open("wb") as out:
        sink = HtmlSink(out, Writing("html"), origin, print)
        tracemalloc.start()
        for line in range(1000):
            rare = common._replace(decisions=(common.decisions[0]._replace(original=f"x{line}"),))
            sink.write(Record(origin, line, "", {}, ""), rare if line % 2 else common)
        sink.finish()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < path.stat().st_size / 4
    assert "At least Most frequent edits Source 500 thx → thanks" in words_of(path.read_text("utf-8")[:5000])


def test_explain_shows_changes_and_what_stayed(capsys):
    assert main(["explain", "thx,", "see u", "--keep", "thx"]) == 0
    shown = capsys.readouterr().out
    assert "normalized  thx, see you\n" in shown and "thx stays  (100%, keep)" in shown
    assert re.search(r"u -> you  \(\d+%, \w+\)\n +\d+%  you\n +\d+%  u\n", shown)


def test_explain_prints_no_control_character(capsys):
    assert main(["explain", "thx \x1b[2J\x9b\r\n\u202eok", "--replace", "thx=\x07"]) == 0
    lines = capsys.readouterr().out.split("\n")
    assert all(map(str.isprintable, lines)) and lines[0].endswith(r"thx \x1b[2J\x9b\r\n\u202eok")
    assert main(["explain", "bad \udcff"]) == 1
    assert "not valid UTF-8" in capsys.readouterr().err
