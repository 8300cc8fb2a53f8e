"""Trains both passes of the ranker for one language, and precomputes the confusion sets of its frequent forms."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..lexicon import FREQUENCY, INFORMAL, Lexicon
from ..lookups.archive import Arrays, pack_strings, prefixed
from ..lookups.store import Store
from ..message import ConfusionSet, Message
from ..network import Network
from ..scanning.scanner import PLACEHOLDERS
from ..screens.dictionary import Doubts, Sieve
from ..selection.channel import Channel, learn_channel
from ..selection.first_pass import LONGEST_FORM, fingerprint, rank, with_traits, write_set
from ..selection.flagger import note_flags
from ..selection.ngrams import NGrams
from ..selection.proposer import Proposer
from ..selection.selector import Reader, is_settled
from ..selection.similarity import Options, similarity_rows
from ..sources import Evidence, PairCounts, Source
from .fitting import Groups, fit_committee, fit_network, join_groups
from .noise import Typist
from .posts import UNSURE, Post, count_pairs

FOLDS = 8
FREQUENT_FORMS = 70_000
RAREST_DOUBTED = 3.0
"""A known word below this Zipf frequency is cleared, unless a table or the labels list it."""
FAINT, NOISY, SURE_LETTER = 0.1, 0.6, 0.75
"""Bounds on the prior that a form is ill-formed; see `Doubts`."""
INVENTED_WEIGHT = 0.25
UNMATCHED = 0.5
"""Where no candidate is right, the least harm is to leave the form; such an example has this weight."""


def with_hint(groups: Groups, hint: float) -> Groups:
    return groups._replace(rows=np.column_stack([groups.rows, np.full(len(groups.rows), hint)]).astype(np.float32))


def batches(forms: Sequence[str]) -> Iterator[Sequence[str]]:
    return (forms[start : start + 2000] for start in range(0, len(forms), 2000))


def slot_groups(posts: Sequence[Post], messages: Sequence[Message], ngrams: NGrams, unmatched: float) -> Groups:
    """One group per labelled slot. Where no option is right, the form as typed gets the weight `unmatched`."""
    jobs, targets = [], []
    for post, message in zip(posts, messages, strict=True):
        wanted = []
        for slot, (suspect, found) in enumerate(message.slots):
            reading = post.reading(*suspect[:3])
            if reading != UNSURE and not is_settled(found):
                wanted.append(slot)
                weights = [post.weight * (option == reading) for option in found.options]
                targets += weights if any(weights) else [post.weight * unmatched, *weights[1:]]
        if wanted:
            jobs.append((message, wanted))
    return Groups(*Reader(ngrams).rows(jobs), np.array(targets))


class Trained(NamedTuple):
    doubts: Arrays
    generator: Arrays
    selector: Arrays


@dataclass
class Trainer:
    """`meanings` are the entries of the tables, and `phrases` the pairs of words that may be one."""

    store: Store
    lexicon: Lexicon
    ngrams: NGrams
    sources: Mapping[str, Source]
    blocked: frozenset[str]
    meanings: PairCounts
    mined: PairCounts
    phrases: frozenset[str]

    def learn(self, pairs: PairCounts, searching: bool) -> Arrays:
        evidence = Evidence(self.lexicon, pairs, self.mined)
        chosen = {name: source for name, source in self.sources.items() if source.searches == searching}
        return {
            k: v
            for name, source in chosen.items()
            for k, v in prefixed(f"source.{name}", source.learn(evidence)).items()
        }

    def proposer(self, learned: Arrays, sources: Mapping[str, Source] | None = None) -> Proposer:
        return Proposer(self.store, self.lexicon, sources or self.sources, learned, self.blocked)

    def form_groups(self, proposer: Proposer, channel: Channel, readings: PairCounts, scale: float = 1.0) -> Groups:
        """One group per form. Weights grow with the root of its count: the common forms are the easy ones."""
        groups = [options for options in proposer(list(readings)) if len(options.texts) > 1]
        targets = []
        for texts, *_ in groups:
            counts = readings[texts[0]]
            total = sum(counts.values())
            weights = [counts.get(text, 0.0) for text in texts]
            weights[0] += (total - sum(weights)) * UNMATCHED * (scale == 1.0)
            targets += [scale * weight * min(total, 100) ** 0.5 / total for weight in weights]
        rows = similarity_rows(groups, self.lexicon, channel)
        return Groups(rows, np.array([len(options.texts) for options in groups]), np.array(targets))

    def confusion_sets(
        self, proposer: Proposer, channel: Channel, network: Network, forms: Iterable[str]
    ) -> Iterator[ConfusionSet]:
        for batch in batches(sorted(form for form in set(forms) if len(form) <= LONGEST_FORM)):
            groups: list[Options] = proposer(batch)
            yield from map(proposer.confusion_set, groups, rank(groups, self.lexicon, channel, network))

    def context_groups(self, posts: Sequence[Post], proposer: Proposer, channel: Channel, network: Network) -> Groups:
        messages = [Message(post.text) for post in posts]
        forms = {form for message in messages for form in message.forms if not self.lexicon.is_known(form)}
        forms |= set(self.doubted(count_pairs(posts))).intersection(
            form for message in messages for form in message.forms
        )
        found_sets = list(self.confusion_sets(proposer, channel, network, (forms | self.phrases) - PLACEHOLDERS))
        screen = Sieve(self.lexicon, Doubts(self.doubts(found_sets)))
        for message in messages:
            message.langs = None
            note_flags(message, *screen.flag(message, ""))
        sets = {found.options[0]: with_traits(found, self.lexicon) for found in found_sets if len(found.options) > 1}
        for message in messages:
            message.fill_slots(lambda suspect: sets.get(suspect.form))
        return slot_groups(posts, messages, self.ngrams, unmatched=UNMATCHED)

    def doubts(self, sets: Iterable[ConfusionSet]) -> Arrays:
        odds = {found.options[0]: 1 - found.priors[0] for found in sets if len(found.options) > 1}
        plain = [form for form in odds if self.lexicon.is_known(form) or " " in form]
        # Digits and most lone letters mean themselves in careful writing, however often they are words in SMS.
        faint = {form for form in odds if form.isdigit() or (len(form) == 1 and odds[form] < SURE_LETTER)}
        faint |= {form for form in plain if odds[form] < FAINT}
        return {
            "forms": pack_strings(form for form in plain if form not in faint),
            "faint": pack_strings(sorted(form for form in faint if " " not in form)),
            "noisy": pack_strings(
                form for form in odds if odds[form] >= NOISY and " " not in form and form not in faint
            ),
        }

    def doubted(self, pairs: PairCounts) -> list[str]:
        """The known words to ask the generator about."""
        lexicon = self.lexicon
        common = np.flatnonzero(
            lexicon.traits[: lexicon.known_count, [FREQUENCY, INFORMAL]].max(axis=1) >= RAREST_DOUBTED
        )
        changed = (form for form, counts in pairs.items() if counts.keys() - {form})
        return [*(lexicon.forms[i] for i in common), *self.meanings, *changed]

    def train(self, posts: Sequence[Post], clean: Sequence[str], precompute: bool = True) -> Trained:
        """`clean` messages get invented noise. Neither they nor `posts` may be among the n-grams' texts."""
        pairs = count_pairs(posts, self.phrases)
        meanings = {
            form: {word: count / (sum(counts.values()) + 1) for word, count in counts.items() if word != form}
            for form, counts in pairs.items()
        } | dict(self.meanings)
        respellings = [(word, form) for form, shares in meanings.items() for word in shares if " " not in word + form]
        channel_arrays = learn_channel(respellings)
        channel = Channel(channel_arrays)
        typist = Typist(meanings, self.lexicon, channel)
        indexes = self.learn({}, searching=True)
        learned = {**indexes, **self.learn(pairs, searching=False)}
        proposer = self.proposer(learned)
        # A post's features come from the pairs of the other folds, or the ranker would trust the pairs blindly.
        folds = []
        for fold in range(FOLDS):
            others = count_pairs([post for i, post in enumerate(posts) if i % FOLDS != fold], self.phrases)
            folds.append((posts[fold::FOLDS], self.proposer({**indexes, **self.learn(others, searching=False)})))

        # Listed forms with their listing hidden, and typos, show how to choose for a form never seen before.
        unlisted = self.proposer(indexes, {name: s if s.searches else Source() for name, s in self.sources.items()})
        novel = {form: {word: 1.0} for word, form in respellings if meanings[form][word] > 0.6}
        novel |= {typo: {word: 1.0} for word in self.lexicon.targets[100:10_000] if (typo := typist.slip(word))}
        novel = {form: words for form, words in novel.items() if not self.lexicon.is_known(form)}
        by_form = [with_hint(self.form_groups(p, channel, count_pairs(held, self.phrases)), 0) for held, p in folds]
        by_form.append(with_hint(self.form_groups(unlisted, channel, novel, INVENTED_WEIGHT), 1))
        # Where the labels are silent, the tables' own shares are the best guess.
        stated = {
            form: {form: max(1 - sum(shares.values()), 0.0), **shares}
            for form, shares in self.meanings.items()
            if form not in pairs
        }
        by_form.append(with_hint(self.form_groups(proposer, channel, stated, INVENTED_WEIGHT), 0))
        first_arrays = fit_network(join_groups(by_form), hidden=(96, 48), epochs=8, hints=1)
        first = Network(first_arrays)

        invented = list(typist.retype(clean, INVENTED_WEIGHT))
        in_context = [with_hint(self.context_groups(held, p, channel, first), 0) for held, p in folds]
        in_context.append(with_hint(self.context_groups(invented, proposer, channel, first), 1))
        renamed = list(typist.rename(clean, INVENTED_WEIGHT))
        in_context.append(with_hint(self.context_groups(renamed, proposer, channel, first), 0))
        second_arrays = fit_committee(join_groups(in_context), hidden=(64, 32), epochs=12, hints=1)

        asked = [*self.doubted(pairs), *self.phrases]
        unknown = self.lexicon.traits[self.lexicon.known_count : -1, [FREQUENCY, INFORMAL]].max(axis=1)
        frequent = np.argsort(-unknown, kind="stable")[: FREQUENT_FORMS * precompute] + self.lexicon.known_count
        sets = list(self.confusion_sets(proposer, channel, first, [*asked, *(self.lexicon.forms[i] for i in frequent)]))
        sets = [found for found in sets if len(found.options) > 1 or not self.lexicon.is_known(found.options[0])]
        generator = {
            **learned,
            **prefixed("channel", channel_arrays),
            **prefixed("network", first_arrays),
            "sources": pack_strings(self.sources),
            "fingerprint": np.array(fingerprint(self.sources, self.store, self.blocked)),
            "forms": pack_strings(found.options[0] for found in sets),
            "sets": pack_strings(map(write_set, sets)),
        }
        return Trained(self.doubts(sets), generator, second_arrays)
