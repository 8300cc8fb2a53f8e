"""The same result in any batch, thread or state of the caches; laziness; bounded memory and work."""

import itertools
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import spacy_noisy
from spacy_noisy import caching
from spacy_noisy.selection import generator, selector

WORDS = [
    "u",
    "r",
    "no",
    "2",
    "its",
    "Ppl",
    "dont",
    "bin",
    "tlkin",
    "the",
    "a",
    "cat",
    "wrld",
    "hapyness",
    "gonna",
    "my",
    "self",
    "hola",
    "amigo",
    "que",
    "tal",
    "😀",
    ".",
    "Zbyszko",
]
CHANCE = random.Random(0)
TEXTS = [" ".join(CHANCE.choices(WORDS, k=CHANCE.randrange(12))) for _ in range(150)]


def test_any_batch_order_and_cache_state_gives_the_same(en, snapshot):
    assert "" in TEXTS[1:-1]
    alone = [snapshot(en(text)) for text in TEXTS]
    for size in (2, 7, 1000):
        assert list(map(snapshot, spacy_noisy.load().pipe(TEXTS[::-1], batch_size=size))) == alone[::-1]


def test_pipelines_with_different_settings_share_threads(en, sms):
    pipelines = [en, sms, spacy_noisy.load(keep=["u"])] * 2
    wanted = [[nlp(text)._.normalized for text in TEXTS] for nlp in pipelines]
    with ThreadPoolExecutor(6) as pool:
        got = list(pool.map(lambda nlp: [doc._.normalized for doc in nlp.pipe(TEXTS, batch_size=4)], pipelines))
    assert got == wanted
    assert wanted[0] != wanted[2]


def test_an_endless_stream_is_read_lazily(en):
    numbers = itertools.count()
    docs = en.pipe(f"see u at {number}:00" for number in numbers)
    assert next(docs)._.normalized == "see you at 0:00"
    assert next(numbers) <= 2 * en.batch_size


def test_nothing_grows_on_a_stream_of_new_words(monkeypatch):
    monkeypatch.setattr(generator, "CACHED_FORMS", 200)
    monkeypatch.setattr(selector, "CACHED_SETS", 200)
    nlp, chance, sizes = spacy_noisy.load(), random.Random(0), []
    for _ in range(6):
        texts = [f"see u at the {''.join(chance.choices('aeioustnrl', k=6))} today" for _ in range(300)]
        with nlp.memory_zone():
            assert all(doc._.normalized.startswith("see you") for doc in nlp.pipe(texts))
        sizes.append(len(nlp.vocab.strings))
    assert len(set(sizes)) == 1
    assert len(nlp.get_pipe("noisy_candidates").algorithm.route("en").cache) <= 200 + nlp.batch_size
    assert len(nlp.get_pipe("noisy_selector").algorithm.route("en").reader.cache) <= 200


def test_the_string_cache_is_bounded():
    cache = caching.StringCache(str.upper, size=10)
    assert [cache[f"a{number}"] for number in range(25)][-1] == "A24"
    assert cache["b" * 1000] == "B" * 1000
    assert len(cache) == 5


# At this length, work that grew with its square would take hours.
@pytest.mark.parametrize("unit", ["a", "a.", "@", "#a", "`", "a_", "😀", "\u0301", " ", "1,", "a'", "www.", "/a", "u "])
def test_long_runs_come_through_whole(en, unit):
    text = f"https://example.com {unit * (60_000 // len(unit))}"
    doc = en(text)
    assert doc.text == text
    assert doc._.normalized.startswith("https://example.com ")


def test_installing_costs_other_spacy_users_nothing():
    check = """
import spacy, sys
doc = spacy.blank("en")("hi")
print("spacy_noisy" in sys.modules, doc.has_extension("lang"))
"""
    assert subprocess.check_output([sys.executable, "-c", check], text=True).split() == ["False", "False"]


def test_english_needs_no_network_and_no_other_languages_models():
    check = """
import sys
events = []
sys.addaudithook(lambda name, args: events.append(str(args)) if name in ("open", "socket.connect") else None)
import spacy
print(spacy.load("spacy_noisy")("thx")._.normalized, [e for e in events if "indic/" in e or "<socket" in e])
"""
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "thanks []"
