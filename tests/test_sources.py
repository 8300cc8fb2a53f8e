"""Each candidate source, on a lexicon of a few words."""

import numpy as np
import pytest
from spacy.util import registry

from spacy_noisy.lexicon import TRAITS, Lexicon
from spacy_noisy.lookups.archive import pack_strings
from spacy_noisy.lookups.store import Store
from spacy_noisy.sources import Evidence, Resources

WORDS = [
    "you",
    "thank",
    "good",
    "god",
    "great",
    "phone",
    "because",
    "talking",
    "tomorrow",
    "player",
    "don't",
    "everyone",
]
LEXICON = Lexicon(
    {
        "forms": pack_strings(WORDS),
        "sounds": pack_strings([""] * len(WORDS)),
        "counts": np.array([len(WORDS)] * 2),
        "traits": np.full((len(WORDS), len(TRAITS)), 110, dtype=np.uint8),
    }
)
SHORTENING = {"vowels": "aeiou", "endings": {"n": ["ng"], "a": ["er"]}}


def propose(name, settings, form, files=None):
    source = registry.misc.get(f"spacy_noisy.{name}.v1")(**settings)
    learned = source.learn(Evidence(LEXICON, {"u": {"you": 8, "u": 1}}, {"gud": {"good": 0.5}}))
    (found,) = source.open(Resources(Store(files), LEXICON, learned))([form])
    return found


@pytest.mark.parametrize(
    ("name", "settings", "form", "words"),
    [
        ("Metaphone", {}, "fone", {"phone"}),
        ("Levenshtein", {}, "becuase", {"because"}),
        ("Levenshtein", {}, "vecause", {"because"}),
        ("Levenshtein", {}, "tomoro", {"tomorrow"}),
        ("Levenshtein", {"distance": 1}, "tomoro", set()),
        ("Stretching", {}, "goood", {"good", "god"}),
        ("Stretching", {}, "donttt", {"don't"}),
        ("Digits", {"readings": {"8": ["ate"]}}, "gr8", {"great"}),
        ("Digits", {"readings": {"8": ["ate"]}}, "888", set()),
        ("Shortening", SHORTENING, "tmrw", {"tomorrow"}),
        ("Shortening", SHORTENING, "tlkin", {"talking"}),
        ("Shortening", SHORTENING, "playa", {"player"}),
        ("Splits", {}, "thankyou", {"thank you"}),
        ("Merges", {}, "every one", {"everyone"}),
        ("Merges", {}, "don t", {"don't"}),
        ("Mined", {}, "gud", {"good"}),
    ],
)
def test_a_source_proposes(name, settings, form, words):
    assert set(propose(name, settings, form)) == words


def test_listed_sources_give_shares():
    assert propose("Pairs", {}, "u") == {"you": 0.8, "u": 0.1}
    table = {"t.tsv": b"# comment\nur\tyour\t0.5\nur\tyou're\t0.25\n"}
    assert propose("Table", {"file": "t.tsv"}, "ur", table) == {"ur": 0.25, "your": 0.5, "you're": 0.25}


@pytest.mark.parametrize(("row", "message"), [(b"u,you", "line 1"), (b"u\tyou\thalf", "'half'"), (b"\xe9\te", "UTF-8")])
def test_a_bad_table_is_named(row, message):
    with pytest.raises(ValueError, match=f"t.tsv.*{message}"):
        propose("Table", {"file": "t.tsv"}, "u", {"t.tsv": row})
