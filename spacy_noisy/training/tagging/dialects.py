"""Trains the model that tells a message's variety."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ...lookups.archive import Array, Arrays, pack_strings
from ...tagging.dialects import dialect_features
from .. import arabic_corpora as corpora
from .examples import Sentence
from .optimizing import Growing, embedding_table, optimize, summed
from .statistics import words_of

VARIETIES = ["afb", "apc", "arb", "ary", "arz"]
LONGEST = 24
LOOSE_WEIGHT = 0.25
"""Of a text whose label is that of its corpus or a crowd's, against one whose words are labelled too."""

Text = tuple[list[str], str, float]


def loosely_labelled(data: Path) -> Iterator[Text]:
    choose = random.Random(0)
    tweets = corpora.tweets(data)
    standard = [text for text, variety in tweets if variety == "arb"]
    texts = {
        "arb": choose.sample(standard, 3000) + choose.sample(corpora.wikipedia(data), 4000),
        "ary": corpora.moroccan_news(data, "summary") + choose.sample(corpora.translations(data, "ary"), 1000),
        "arz": choose.sample(corpora.translations(data, "arz"), 500),
    }
    pairs = [(text, variety) for variety in texts for text in texts[variety]]
    for text, variety in pairs + [tweet for tweet in tweets if tweet[1] != "arb"]:
        words = [word for word in words_of(text) if word.isalpha()]
        yield words, variety, LOOSE_WEIGHT
        # A few words of MSA are MSA, which cannot be said of a dialect's: so short texts without a clue go to MSA.
        if variety == "arb" and len(words) > 8:
            start = choose.randrange(len(words) - 6)
            yield words[start : start + choose.randint(3, 6)], variety, LOOSE_WEIGHT


def fit_dialects(sentences: Sequence[Sentence], more: Iterable[Text]) -> Arrays:
    """The arrays of `Dialects`."""
    own = [
        ([w.form for w in s.words if w.form.isalpha()], s.dialect, 1.0 if s.model_labelled else 2.0) for s in sentences
    ]
    texts = [text for text in [*own, *more] if len(text[0]) > 2]
    ids, width = Growing(), len(dialect_features(""))
    rows = np.zeros((len(texts), LONGEST * width), dtype=np.int64)
    for row, (forms, _, _) in zip(rows, texts, strict=True):
        found = [ids[feature] for form in forms[:LONGEST] for feature in dialect_features(form)]
        row[: len(found)] = found
    features, renumbered = ids.prune([rows], 3)
    inputs, scale = torch.from_numpy(renumbered[rows]), torch.from_numpy((rows > 0).sum(axis=1) ** -0.5).float()
    totals: dict[str, float] = defaultdict(float)
    for _, variety, weight in texts:
        totals[variety] += weight
    weights = torch.tensor(
        [weight * len(texts) / totals[variety] * (1 + (variety == "arb")) for _, variety, weight in texts]
    )
    targets = torch.tensor([VARIETIES.index(variety) for _, variety, _ in texts])
    table, bias = embedding_table(features, len(VARIETIES), 0.0), torch.zeros(len(VARIETIES), requires_grad=True)

    def loss(batch: Array) -> Any:
        scores = summed(table, inputs[batch], 0.5) * 2 * scale[batch, None] + bias
        return (torch.nn.functional.cross_entropy(scores, targets[batch], reduction="none") * weights[batch]).mean()

    optimize([table, bias], loss, len(texts), epochs=10, rate=0.03, decay=0.05)
    return {
        "names": pack_strings(VARIETIES),
        "features": pack_strings(features),
        "weights": table.detach().numpy().astype(np.float16),
        "bias": bias.detach().numpy(),
    }
