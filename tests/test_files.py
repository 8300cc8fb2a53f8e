"""`spacy-noisy normalize` on files as users have them: nothing is misread, and nothing is lost."""

import csv
import gzip
import io
import json
import os
import zlib
from pathlib import Path

import pytest
import srsly
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin, Span
from spacy.vocab import Vocab

from spacy_noisy.cli import main, progress
from spacy_noisy.reading.entities import unescape
from spacy_noisy.reading.rows import split_rows
from spacy_noisy.rewriting.alignment import apply_edits
from spacy_noisy.streaming.recipe import Recipe
from spacy_noisy.writing.docbin import packed

TABLE = 'id,text\n1,"see u, café"\n2,"thx\npls"\n'
CLEAN_TABLE = 'id,text,normalized,lang\r\n1,"see u, café","see you, café",en\r\n2,"thx\npls","thanks\nplease",en\r\n'


@pytest.fixture
def run(tmp_path, monkeypatch, capfdbinary, en):
    """Normalizes a file with the given name and content; returns the status, output and errors."""
    monkeypatch.chdir(tmp_path)
    load = Recipe.load
    monkeypatch.setattr(Recipe, "load", lambda recipe: en if recipe == ("en", {}, None) else load(recipe))

    def call(name, content, *options):
        Path(name).write_bytes(content.encode(errors="surrogateescape") if isinstance(content, str) else content)
        status = main(["normalize", name, *options])
        return status, *(stream.decode(errors="surrogateescape") for stream in capfdbinary.readouterr())

    return call


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def rows(output):
    return list(csv.reader(io.StringIO(output, newline="")))


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", TABLE, []),
        ("a.CSV", "\ufeff" + TABLE.replace('"\n', '"\r\n'), []),
        ("a.csv", 'id,text\r1,"see u, café"\r2,"thx\npls"', []),
        ("a.csv", 'sep=;\nid;text\n1;see u, café\n\n;\n2;"thx\npls"\n;\n', []),
        ("a.csv", '"Messages, March",\n,\n' + TABLE, []),
        ("a.csv", 'id, text\n1, "see u, café"\n2, "thx\npls"', []),
        ("a.csv", "Exported by,Sam\n\n" + TABLE, []),
        ("a.csv", 'sep=:\nid:text\n1:see u, café\n2:"thx\npls"', []),
        ("a.csv.gz", gzip.compress(TABLE.encode()), []),
        ("a.csv", TABLE.encode("cp1252"), ["--encoding", "cp1252"]),
        ("a.txt", 'id\ttext\n1\tsee u, café\n2\t"thx\npls"'.encode("utf-16"), ["--column=Text", "--encoding=utf-16"]),
        ("a.tsv", 'id\ttext\n1\tsee u, café\n2\t"thx\npls"', ["--format", "csv"]),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(run, name, content, options):
    assert run(name, content, *options)[:2] == (0, CLEAN_TABLE)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", TABLE.encode("utf-16"), "--encoding utf-16"),
        ("a.txt", "see u".encode("utf-16-be"), "--encoding utf-16-be"),
        ("a.xlsx", b"PK\x03\x04\x14\0", "workbook"),
        ("a.csv", "id,body\n1,thx\n", "no column 'text'; it starts with 'id,body'"),
        ("a.csv", "id,type,body\n1,photo,\n2,text,thx\n", "no column 'text'; it starts with 'id,type,body'"),
        ("a.csv", "Text,,\n,,\nid,text,by\n1,thx,sam\n", "title over the header in line 3"),
        ("a.csv", "Text\nid;text\n1;thx\n", "title over the header in line 2"),
        ("a.csv", "text,text\na,b\n", "2 columns named"),
        ("a.json", '[\n {"text": "thx"}\n]', "one JSON document, not an object a line. Convert it with `jq -c '.[]'`"),
        ("a.csv", ",type,body\n0,text,thx\n", "no column 'text'"),
        ("a.txt.gz", gzip.compress(b"thx\n" * 100)[:-9], "cut short"),
    ],
)
def test_a_file_that_cannot_be_read_is_explained_and_the_old_output_stays(run, name, content, cause):
    Path("out").write_text("old")
    status, _, errors = run(name, content, "-o", "out")
    assert status == 1 and cause in errors and name in errors
    assert Path("out").read_text() == "old" and {path.name for path in Path().iterdir()} == {name, "out"}


def test_tables_without_a_header_or_quoting(run):
    output = run("a.tsv", '7\t"ok" see u\n8\t"see u\n', "--no-header", "--column", "2", "--no-quoting", "-f", "text")
    assert output == (0, '"ok" see you\n"see you\n', "")


def test_without_a_header_punctuation_is_not_taken_for_the_delimiter(run):
    options = ["--no-header", "--column", "2", "-f", "text"]
    for name, content in [
        ("a.tsv", "1\tthx, ok, pls"),
        ("a.csv", "sep=;\n1;thx, ok, pls"),
        ("a.csv", '";","thx, ok, pls"'),
    ]:
        assert run(name, content, *options) == (0, "thanks, ok, please\n", "")
    status, _, errors = run("a.csv", "1;thx, ok, pls", *options)
    assert status == 1 and "--delimiter" in errors
    assert run("a.csv", "1;thx, ok, pls", *options, "--delimiter", ";")[1] == "thanks, ok, please\n"


def test_a_message_is_not_taken_for_the_header(run):
    assert run("a.csv", "id,body\n1,thx\n2,pls\n3,ok\n", "--column", "2")[:2] == (1, "")
    assert run("a.csv", ",text\n0,thx\n1,text\n", "-f", "text") == (0, "thanks\ntext\n", "")
    assert run("a.csv", 'text\n"call,text"\ntext\n', "-f", "text") == (0, "call,text\ntext\n", "")


def test_quotes_in_two_messages_do_not_swallow_the_rows_between(run):
    joined = '1\t"thx\n2\tpls\n3\tim 6"\n'
    status, output, errors = run("a.tsv", f"id\ttext\n{joined}4\tthx\n", "-f", "text", "--rejects", "r")
    assert (status, output, Path("r").read_text()) == (3, "\nthanks\n", f"id\ttext\n{joined}")
    assert "line 2" in errors and "--no-quoting" in errors


@pytest.mark.parametrize(("encoding", "advice"), [("utf-8-sig", "is UTF-8"), ("utf-16", "is UTF-16")])
def test_a_byte_order_mark_outweighs_a_code_page(run, encoding, advice):
    status, _, errors = run("a.csv", TABLE.encode(encoding), "--encoding", "cp1252")
    assert status == 1 and advice in errors


def test_json_that_is_read_as_text_is_pointed_out(run):
    assert "--field" in run("a.log", '{"text": "thx"}')[2]


def test_columns_of_one_name_and_short_rows_are_kept(run):
    assert rows(run("a.csv", "a,text,a,a_2\n1,thx,2,3\n4,pls\n")[1]) == [
        ["a", "text", "a_3", "a_2", "normalized", "lang"],
        ["1", "thx", "2", "3", "thanks", "en"],
        ["4", "pls", "", "", "please", "en"],
    ]


def test_empty_inputs(run):
    assert run("a.csv", "id,text\n") == (0, "id,text,normalized,lang\r\n", "")
    assert run("a.jsonl", "\n") == run("a.txt", "") == (0, "", "")
    assert run("a.txt", "", "-o", "a.spacy")[0] == len(DocBin().from_disk("a.spacy")) == 0


def test_json_keeps_its_fields_as_written_and_its_edits_give_the_result(run):
    line = '{"id":12345678901234567890123,"x":1.10,"by":"\\ud83d","a":{"b":[{"c":"😀 see u\u2028thx"}]}'
    status, output, _ = run("a.jsonl", line + "}\r\n\n", "--field", "a.b.0.c")
    (record,) = objects(output)
    assert status == 0 and output.startswith(line.replace("\u2028", "\\u2028"))
    edits = [list(edit.values()) for edit in record["edits"]]
    assert apply_edits(record["a"]["b"][0]["c"], edits) == record["normalized"] == "😀 see you\u2028thanks"


def test_no_field_is_overwritten(run):
    lines = '{"text":"thx","lang":"xx"}\n{"text":"pls","edits":1}\n'
    status, output, errors = run("a.jsonl", lines)
    first, second = objects(output)
    assert (first["lang"], first["noisy_lang"], second["edits"], second["normalized"]) == ("xx", "en", 1, None)
    assert status == 3 and "'noisy_lang'" in errors and "line 2" in errors and "--prefix" in errors
    assert [record["n_normalized"] for record in objects(run("a.jsonl", lines, "--prefix", "n_")[1])] == [
        "thanks",
        "please",
    ]
    assert run("a.csv", "text,normalized\n")[1] == "text,normalized,noisy_normalized,lang\r\n"


def test_json_as_a_table_keeps_late_and_nested_fields(run):
    assert rows(run("a.jsonl", '{"text":"thx","a":[1]}\n{"text":"pls","b":null}', "-f", "csv")[1])[1:] == [
        ["thx", "[1]", "thanks", "en", ""],
        ["pls", "", "please", "en", '{"b": null}'],
    ]


def test_json_as_a_table_keeps_its_numbers_as_written(run):
    lines = '{"text":"thx","a":1.10,"b":{"c":[1e999,"é",true]}}\n{"text":"pls","d":0.12345678901234567890123}'
    assert rows(run("a.jsonl", lines, "-f", "csv")[1])[1:] == [
        ["thx", "1.10", '{"c": [1e999, "é", true]}', "thanks", "en", ""],
        ["pls", "", "", "please", "en", '{"d": 0.12345678901234567890123}'],
    ]
    assert run("a.jsonl", f'{{"text":"thx","a":{"[" * 2000}{"]" * 2000}}}', "-f", "csv")[0] == 3


def test_files_with_other_columns_are_not_cut_to_fit(run):
    Path("b.csv").write_text("text,more\npls,1\n")
    status, _, errors = run("a.csv", "text\nthx\n", "b.csv")
    assert status == 1 and "b.csv has columns that the first file lacks: more" in errors


def test_formulas_stay_text_and_numbers_stay_numbers(run):
    table = "text,n,=x\n=thx,-5,@cmd\n-5,-1.5e3,-2+cmd()\n+1 pls,+1 555-0100, =1\n"
    assert [row[:4] for row in rows(run("a.csv", table)[1])] == [
        ["text", "n", "'=x", "normalized"],
        ["'=thx", "-5", "'@cmd", "'=thanks"],
        ["'-5", "-1.5e3", "'-2+cmd()", "'-5"],
        ["'+1 pls", "+1 555-0100", "' =1", "'+1 please"],
    ]
    assert "'" not in run("a.csv", table, "--no-formula-guard")[1]


@pytest.mark.parametrize("mark", ";,\t\n")
@pytest.mark.parametrize("formula", ["=SUM(1)", '"@SUM(1)', " -1+cmd| 'x'!A0"])
def test_no_formula_appears_when_a_spreadsheet_splits_at_another_mark(run, mark, formula):
    output = run("a.jsonl", json.dumps({"text": f"ok{mark}{formula}"}), "-f", "csv")[1]
    assert rows(output)[1][0] == f"ok{mark}'{formula}"


def test_smileys_and_lists_are_no_formulas(run):
    text = "ok ;-) (yes)\n- milk (2),@sam hi!"
    assert rows(run("a.jsonl", json.dumps({"text": text}), "-f", "csv")[1])[1][0] == text


def test_a_message_is_one_line_of_text(run):
    assert run("a.jsonl", '{"text":"thx\\r\\npls\\rok"}', "-f", "text")[1] == "thanks please ok\n"
    assert run("a.txt", "thx&#10;pls", "--unescape-html")[1] == "thanks please\n"


def test_entities(run):
    (record,) = objects(run("a.txt", "thx &amp; pls", "--unescape-html", "-f", "jsonl")[1])
    assert [record[key] for key in ("text", "unescaped", "normalized")] == [
        "thx &amp; pls",
        "thx & pls",
        "thanks & please",
    ]
    assert unescape("&lt;3 &#x1F600; &#55357;&#56832; &amp;lt;") == "<3 😀 😀 &lt;"
    assert unescape(kept := "x.com/?a=1&copy=2 &notit; &#55357; &#0;") == kept


def test_the_extension_gives_the_format(run):
    for name in ("o.jsonl.gz", "o.csv", "o.spacy"):
        assert run("a.csv", TABLE + "3,\n", "-o", name) == (0, "", "")
    assert objects(gzip.decompress(Path("o.jsonl.gz").read_bytes()))[1]["normalized"] == "thanks\nplease"
    assert Path("o.csv").read_bytes().startswith(CLEAN_TABLE.encode("utf-8-sig"))
    docs = list(DocBin().from_disk("o.spacy").get_docs(Vocab()))
    assert [(doc._.normalized, doc.user_data["fields"]["id"]) for doc in docs] == [
        ("see you, café", "1"),
        ("thanks\nplease", "2"),
        ("", "3"),
    ]
    assert docs[0][1].norm_ == "you"


@pytest.mark.parametrize(
    ("bad", "cause"), [("caf\udce9", "not utf-8"), ("a\0", "NUL"), ("a" * 1_000_001, "limit")], ids=range(3)
)
def test_a_bad_line_of_text_keeps_its_place(run, bad, cause):
    status, output, errors = run("a.txt", f"thx\n{bad}\npls")
    assert (status, output) == (3, f"thanks\n{bad}\nplease\n")
    assert "a.txt, line 2" in errors and cause in errors
    assert run("a.txt", f"thx\n{bad}\npls", "--rejects", "r")[:2] == (3, "thanks\n\nplease\n")
    assert Path("r").read_bytes() == f"{bad}\n".encode(errors="surrogateescape")


@pytest.mark.parametrize("options", [["--mask", "mention"], ["--variant", "masks.cfg"]])
def test_what_could_not_be_masked_is_not_passed_through(run, options):
    Path("masks.cfg").write_text(
        '[variant]\nextends = ["en"]\n[components]\n[components.noisy_normalizer]\nmask = true'
    )
    status, output, errors = run("a.txt", "@sam caf\udce9\n@sam\n", *options)
    assert (status, output) == (3, "\n<USER>\n") and "line 1" in errors and "@sam" not in errors
    assert "as typed, unmasked" in run("a.txt", "@sam", *options, "-f", "jsonl")[2]
    assert run("a.txt", "@sam caf\udce9\n@sam\n", *options, "-o", "o")[0] == 3
    assert (Path("o").read_text(), Path("o.rejects").read_bytes()) == ("\n<USER>\n", b"@sam caf\xe9\n")


BAD_JSON = ["{oops", '{"id":1}', '{"text":null}', '{"text":5}', '{"text":"\\ud83d"}', '{"text":"\udce9"}', "[" * 9999]
BAD_JSON += ["[1]", '{"error":"rate limit"}']


def test_bad_json_is_passed_through_as_valid_json(run):
    status, output, errors = run("a.jsonl", "\n".join([*BAD_JSON, '{"text":"thx"}']))
    *bad, good = objects(output.encode())
    assert status == 3 and good["normalized"] == "thanks" and f"{len(bad)} of {len(bad) + 1} records" in errors
    for number, (line, record) in enumerate(zip(BAD_JSON, bad, strict=True), 1):
        assert record.pop("normalized") is None and f"line {number}: {record.pop('error')}" in errors
        assert record == {"raw": line} or record == json.loads(line)


@pytest.mark.parametrize("options", [["--rejects", "o.rejects"], ["-f", "text"], ["-f", "csv"], ["-f", "docbin"]])
def test_bad_json_is_set_aside_byte_for_byte(run, options):
    assert run("a.jsonl", "\n".join(['{"text":"thx"}', *BAD_JSON]), "-o", "o", *options)[0] == 3
    assert Path("o.rejects").read_text("utf-8", "surrogateescape").splitlines() == BAD_JSON


def test_rejects_of_an_earlier_run_are_pointed_out(run):
    assert "earlier run" not in run("a.jsonl", "{oops", "-o", "o.txt")[2]
    assert "o.txt.rejects is from an earlier run" in run("a.jsonl", '{"text":"thx"}', "-o", "o.txt")[2]


def test_a_bad_row_costs_only_itself(run):
    table = 'id,text\n1,"thx\n2,pls\n3,"see u"\n4,a,b\n5\n6,caf\udce9\n7,"open\n8,ppl\n'
    status, output, errors = run("a.csv", table, "--rejects", "r.csv")
    assert (status, [row[2] for row in rows(output)[1:]]) == (3, ["please", "see you", "people"])
    assert all(f"line {number}:" in errors for number in (2, 5, 6, 7, 8))
    assert Path("r.csv").read_bytes() == b'id,text\n1,"thx\n4,a,b\n5\n6,caf\xe9\n7,"open\n'
    _, output, errors = run("a.csv", table)
    assert "6,caf\udce9,,\r\n" in output and "Left out: '4,a,b\\n'" in errors


@given(st.text('a,"\n\r', max_size=40), st.booleans())
def test_every_line_is_in_exactly_one_row(text, quoting):
    lines = io.StringIO(text, newline="").readlines()
    found = list(split_rows(lines, ",", quoting))
    assert "".join(row.raw for row in found) == text
    assert all(row.raw.startswith(lines[row.line - 1]) for row in found)


def test_quotes_that_never_close_take_linear_time():
    assert len(list(split_rows(['a","\n'] * 100_000, ",", True))) == 2


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize("option", ["--output", "--rejects"])
def test_an_input_is_never_written_to(run, link, option):
    Path("a.txt").touch()
    if link:
        link("a.txt", "b.txt")
    status, _, errors = run("a.txt", "thx", option, "b.txt" if link else "./a.txt")
    assert status == 1 and "also an input" in errors and Path("a.txt").read_text() == "thx"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "o", "--rejects", "./o"], "same place"),
        (["-o", "no/o"], "no folder"),
        (["-o", "o/"], "names a folder"),
        (["no.txt"], ": no.txt: No such file"),
        (["-o", "o.xlsx"], "Cannot write .xlsx"),
        (["b.csv"], "csv and text"),
        (["--workers", "0"], "1 or more"),
        (["--code", "no.py"], "no.py"),
    ],
)
def test_mistaken_options(run, options, cause):
    status, _, errors = run("a.txt", "thx", *options)
    assert status == 1 and cause in errors and [path.name for path in Path().iterdir()] == ["a.txt"]


def test_an_output_keeps_its_link_and_permissions(run):
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    assert run("a.txt", "thx", "-o", "link")[0] == 0
    assert Path("link").is_symlink() and Path("real").read_text() == "thanks\n"
    assert Path("real").stat().st_mode & 0o777 == 0o600


def test_progress_shows_only_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert run("a.txt", "thx\npls", "-o", "o")[2] == ""
    monkeypatch.setattr(progress.sys.stderr, "isatty", lambda: True)
    errors = run("a.txt", "thx\npls", "-o", "o")[2]
    assert "2 messages" in errors and "100%" in errors and errors.endswith(" \r")


def test_a_docbin_is_what_spacy_would_write(run, en):
    texts = ["thx,  see u 2mrw 😀", "", " dont"]
    assert run("a.txt", "\n".join(texts), "-o", "o.spacy")[0] == 0
    ours, theirs = (
        srsly.msgpack_loads(zlib.decompress(data))
        for data in (Path("o.spacy").read_bytes(), DocBin(store_user_data=True, docs=en.pipe(texts)).to_bytes())
    )
    assert set(ours.pop("strings")) == set(theirs.pop("strings")) - {""} and ours == theirs


def test_a_docbin_has_the_strings_of_other_components(en):
    doc = en("thx sam")
    doc[0].lemma_, doc[0].tag_, doc[0].dep_, doc[0].head = "a lemma", "a tag", "a relation", doc[1]
    doc[0].set_morph("Number=Plur")
    doc.ents = [Span(doc, 1, 2, "a type", kb_id="an entry", span_id="an id")]
    assert set(packed(doc.text, doc)[2]) >= DocBin(docs=[doc]).strings - {""}
    doc.spans["group"] = [Span(doc, 0, 1, "a label")]
    assert "a label" in packed(doc.text, doc)[2]


def test_fields_that_a_docbin_cannot_hold_are_set_aside(run):
    lines = ['{"text":"a","id":123456789012345678901234567890}', '{"text":"b","by":"\\ud83d"}', '{"text":"thx"}']
    assert run("a.jsonl", "\n".join(lines), "-o", "o.spacy")[0] == 3
    assert Path("o.spacy.rejects").read_text().splitlines() == lines[:2]
    assert [doc.user_data["fields"] for doc in DocBin().from_disk("o.spacy").get_docs(Vocab())] == [{"text": "thx"}]
