"""Builds the MSA n-grams, and trains the selector to choose among a false friend's equivalents."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ...caching import StringCache
from ...components.records import message_of
from ...false_friends.transfer import Transfer
from ...loading import load
from ...lookups.archive import Arrays
from ...message import Message
from ...morphology.letters import fold
from ...scanning.scanner import PLACEHOLDERS
from ...selection.ngrams import NGrams
from ...selection.selector import CONTEXT_WORDS
from ...tagging.letters import has_arabic
from ..counting import count_ngrams
from ..examples import slot_groups
from ..fitting import fit_committee
from ..posts import UNSURE, Post
from .corpora import NO_EQUIVALENT, SOME_EQUIVALENT, STANDARD_SENSE, Corpora

VOCABULARY, LEAST = 12_000, 5
CARELESS = 0.3
"""The share of sentences that are counted without hamza and the dots of ة, as posts are typed."""
ROUNDS = 5
TRANSPLANTED = 0.6
"""How often one side of a word gets an MSA context. The other sides keep their dialect, which says little."""

Context = tuple[Sequence[str], Sequence[str]]


def _words(transfer: Transfer, form: str) -> list[str]:
    return [word for option in transfer.equivalents(form) if option != form for word in option.split()]


def standard_ngrams(messages: Sequence[Message], dialect: Sequence[Message], transfer: Transfer) -> Arrays:
    """The `dialect` sentences, without their false friends, show how MSA words sit among the dialect's own."""
    chance = random.Random(0)
    # The equivalents keep their spelling, since that is how they are looked up.
    listed = {word for text in transfer.texts for word in _words(transfer, text)}
    masked = StringCache(lambda form: "" if form not in listed and transfer.matches(form) else form, size=1_000_000)
    texts = [message.forms for message in messages] + [[masked[form] for form in m.forms] for m in dialect]
    texts = [
        [form if form in listed else fold(form) for form in text] if chance.random() < CARELESS else text
        for text in texts
    ]
    common = {word for word, _ in Counter(word for text in texts for word in text).most_common(VOCABULARY)}
    allowed = {word for word in common if has_arabic(word)} | listed | transfer.texts | PLACEHOLDERS
    return count_ngrams(texts, allowed.__contains__, LEAST)


def _contexts(messages: Sequence[Message], phrases: set[str]) -> dict[str, list[Context]]:
    found: dict[str, list[Context]] = defaultdict(list)
    sizes = sorted({phrase.count(" ") + 1 for phrase in phrases})
    for message in messages:
        texts = message.texts
        for at in range(len(texts)):
            for end in (at + size for size in sizes if at + size <= len(texts)):
                if (phrase := " ".join(texts[at:end])) in phrases:
                    found[phrase].append((texts[max(at - CONTEXT_WORDS, 0) : at], texts[end : end + CONTEXT_WORDS]))
    return found


def _post(before: Sequence[str], word: str, after: Sequence[str], reading: str) -> Post:
    text = " ".join([*before, word, *after])
    labels = {(at, at): UNSURE for at in range(len(Message(text).texts))}
    at = len(Message(" ".join(before)).texts)
    return Post(text, labels | {(at, at): reading})


def selector_posts(corpora: Corpora, sentences: Sequence[Message], transfer: Transfer) -> Iterator[Post]:
    """Each word of the posts draws an equivalent by the table's shares, and gets neighbours that it has in MSA."""
    chance = random.Random(0)
    places = [(corpora.dialect_posts[post], at, reading) for post, at, reading in corpora.labels]
    options = {message.forms[at]: transfer.equivalents(message.forms[at]) for message, at, _ in places}
    contexts = _contexts(sentences, {option for found in options.values() for option in found})
    unrelated = list(contexts.values())
    for message, at, reading in places:
        texts, form = message.texts, message.forms[at]
        if reading != SOME_EQUIVALENT:
            meant = form if reading in (STANDARD_SENSE, NO_EQUIVALENT) else reading
            yield _post(texts[:at], texts[at], texts[at + 1 :], meant)
        for _ in range(ROUNDS if reading != STANDARD_SENSE and options[form] else 0):
            (meant,) = chance.choices(list(options[form]), list(options[form].values()))
            # Where no listed word fits, the neighbours are those of some unrelated word.
            known = chance.choice(unrelated) if meant == form else contexts.get(meant)
            before, after = list(texts[:at]), list(texts[at + 1 :])
            left, right = chance.choice(known) if known else ((), ())
            if known and chance.random() < TRANSPLANTED:
                before = [*before[:-CONTEXT_WORDS], *left] if len(left) == CONTEXT_WORDS else list(left)
            if known and chance.random() < TRANSPLANTED:
                after = [*right, *after[CONTEXT_WORDS:]] if len(right) == CONTEXT_WORDS else list(right)
            yield _post(before, texts[at], after, meant)


def fit_selector(corpora: Corpora, sentences: Sequence[Message], transfer: Transfer, ngrams: NGrams) -> Arrays:
    """The new identifier must be in place, since the selector sees only what it lets through."""
    posts = list(selector_posts(corpora, sentences, transfer))
    # The labels are drawn by the table's own shares, so those must be the priors.
    unscaled = {"components.noisy_candidates.languages.ar.sources.false_friends.trust": None}
    nlp = load("arz-msa", exclude=["noisy_selector", "noisy_normalizer"], config=unscaled)
    messages = [message_of(doc) for doc in nlp.pipe(post.text for post in posts)]
    return fit_committee(slot_groups(posts, messages, ngrams, unmatched=0.0), hidden=(32, 16), epochs=8, hints=0)
