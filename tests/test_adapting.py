"""Adapting: jargon stays, misspellings do not, and nothing private is saved. The docs page runs here too."""

import random
import re
import shlex
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly

import spacy_noisy
from spacy_noisy.cli import main
from spacy_noisy.lexicon import Lexicon
from spacy_noisy.lookups.archive import read_archive
from spacy_noisy.lookups.store import Store
from spacy_noisy.screens.dictionary import Doubts
from spacy_noisy.selection.ngrams import EDGE, NGrams
from spacy_noisy.training.adaptation import adapt
from spacy_noisy.training.adaptation.contexts import add_contexts, standard_words
from spacy_noisy.training.adaptation.jargon import find_jargon
from spacy_noisy.training.adaptation.planting import invent_plants
from spacy_noisy.training.adaptation.usage import Doubt, Text, Usage, text_of
from spacy_noisy.training.counting import count_ngrams

ROOT = Path(__file__).parent.parent
SUPPORT = (ROOT / "examples/support.txt").read_text("utf-8").splitlines()
JARGON = {"trackr", "synk", "kompass"}
TYPED = "pls send a charger for the trackr becuase i didnt recieve one"
WANTED = "please send a charger for the trackr because i didn't receive one"


def renamed(name, frame="{}"):
    """The messages about one product, as if they were about another."""
    return [frame.format(line.replace("trackr", name)) for line in SUPPORT if "trackr" in line]


@pytest.fixture
def learned_from(en):
    """The words that adapting would learn, with their counts, without the seconds that writing the models takes."""
    store = Store()
    models = [store.model(f"en/{kind.__name__.lower()}.npz", kind) for kind in (Lexicon, Doubts, NGrams)]

    def find(lines, least=5):
        usage = Usage()
        for doc in en.pipe(lines):
            usage.add(text_of(doc.text, doc))
        return {term.form: term.messages for term in find_jargon(usage.texts_in({"en"}), *models, least)}

    return find


def contents(folder):
    """All that a saved pipeline holds, unpacked."""
    parts = [path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "files.msgpack"]
    for path in folder.glob("*/files.msgpack"):
        for name, data in srsly.read_msgpack(path)["files"].items():
            parts += [array.tobytes() for array in read_archive(data).values()] if name.endswith(".npz") else [data]
    return b"\n".join(parts)


def test_the_commands_of_the_docs_print_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(ROOT / "examples")
    page = (ROOT / "docs/adapting.md").read_text("utf-8")
    steps = re.findall(r"^\$ spacy-noisy (.*)\n((?:[^$`\n].*\n)*)", page, re.MULTILINE)
    assert len(steps) == 3
    for command, shown in steps:
        assert main(shlex.split(command)) == 0
        assert shown.split() == capsys.readouterr().out.split()[: len(shown.split())]

    host = spacy.blank("en")
    host.add_pipe("noisy", config={"variant": "support-en"})
    assert spacy.load("support-en")(TYPED)._.normalized == host(TYPED)._.normalized == WANTED


@pytest.mark.parametrize("variant", ["en-sms", "hi-en"])
def test_other_variants_adapt_and_leave_the_shipped_models_alone(variant):
    nlp = spacy_noisy.load(variant)
    assert {word.word for word in adapt(nlp, SUPPORT)} >= {"trackr"}
    assert nlp(TYPED)._.normalized == WANTED
    assert "tracker" in spacy_noisy.load(variant)(TYPED)._.normalized


def test_a_host_pipeline_adapts_twice_and_keeps_both_vocabularies(en):
    nlp = spacy.blank("en")
    nlp.add_pipe("noisy")
    nlp.add_pipe("sentencizer")
    assert {word.word for word in adapt(nlp, SUPPORT, ignore=["Synk"])} == JARGON - {"synk"}
    assert [word.word for word in adapt(nlp, renamed("blendr"))] == ["blendr"]
    assert nlp.pipe_names == ["noisy", "sentencizer"]
    copy = spacy.blank("en")
    copy.add_pipe("noisy").from_bytes(nlp.get_pipe("noisy").to_bytes())
    doc = copy("thx, i lost my trackr and my blendr")
    assert not doc[5]._.candidates and not doc[8]._.candidates and en(doc.text)[5]._.candidates


def test_a_word_needs_enough_messages(learned_from):
    assert learned_from(SUPPORT, least=12).keys() == {"trackr"}


def test_a_repeated_message_is_one_witness(learned_from):
    assert not learned_from([f"order {number}: i lost my trackr on the bus" for number in range(100, 200)])


def test_uses_with_a_capital_count(learned_from):
    lines = renamed("Blendr")[:-3] + renamed("blendr")[-3:]
    assert learned_from(lines)["blendr"] == len(lines)


def test_a_compound_stays_if_its_writers_seldom_split_it(learned_from):
    assert "smartbutton" in learned_from(renamed("smartbutton"))


def test_no_handle_or_secret_is_saved(tmp_path, capsys):
    private = [
        *renamed("blendr", "{} @blendr"),
        *(f"quietfalcon: {line}" for line in SUPPORT),
        *(f"{line}, my password is zxqvbnw, call 5550142398" for line in SUPPORT),
    ]
    (source := tmp_path / "a.txt").write_text("\n".join(SUPPORT + private))
    assert main(["adapt", str(source), "-o", str(tmp_path / "out")]) == 0
    assert re.search(r"blendr\t.*user name", capsys.readouterr().out)
    saved = contents(tmp_path / "out")
    assert b"kompass" in saved
    assert not re.search(rb"blendr|quietfalcon|zxqvbnw|5550142398|lost my", saved)


@pytest.mark.parametrize(("frame", "is_chat"), [("{}", False), ("sam: {}", True)])
def test_a_word_that_often_opens_a_message_is_a_handle_only_in_chat(en, frame, is_chat):
    usage = Usage()
    for doc in en.pipe([*renamed("blendr", frame), *(f"blendr {line}" for line in SUPPORT[-9:])]):
        usage.add(text_of(doc.text, doc))
    assert usage.is_handle("blendr") == is_chat


def test_contexts_gain_the_pairs_of_several_messages_and_lose_none():
    def pair_counts(arrays, words):
        ngrams = NGrams(arrays)
        windows = [[EDGE, ngrams.ids[a], ngrams.ids[b], ngrams.ids[b], EDGE, EDGE] for a, b in pairwise(words.split())]
        return (np.exp(ngrams.evidence(np.array(windows))[:, 9]) - 0.7).round().tolist()

    old = count_ngrams([line.split() for line in SUPPORT * 2], lambda word: word != "synk")
    texts = [["the", "synk", "box", end] for end in "abc"] + [["blue", "dog"] * 5]
    new = add_contexts(old, texts, ["synk"])
    assert pair_counts(new, "the synk box") == [3, 3] and pair_counts(new, "blue dog") == [0]
    assert pair_counts(new, "my dog chewed the") == pair_counts(old, "my dog chewed the") == [2, 2, 2]


def test_a_small_model_is_not_swamped():
    old = count_ngrams([line.split() for line in SUPPORT], lambda word: True)
    new = add_contexts(old, [["the", "box", "broke"]] * 5000, [])
    assert 1.1 < NGrams(new).total / NGrams(old).total < 1.25


def test_a_slip_is_no_jargon_just_because_nothing_shows_where_its_correction_stands(en):
    store, usage = Store(), Usage()
    for doc in en.pipe(line for line in SUPPORT if "because" not in line):
        usage.add(text_of(doc.text, doc))
    small = NGrams(count_ngrams([line.split() for line in SUPPORT], lambda word: word != "because"))
    models = store.model("en/lexicon.npz", Lexicon), store.model("en/doubts.npz", Doubts), small
    terms = {term.form for term in find_jargon(usage.texts_in({"en"}), *models, 5)}
    assert "trackr" in terms and "becuase" not in terms


def test_an_unsure_word_teaches_no_context():
    doubts = [("gonna", "going to", 0.99), ("its", "it's", 0.7), ("synk", "sink", 0.99)]
    slots = tuple(Doubt(i, "en", (form, word), (1 - p, p)) for i, (form, word, p) in enumerate(doubts))
    assert standard_words(Text(("gonna", "its", "synk"), ("en",), slots, ()), {"synk"}) == ["going", "to", "", "synk"]


def test_planting_replaces_every_use_of_a_name_and_some_of_a_word():
    lines, choose = ["my zorblat printer stopped working yesterday"] * 300, random.Random(0)
    plants = invent_plants(lines, Store().model("en/lexicon.npz", Lexicon), choose)
    words = " ".join(plants.plant(lines, choose)).split()
    assert words.count(plants.names["zorblat"]) == 300 and plants.slips
    assert all(0 < words.count(slip) < words.count(word) for word, (slip, _) in plants.slips.items())


def test_bad_records_are_skipped_and_the_same_messages_give_the_same_model(tmp_path, capsys):
    srsly.write_jsonl(source := tmp_path / "a.jsonl", [{"body": None}, *({"body": line} for line in SUPPORT)])
    assert main(["adapt", str(source), "--field", "body", "-o", str(tmp_path / "out")]) == 3
    assert "a.jsonl, line 1" in capsys.readouterr().err
    adapt(nlp := spacy_noisy.load(), SUPPORT)
    for stage in ("noisy_oov", "noisy_selector"):
        assert (tmp_path / "out" / stage / "files.msgpack").read_bytes() == nlp.get_pipe(stage).to_bytes()


@pytest.mark.parametrize(
    ("text", "options", "error"),
    [
        ("hello there", ["--variant", "hi"], "cannot be adapted"),
        ("hello there", ["--least", "1"], "at least 2"),
        ("hello there", ["-o", "."], "would be lost"),
        ("\n", [], "no message"),
    ],
)
def test_what_cannot_be_adapted_is_refused(tmp_path, monkeypatch, capsys, text, options, error):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(text)
    assert main(["adapt", "a.txt", "-o", "out", *options]) == 1
    assert error in capsys.readouterr().err and [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_one_string_is_not_taken_for_messages(en):
    with pytest.raises(TypeError, match="not one string"):
        adapt(en, "i lost my trackr")
