"""Invents labelled posts for a language that has few or none."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ...letters import bare
from ...lexicon import Lexicon
from ...message import Message
from ...selection.channel import Channel, learn_channel
from ...sources import PairCounts
from ..noise import Typist, respelled
from ..posts import Post
from ..ranker import INVENTED_WEIGHT

UNMARKED, STRETCHED = 0.3, 0.015
"""The share of writers who leave out diacritics, and of words that are stretched."""


def word_salad(lexicon: Lexicon, count: int, choose: random.Random) -> list[str]:
    """Where there is no text, words drawn by their frequency stand in for it."""
    odds = list(accumulate(10 ** lexicon.frequency(word) for word in lexicon.targets))
    return [" ".join(choose.choices(lexicon.targets, cum_weights=odds, k=choose.randint(3, 14))) for _ in range(count)]


def invent_posts(texts: Sequence[str], lexicon: Lexicon, meanings: PairCounts, choose: random.Random) -> Iterator[Post]:
    """The texts with typos, listed slang, stretched words and dropped diacritics."""
    typist = Typist(meanings, lexicon, Channel(learn_channel([])), choose.getrandbits(32))
    for text in texts:
        for post in typist.retype([text], INVENTED_WEIGHT):
            message, labels, unmarked = Message(post.text), dict(post.labels), choose.random() < UNMARKED
            parts = list(message.texts)
            for i, form in enumerate(message.forms):
                if message.kinds[i] == "word" and (i, i) not in labels:
                    part = bare(parts[i]) if unmarked else parts[i]
                    if choose.random() < STRETCHED:
                        at = choose.choice([len(part) - 1, choose.randrange(len(part))])
                        part = part[:at] + part[at].lower() * choose.randint(1, 3) + part[at:]
                    if part != parts[i]:
                        parts[i], labels[i, i] = part, form
            for invented in respelled(message, parts, labels, INVENTED_WEIGHT):
                yield invented._replace(invented=True, standard=text)
