"""The parts of the transliteration build that need no torch, on toy data."""

import numpy as np
import pytest

from spacy_noisy.training.transliteration.alignment import UNALIGNED, Aligner
from spacy_noisy.training.transliteration.chat import everyday_pairs, habits
from spacy_noisy.training.transliteration.corpora import Pair
from spacy_noisy.training.transliteration.examples import Examples
from spacy_noisy.training.transliteration.readings import chat_variants
from spacy_noisy.transliteration import languages
from spacy_noisy.transliteration.common import CommonWords, pack_common_words
from spacy_noisy.transliteration.letters import neighbours
from spacy_noisy.transliteration.lexicon import Lexicon, pack_lexicon
from spacy_noisy.transliteration.ranking import Scored

FREQUENCIES = {"cat": 1e-3, "cats": 1e-5, "kat": 1e-6, "tack": 1e-4}


@pytest.fixture
def lexicon() -> Lexicon:
    return Lexicon(pack_lexicon(FREQUENCIES, "ackst", {"a": 1, "c": 2, "k": 2, "s": 3, "t": 4}))


def test_neighbours_stay_inside_their_word() -> None:
    assert neighbours(np.array([1, 2, 3]), np.array([2, 1]), (-1, 1)).tolist() == [[0, 2], [1, 0], [0, 0]]


def test_alignment_learns_silent_and_double_letters() -> None:
    rng = np.random.default_rng(0)
    spelling = {"a": "1", "b": "2", "h": "", "x": "34"}
    sources = ["".join(rng.choice(list(spelling), rng.integers(1, 6))) for _ in range(300)]
    targets = ["".join(spelling[letter] for letter in word) for word in sources]
    chosen, chunks = Aligner([*sources, "a"], [*targets, "12121"], 3, rng).align()
    assert [chunks[chunk] for chunk in chosen[:-1]] == [spelling[letter] for letter in "".join(sources)]
    assert chosen[-1] == UNALIGNED


def test_brahmic_scripts_share_their_chunks() -> None:
    pairs = {"hi": [Pair("km", "कम", 1)] * 5, "bn": [Pair("km", "কম", 1)] * 5}
    rng = np.random.default_rng(0)
    examples = Examples(pairs, 3, 10, rng)
    assert examples.chunks == ["क", "म"]
    assert "कम".translate(examples.languages["bn"].own_letters) == "কম"
    assert examples.batch("bn", 6, rng).answers.tolist() == [0, 1, 0, 1]


def test_lexicon_keeps_frequencies(lexicon: Lexicon) -> None:
    found = lexicon.commonness_of(lexicon.spell([*FREQUENCIES, "ca", "stack", ""]))
    assert found.tolist() == [11.5, 7.0, 4.5, 9.25, 0, 0, 0]


def test_homophones_come_commonest_first(lexicon: Lexicon) -> None:
    rows, nodes = lexicon.homophones(lexicon.spell(["kkatt", "sat", "tak"]))
    assert rows.tolist() == [0, 0, 2]
    assert [lexicon.word_at(node) for node in nodes] == ["cat", "kat", "tack"]


def test_letter_model_prefers_familiar_endings(lexicon: Lexicon) -> None:
    likely, unlikely = lexicon.letter_model.log_probabilities(lexicon.spell(["kats", "stka"]))
    assert 0 > likely > unlikely + 1


def test_common_words_keep_the_gaps_between_rivals() -> None:
    table = CommonWords(pack_common_words({"kam": [Scored("काम", -2.0, 11.5), Scored("कम", -0.5, 11.0)]}))
    assert table["kam"] == [("काम", -1.5, 11.5), ("कम", 0, 11.0)]
    assert "ka" not in table


def test_chat_variants() -> None:
    variants = dict(chat_variants("bhalo", habits(languages()["bn"]), abbreviate=True))
    assert variants["bhalo"] == 1 > variants["valo"] > variants["bhlo"] == variants["bhl"]


def test_everyday_spellings_are_weighted_by_their_order() -> None:
    weights = {pair.source: pair.weight for pair in everyday_pairs(languages()["hi"]) if pair.target == "नहीं"}
    assert weights["nahi"] > weights["nhi"] > 0
