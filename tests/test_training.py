"""The training code, on data small enough to write out."""

import numpy as np

from spacy_noisy.network import Network
from spacy_noisy.selection.channel import Channel, learn_channel
from spacy_noisy.selection.ngrams import EDGE, NGrams
from spacy_noisy.training.counting import count_ngrams
from spacy_noisy.training.fitting import Groups, fit_network
from spacy_noisy.training.mining import settle_doubts
from spacy_noisy.training.posts import count_pairs, post_from_tokens


def test_labels_follow_splits_and_merges():
    post = post_from_tokens([("Gonna", "going to"), ("see", "see"), ("every", "everyone"), ("one", ""), ("!", "!")])
    assert post.labels == {(0, 0): "going to", (2, 3): "everyone"}
    pairs = count_pairs([post], frozenset(["every one"]))
    assert pairs == {"gonna": {"going to": 1}, "see": {"see": 1}, "every one": {"everyone": 1}}


def test_the_network_learns_the_same_from_the_same_seed():
    rows = np.random.default_rng(0).normal(size=(3000, 2))
    right = (rows[:, 0].reshape(-1, 3).argmax(axis=1)[:, None] == np.arange(3)).ravel()
    groups = Groups(rows, np.full(1000, 3), right.astype(float))
    first, second = (fit_network(groups, hidden=(8, 8), epochs=30, dropout=0.0) for _ in range(2))
    assert all(np.array_equal(first[name], second[name]) for name in first)
    assert (Network(first).probabilities(rows, groups.sizes)[right] > 0.5).mean() > 0.85


def test_ngrams_favour_what_they_saw_and_drop_what_they_saw_once():
    texts = [["i", "know", "why"], ["there", "is", "no", "room"]] * 20 + [["i", "secret", "why"]]
    ngrams = NGrams(count_ngrams(texts, lambda word: True))
    ids = ngrams.ids
    windows = np.array([[EDGE, ids["i"], ids[word], ids[word], ids["why"], EDGE] for word in ("know", "no")])
    know, no = ngrams.evidence(windows)[:, :2]
    assert (know > 0).all() and (no < 0).all()
    assert "secret" not in ids


def test_the_channel_finds_seen_edits_cheaper():
    channel = Channel(learn_channel([("going", "goin"), ("walking", "walkin"), ("what", "wat")]))
    assert channel.edit_costs("saying", "sayin") < channel.edit_costs("saying", "sayxng")


def test_a_doubtful_form_is_settled_by_its_neighbours():
    texts = [
        list(text) for text in [("it's", "a", "day")] * 90 + [("its", "a", "day")] * 9 + [("on", "its", "way")] * 9
    ]
    settle_doubts(texts, {"its": ("it's", 0.5)})
    assert {tuple(text) for text in texts} == {("it's", "a", "day"), ("on", "its", "way")}
