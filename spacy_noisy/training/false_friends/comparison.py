"""What a comparison of dialect text with MSA text says of words and their neighbours."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ...caching import StringCache
from ...false_friends.identifier import FUNCTION_WORD, plain
from ...false_friends.transfer import Transfer
from ...message import Message
from .corpora import Corpora

MARGIN = 2.0
"""A word or pair counts as the dialect's only as far as it is more than so many times as frequent there."""
TOPIC_MARGIN = 20.0
"""The margin for a pair with a content word, which may only be a favourite topic of the dialect's text: كلية طب."""
LEAST_COLLOCATION = 3

_plain = StringCache(plain)


class Rates:
    """How often a corpus has each word, and each pair of words."""

    def __init__(self, messages: Sequence[Message]) -> None:
        self.counts: Counter[str | tuple[str, str]] = Counter()
        for message in messages:
            self.counts.update(forms := list(map(_plain.__getitem__, message.forms)))
            self.counts.update(pairwise(forms))
        self.size = sum(len(message.forms) for message in messages)

    def __call__(self, key: str | tuple[str, str]) -> float:
        return self.counts[key] / self.size


def dialect_share(forms: Sequence[str], at: int, dialect: Rates, standard: Rates) -> float:
    """The uses that MSA text does not account for: of the word, or of its most standard pair with a neighbour."""
    window = [_plain[form] for form in forms[max(at - 1, 0) : at + 2]]
    keys: list[str | tuple[str, str]] = [_plain[forms[at]]]
    keys += [pair for pair in pairwise(window) if standard.counts[pair] >= 2]
    return max(0.0, 1 - MARGIN * max(standard(key) / dialect(key) for key in keys))


class Comparison:
    """The rates in each variety's articles, and the `markers` and `collocations` of an `Identifier`."""

    def __init__(self, corpora: Corpora, transfer: Transfer) -> None:
        dialect, standard = self.dialect, self.standard = Rates(corpora.dialect), Rates(corpora.standard)
        posts = self.posts = Rates(corpora.dialect_posts)
        standard_posts = Rates(corpora.standard_posts)
        # Comparing posts with posts rules out the topics of social media, and articles rule out most names.
        self.markers = frozenset(
            word
            for word, count in posts.counts.items()
            if isinstance(word, str) and word.isalpha() and count >= 2 and posts(word) > 3 * standard_posts(word)
            if dialect(word) > 6 * standard(word) and posts(word) > 20 * standard(word)
        )
        is_listed = StringCache(lambda form: bool(transfer.matches(form)))
        self.collocations = frozenset(
            " ".join(pair)
            for pair, count in standard.counts.items()
            if count >= LEAST_COLLOCATION and isinstance(pair, tuple)
            for word, neighbour in (pair, pair[::-1])
            if is_listed[word]
            if (TOPIC_MARGIN if len(neighbour) > FUNCTION_WORD else MARGIN) * standard(pair) > dialect(pair)
        )
