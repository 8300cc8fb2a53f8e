"""Trains the model of capitals on cased posts, and gives lowercased posts the capitals that real ones have."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from ...letters import bare
from ...lexicon import Lexicon
from ...lookups.archive import Arrays, pack_strings, prefixed
from ...message import Message
from ...rewriting.casing import ENDING, Cues, Word, shape_rows
from ...rewriting.typography import capitalize, lower, match_case
from ...scanning.scanner import fold
from ..fitting import Groups, fit_committee, join_groups
from ..posts import UNSURE, Post
from .starter import HIDDEN, Start

RAREST_COMMON = 3.7
"""Most names are rarer than this Zipf frequency."""


def count_cues(posts: Iterable[Post]) -> Cues:
    tables: list[dict[str, list[bool]]] = [defaultdict(list), defaultdict(list)]
    for message in (Message(post.standard) for post in posts):
        for i, form in enumerate(message.forms):
            if message.kinds[i] == "word" and not message.opens_sentence(i):
                for table, key in zip(tables, (form[-ENDING:], message.forms[i - 1]), strict=True):
                    table[key].append(not message.texts[i].islower())
    # From -1 to 1, and 0 without evidence.
    return Cues(
        *({k: (2 * sum(v) - len(v)) / (len(v) + 3) for k, v in table.items() if len(v) > 1} for table in tables)
    )


def _labelled_words(post: Post, message: Message, dotted_i: bool) -> Iterator[tuple[Word, str]]:
    """Each word as it would stand if it were respelled rightly, and as it should be written."""
    spans = {first: (last, wanted) for (first, last), wanted in post.cased.items()}
    free = 0
    for i, text in enumerate(message.texts):
        last, wanted = spans.get(i, (i, text))
        if i >= free and message.kinds[i] == "word":
            free, dotted = last + 1, dotted_i and "I" not in wanted
            if wanted == UNSURE or (fold(wanted) == fold(text) and last == i):
                yield Word(i, text, lower(text), dotted), wanted
            else:
                standing = match_case(message, i, text, lower(wanted), dotted)
                for word, right in zip(standing.split(" "), wanted.split(" "), strict=True):
                    yield Word(i, word, lower(right), dotted), right


def _groups(posts: Sequence[Post], lexicon: Lexicon, cues: Cues, dotted_i: bool) -> Iterator[Groups]:
    for post in posts:
        message = Message(post.text)
        if labelled := list(_labelled_words(post, message, dotted_i)):
            chosen, rows = shape_rows(message, [word for word, _ in labelled], lexicon, cues)
            targets = [float(option == labelled[n][1]) for n, options in chosen.items() for option in options]
            yield Groups(rows, np.array(list(map(len, chosen.values())), dtype=int), np.array(targets))


def train_casing(
    posts: Sequence[Post],
    folds: int,
    lexicon_without: Callable[[Sequence[Post]], Lexicon],
    dotted_i: bool,
    seed: int,
    start: Start,
) -> Arrays:
    groups: list[Groups] = []
    for fold_number in range(min(folds, len(posts))):
        held = posts[fold_number::folds]
        cues = count_cues(post for i, post in enumerate(posts) if i % folds != fold_number and not post.invented)
        groups += _groups([post for post in held if not post.invented], lexicon_without(held), cues, dotted_i)
    joined = join_groups(groups)
    network = fit_committee(
        joined, hidden=HIDDEN["casing"], epochs=15, hints=0, seed=seed, start=start("casing", joined)
    )
    arrays = dict(prefixed("network", network))
    for name, table in count_cues(post for post in posts if not post.invented)._asdict().items():
        arrays |= {name: pack_strings(table), f"{name}.shares": np.array(list(table.values()), dtype=np.float16)}
    return arrays


def with_capitals(post: Post, frequency: Callable[[str], float], choose: random.Random) -> Post:
    """A ranker that never met a capital would not know that one inside a sentence marks a name."""
    message, style = Message(post.text), choose.random()
    text = list(post.text)
    for i, form in enumerate(message.forms):
        reading = post.reading(i, i, form)
        start, end = message.span(i, i)
        is_rare = bare(reading) == bare(form) and frequency(reading) < RAREST_COMMON and len(form) > 1
        if message.kinds[i] == "word" and style < 0.7:
            if style < 0.03 or choose.random() < (0.3 if is_rare and len(form) < 5 else 0.005):
                text[start:end] = [letter.upper() if len(letter.upper()) == 1 else letter for letter in text[start:end]]
            elif message.opens_sentence(i) or choose.random() < (0.3 if is_rare else 0.01 * (reading == form)):
                text[start] = capitalize(text[start])[0]
    cased = "".join(text)
    return post._replace(text=cased) if Message(cased).forms == message.forms else post
