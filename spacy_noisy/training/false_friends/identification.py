"""Trains the identifier, on labels that come from comparing dialect text with MSA text, and on model-labelled posts."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...caching import StringCache
from ...false_friends.identifier import Homograph, Identifier, homograph, message_features, plain, word_features
from ...false_friends.transfer import Transfer
from ...lookups.archive import Arrays, pack_strings
from ...lookups.store import Store
from ...message import Message
from ...tagging.tagger import Tagged, Tagger
from ..holding_out import HELD_OUT
from .comparison import Comparison, Rates, dialect_share
from .corpora import STANDARD_SENSE, Corpora, read_contrasts

PER_FORM, MOST_PER_FORM = 10, 80
"""Examples from each corpus. The forms that posts use most get the most."""
STANDARD_WEIGHT, DIALECT_WEIGHT = 0.15, 0.05
"""Of an automatic label in each variety's text, against a model-labelled one."""
TRANSPLANT_WEIGHT = 0.015
HOSTS = 4
"""Each written contrast is set in so many posts."""
HINT = "encyclopedia"
"""Starts the features that soak up what is peculiar to articles, which the model leaves out."""
HINTED = ("lemma", "form", "shape", "odds", "marke", "dialect", "collocation")
"""With a hint for each of these, articles mostly teach the features of the neighbours."""
PENALTY, STEPS = 0.7, 150


class Example(NamedTuple):
    features: list[str]
    target: float
    weight: float
    held_out: bool = False
    """Whether it is a model-labelled one of every fifth post, which `score_held_out` measures on."""


def _sample(
    messages: Sequence[Message], homographs: StringCache[Homograph | None], uses: Rates
) -> Iterator[tuple[Message, int, Homograph]]:
    seen: Counter[str] = Counter()
    for message in messages:
        for at, form in enumerate(message.forms):
            if (word := homographs[form]) and seen[form] < min(PER_FORM + 4 * uses.counts[plain(form)], MOST_PER_FORM):
                seen[form] += 1
                yield message, at, word


def gather_examples(corpora: Corpora, transfer: Transfer, comparison: Comparison) -> Iterator[Example]:
    tagger, homographs = Tagger(Store()), StringCache(partial(homograph, transfer), size=1_000_000)
    markers, chance = comparison.markers, random.Random(0)

    def describe(message: Message, at: int, word: Homograph) -> tuple[list[str], list[str], Tagged]:
        if not (tagged := tagger(message)):
            raise ValueError(f"The tagger finds no Arabic in {message.text!r}")
        own = word_features(message, tagged, at, word, comparison.collocations)
        return own, message_features(message, tagged, at, word, markers), tagged

    hosts = []
    for post, at, reading in corpora.labels:
        message = corpora.dialect_posts[post]
        if word := homographs[message.forms[at]]:
            own, around, tagged = describe(message, at, word)
            hosts.append((message, tagged, at))
            yield Example(own + around, reading != STANDARD_SENSE, 1.0, (post + 1) % HELD_OUT == 0)
    for message, at, is_dialect in read_contrasts(Path(__file__).with_name("contrasts.txt")):
        if word := homographs[message.forms[at]]:
            # They are short and mostly in the standard sense, which must not be learned of short posts.
            own, _, _ = describe(message, at, word)
            for host in chance.sample(hosts, HOSTS):
                yield Example(own + message_features(*host, word, markers), is_dialect, 1 / HOSTS)
    # Many posts that are filed as MSA have some dialect in them.
    posts = [message for message in corpora.standard_posts if markers.isdisjoint(map(plain, message.forms))]
    for messages in (corpora.standard, posts):
        for message, at, word in _sample(messages, homographs, comparison.posts):
            own, around, _ = describe(message, at, word)
            yield Example(own + around, 0.0, STANDARD_WEIGHT)
            # The same neighbours inside a dialect post, or the model would learn only that MSA text is MSA.
            yield Example(own + message_features(*chance.choice(hosts), word, markers), 0.0, TRANSPLANT_WEIGHT)
    for message, at, word in _sample(corpora.dialect, homographs, comparison.posts):
        own, around, _ = describe(message, at, word)
        hints = [HINT, *(f"{HINT} {feature}" for feature in own + around if feature.startswith(HINTED))]
        share = dialect_share(message.forms, at, comparison.dialect, comparison.standard)
        yield Example(own + around + hints, share, DIALECT_WEIGHT)


def fit_identifier(examples: Iterable[Example], markers: Iterable[str], collocations: Iterable[str]) -> Arrays:
    """The arrays of an `Identifier`: logistic regression, by Adagrad on the whole set."""
    rows, targets, weights, _ = zip(*examples, strict=True)
    counts = Counter(feature for row in rows for feature in row)
    # A feature of one example would keep a scrap of its text, and say little.
    index = {feature: n for n, feature in enumerate(sorted(f for f, count in counts.items() if count >= 2))}
    owners, ids = np.array([(n, index[f]) for n, row in enumerate(rows) for f in row if f in index]).T
    wanted, importance = np.array(targets, dtype=np.float64), np.array(weights)
    learned, squares = np.zeros(len(index)), np.full(len(index), 1e-8)
    for _ in range(STEPS):
        errors = importance * (1 / (1 + np.exp(-np.bincount(owners, learned[ids]))) - wanted)
        gradient = np.bincount(ids, errors[owners]) + PENALTY * learned
        squares += gradient**2
        learned -= 0.5 * gradient / np.sqrt(squares)
    kept = [feature for feature, n in index.items() if abs(learned[n]) >= 0.02 and not feature.startswith(HINT)]
    return {
        "features": pack_strings(kept),
        "weights": learned[[index[feature] for feature in kept]].astype(np.float16),
        "markers": pack_strings(sorted(markers)),
        "collocations": pack_strings(sorted(collocations)),
    }


def score_held_out(examples: Sequence[Example], threshold: float) -> dict[str, float]:
    """How a model that has not seen them identifies the words of the held-out posts, in percent."""
    model = Identifier(fit_identifier([example for example in examples if not example.held_out], (), ()))
    tested = [example for example in examples if example.held_out]
    flagged = np.array([model.probability(example.features) >= threshold for example in tested])
    meant = np.array([example.target for example in tested], dtype=bool)
    shares = {"precision": meant[flagged], "recall": flagged[meant], "standard_flagged": flagged[~meant]}
    return {"words": len(tested)} | {name: round(100 * float(hits.mean()), 1) for name, hits in shares.items()}
