"""`spacy-noisy train`, on an invented language that no detector knows."""

import json
import random
import re
import shlex
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli.package import package
from spacy.lookups import Lookups

import spacy_noisy
from spacy_noisy.cli import main
from spacy_noisy.letters import bare
from spacy_noisy.lookups.store import Store
from spacy_noisy.lookups.tables import read_words
from spacy_noisy.training.variant import building, corpus
from spacy_noisy.training.variant.material import read_material
from spacy_noisy.training.variant.recipe import read_recipe

PAGE = (Path(__file__).parent.parent / "docs/training.md").read_text("utf-8")
BLOCKS = re.findall(r"```(\w+) ?(\S*)\n(.*?)```", PAGE, re.DOTALL)
PLUG_IN = next(body for _, name, body in BLOCKS if name == "sources.py")
SOURCES = next(body for _, _, body in BLOCKS if body.startswith("[train.sources]"))

_choose = random.Random(0)
WORDS = sorted(
    {"".join(_choose.choices("ka lo mi ču ša re tu ne vi po de bu".split(), k=3)) + "nt" for _ in range(150)}
)
MARKED = next(word for word in WORDS if "š" in word)
PLAIN = [word for word in WORDS if word.isascii()]
CYRILLIC = str.maketrans("kalomičušretnvpdb", "қаломичушретнвпдб")


def sentences(count):
    choose = random.Random(1)
    return [choose.sample(WORDS, 5) for _ in range(count)]


def write_pairs(count):
    choose = random.Random(2)
    noises = [str, str, str, bare, lambda word: word[:-1], lambda word: f"{word[::-1]}zz"]
    posts = [
        [(choose.choice(noises)(word), word if i else word.capitalize()) for i, word in enumerate(words)]
        for words in sentences(count)
    ]
    Path("pairs.norm").write_text("\n".join("".join(f"{a}\t{b}\n" for a, b in post) for post in posts), "utf-8")


def train(config, *options):
    Path("mine.cfg").write_text(f"[train]\n{config}", "utf-8")
    return main(["train", "mine.cfg", *options])


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    monkeypatch.setattr(corpus, "INVENTED_POSTS", 250)
    monkeypatch.setattr(building, "EFFORT", building.EFFORT._replace(folds=3))
    monkeypatch.setattr(building, "THOROUGH", {})


def test_the_docs_page(capsys):
    for kind, name, body in BLOCKS:
        if name:
            Path(name).write_text(body, "utf-8")
        elif kind == "python":
            exec(body, {})
        elif kind == "console":
            for command, printed in re.findall(r"^\$ spacy-noisy (.*)\n((?:[^$\n].*\n)*)", body, re.MULTILINE):
                assert main(shlex.split(command)) == 0
                assert capsys.readouterr().out.endswith(printed)
    assert Path("support-model/config.cfg").exists()


def test_pairs_alone_with_a_plug_in(capsys):
    write_pairs(160)
    Path("sources.py").write_text(PLUG_IN)
    assert train(f'language = "qaa"\npairs = "pairs.norm"\n{SOURCES}', "--code", "sources.py") == 0
    scores = dict(re.findall(r"^(trained|lookup) +(\S+)", capsys.readouterr().out, re.MULTILINE))
    assert float(scores["trained"]) > max(90, float(scores["lookup"]) + 20)
    Path("pairs.norm").unlink()
    host = spacy.blank("xx")
    host.add_pipe("noisy", config={"variant": "mine"})
    for nlp in (spacy.load("mine"), spacy_noisy.load("mine"), host):
        doc = nlp(f"{PLAIN[0]} {bare(MARKED)} tnabazz {PLAIN[1][:-1]}")
        assert doc._.normalized == f"{PLAIN[0].capitalize()} {MARKED} abant {PLAIN[1]}"
        assert (doc._.lang, doc._.edits[2].source) == ("qaa", "backwards")
    assert spacy_noisy.load("mine", restore_capitals=False)(PLAIN[0])._.normalized == PLAIN[0]
    package(Path("mine"), Path(), code_paths=[Path("sources.py")], create_sdist=False)
    assert list(Path().glob("xx_mine-*/setup.py"))


def test_a_plug_in_on_top_of_a_base():
    Path("sources.py").write_text(PLUG_IN)
    words = "printer window server ticket refund laptop button screen".split()
    Path("pairs.norm").write_text("".join(f"the\tthe\n{word[::-1]}zz\t{word}\n\n" for word in words[:4]))
    assert train(f'base = "de"\npairs = "pairs.norm"\n{SOURCES}', "--code", "sources.py") == 0
    assert spacy.load("mine")("Das ist mein rekcurdzz")._.edits[0].source == "backwards"


def test_raw_text_on_top_of_a_base(en):
    Path("raw.txt").write_bytes((Path(__file__).parent.parent / "examples/support.txt").read_bytes())
    assert train('base = "en"\ntext = "raw.txt"') == 0
    lines = Path("raw.txt").read_text("utf-8").splitlines()
    before, after = (
        {edit.original for doc in nlp.pipe(lines) for edit in doc._.edits} for nlp in (en, spacy.load("mine"))
    )
    assert "pls" in after
    assert {"trackr", "synk", "kompass"} & before
    assert not {"trackr", "synk", "kompass"} & after


def test_every_row_of_a_table_holds_or_is_reported(capsys):
    rows = "gh\tGitHub\nCust\tCustomer\nc++\tcpp\nout of ofc\tout of office\nc#\tcsharp\t0.5\n"
    Path("rows.tsv").write_text(rows)
    assert train('base = "en"\ntables = "rows.tsv"', "--output", "first") == 0
    assert "rows for c#" in capsys.readouterr().err
    Path("rows.tsv").write_text("k8s\tKubernetes\n")
    assert train('base = "first"\ntables = "rows.tsv"') == 0
    host = spacy.blank("en")
    host.add_pipe("noisy", config={"variant": "mine"})
    for nlp in (spacy.load("mine"), host):
        doc = nlp("Out of ofc, ask the cust about c++ and k8s on gh")
        assert doc._.normalized == "Out of office, ask the customer about cpp and Kubernetes on GitHub"


def test_labels_on_top_of_a_base_cannot_write_a_blocked_word():
    slur = max(read_words(Store(), "de/slurs.txt"))
    Path("pairs.norm").write_text(f"der\tder\nqxz\t{slur}\nknd\tkunde\nzqx\ttabu\n\n" * 4, "utf-8")
    Path("never.txt").write_text("tabu")
    assert train('base = "de"\npairs = "pairs.norm"\nblocked = "never.txt"\ncapitals = false') == 0
    assert spacy.load("mine")("der qxz knd zqx")._.normalized == "der qxz kunde zqx"


def test_code_must_be_a_python_file(capsys):
    assert train('language = "qaa"\nwords = "mine.cfg"', "--code", "mine.cfg") == 1
    assert "must be a .py file" in capsys.readouterr().err


def test_raw_text_alone_in_another_script():
    Path("raw.txt").write_text("\n".join(map(" ".join, sentences(300))).translate(CYRILLIC), "utf-8")
    assert train('language = "kk"\ntext = "raw.txt"') == 0
    first, second = (word.translate(CYRILLIC) for word in PLAIN[:2])
    doc = spacy.load("mine")(f"{first} {second}тттт")
    assert (doc._.lang, doc._.normalized) == ("kk", f"{first} {second}")


def test_a_word_list_alone_gives_the_same_model_twice():
    Path("words.txt").write_bytes("\r\n".join(WORDS).encode("utf-8-sig"))
    for folder in ("a", "b"):
        assert train('language = "qaa"\nwords = "words.txt"', "--output", folder) == 0
    first, second = ([stage.to_bytes() for _, stage in spacy.load(folder).pipeline] for folder in "ab")
    assert first == second
    assert spacy.load("a")(f"{bare(MARKED)} with {PLAIN[0]}")._.normalized == f"{MARKED} with {PLAIN[0]}"


def test_a_lookup_table_alone():
    Path("norms.json").write_text(json.dumps({"gak": "tidak", "yg": "yang", "Bgt": "banget", "kmu": "kamu"}))
    assert train('language = "id"\nlookups = "norms.json"') == 0
    assert spacy.load("mine")("yg ini gak enak bgt")._.normalized == "yang ini tidak enak banget"
    assert spacy.load("mine")("kami tindak uang")._.normalized == "kami tindak uang"


def test_the_keys_of_a_saved_lookups_are_found_in_the_other_data():
    lookups = Lookups()
    lookups.add_table("lexeme_norm", {"gak": "tidak"})
    lookups.to_disk(Path())
    Path("raw.txt").write_text("gak mau")
    Path("mine.cfg").write_text('[train]\nlanguage = "id"\nlookups = "lookups.bin"\ntext = "raw.txt"')
    assert read_material(read_recipe(Path("mine.cfg"))).meanings == {"gak": {"tidak": 1.0}}


@pytest.mark.parametrize(
    ("config", "content", "message"),
    [
        ('pairs = "data"', b"a\ta\nb b\n", "data, line 2"),
        ('pairs = "data"', b"a\ta\n\nb\t\n", "data, line 3: an empty normalization"),
        ('tables = "data"', b'"a"\t"b"\n', "data, line 1: every line is in quotation marks"),
        ('tables = "data"', b"a\tb\n\tc\t0.5\n", "data, line 2"),
        ('tables = "data"', b'a\tb\r\nc\t"d, e"\r\n', "data, line 2: a cell is in quotation marks"),
        (r'tables = "mine\new.tsv"', b"", "Write / between folders"),
        ('words = "data"', b"one\ntwo,2\n", "data, line 2"),
        ('tables = "data"', b"a\tb\nc\td\tmost\n", "data, line 2"),
        ('text = "data"', b"fine\ncaf\xe9\n", "data, line 2: this is not UTF-8"),
        ('text = "data"', b"\n", "data is empty"),
        ('text = "data"', b"each word once\n", "too little data"),
        ('text = "other"', b"", "mine.cfg, line 3: there is no file"),
        ('txet = "data"', b"", "mine.cfg, line 3: there is no setting 'txet'"),
        ('lookups = "data"', b"nonsense", "neither a .json file nor a saved spaCy Lookups"),
        ('wordfreq = "de"', b"", "pip install wordfreq"),
        ("seed = 1", b"", "names no data"),
        ('pairs = "data"\n[train.sources]\nx = {"@misc": "no.Such.v1"}', b"a\tb\n", "--code"),
    ],
)
def test_bad_input_is_named(capsys, config, content, message):
    Path("data").write_bytes(content)
    assert train(f'language = "qaa"\n{config}') == 1
    assert message in capsys.readouterr().err
    assert not Path("mine").exists()
