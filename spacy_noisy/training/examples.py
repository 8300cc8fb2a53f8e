"""Turns labelled posts into the groups of options that the ranker's two passes learn from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..lexicon import Lexicon
from ..lookups.archive import Arrays, pack_strings
from ..message import ConfusionSet, Message
from ..network import Network
from ..scanning.scanner import PLACEHOLDERS
from ..screens.dictionary import Doubts, Sieve
from ..screens.joins import as_suspect
from ..selection.channel import Channel
from ..selection.first_pass import LONGEST_FORM, rank, with_traits
from ..selection.flagger import note_flags
from ..selection.ngrams import NGrams
from ..selection.proposer import Proposer
from ..selection.selector import Reader, is_settled
from ..selection.similarity import similarity_rows
from ..sources import PairCounts
from .fitting import Groups
from .posts import UNSURE, Post

FAINT, NOISY, SURE_LETTER = 0.1, 0.6, 0.75
"""Bounds on the prior that a form is ill-formed; see `Doubts`."""
UNMATCHED = 0.5
"""Where no candidate is right, the least harm is to leave the form; such an example has this weight."""
NO_GROUPS = Groups(np.empty((0, 0)), np.empty(0, dtype=int), np.empty(0))


def slot_groups(
    posts: Sequence[Post], messages: Sequence[Message], ngrams: NGrams, unmatched: float, habits: bool = False
) -> Groups:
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
    return Groups(*Reader(ngrams, habits).rows(jobs), np.array(targets)) if jobs else NO_GROUPS


def doubts_of(sets: Iterable[ConfusionSet], lexicon: Lexicon) -> Arrays:
    odds = {found.options[0]: 1 - found.priors[0] for found in sets if len(found.options) > 1}
    plain = [form for form in odds if lexicon.is_known(form) or " " in form]
    # Digits and most lone letters mean themselves in careful writing, however often they are words in SMS.
    faint = {form for form in odds if form.isdigit() or (len(form) == 1 and odds[form] < SURE_LETTER)}
    faint |= {form for form in plain if odds[form] < FAINT}
    return {
        "forms": pack_strings(form for form in plain if form not in faint),
        "faint": pack_strings(sorted(form for form in faint if " " not in form)),
        "noisy": pack_strings(form for form in odds if odds[form] >= NOISY and " " not in form and form not in faint),
    }


class Knowledge(NamedTuple):
    """All that the ranker's features are drawn from. That of a post must owe nothing to the post's own labels."""

    proposer: Proposer
    channel: Channel
    ngrams: NGrams

    @property
    def lexicon(self) -> Lexicon:
        return self.proposer.lexicon

    def form_groups(self, readings: PairCounts, scale: float = 1.0) -> Groups:
        """One group per form. Weights grow with the root of its count: the common forms are the easy ones."""
        forms = [form for form in readings if len(form) <= LONGEST_FORM]
        groups = [options for options in self.proposer(forms) if len(options.texts) > 1]
        if not groups:
            return NO_GROUPS
        targets = []
        for texts, *_ in groups:
            counts = readings[texts[0]]
            total = sum(counts.values())
            weights = [counts.get(text, 0.0) for text in texts]
            weights[0] += (total - sum(weights)) * UNMATCHED * (scale == 1.0)
            targets += [scale * weight * min(total, 100) ** 0.5 / total for weight in weights]
        rows = similarity_rows(groups, self.lexicon, self.channel)
        return Groups(rows, np.array([len(options.texts) for options in groups]), np.array(targets))

    def confusion_sets(self, network: Network, forms: Iterable[str]) -> Iterator[ConfusionSet]:
        ordered = sorted(form for form in set(forms) - PLACEHOLDERS if len(form) <= LONGEST_FORM)
        for start in range(0, len(ordered), 2000):
            groups = self.proposer(ordered[start : start + 2000])
            yield from map(
                self.proposer.confusion_set, groups, rank(groups, self.lexicon, self.channel, network), strict=True
            )

    def context_groups(
        self, posts: Sequence[Post], network: Network, doubted: Iterable[str], phrases: Iterable[str]
    ) -> Groups:
        """`doubted` are the known words to ask about."""
        messages = [Message(post.text) for post in posts]
        typed = {form for message in messages for form in message.forms}
        forms = {form for form in typed if not self.lexicon.is_known(form)} | typed.intersection(doubted)
        found_sets = list(self.confusion_sets(network, [*forms, *phrases]))
        screen = Sieve(
            self.lexicon, Doubts(doubts_of(found_sets, self.lexicon)), spare_names=not self.lexicon.by_letters
        )
        joins = [[as_suspect(own, *span, "") for span in post.joins] for post, own in zip(posts, messages, strict=True)]
        found_sets += self.confusion_sets(network, (suspect.form for own in joins for suspect in own))
        sets = {found.options[0]: with_traits(found, self.lexicon) for found in found_sets if len(found.options) > 1}
        for message, joined in zip(messages, joins, strict=True):
            message.langs = None
            suspects, unknown = screen.flag(message, "")
            note_flags(message, suspects + joined, unknown)
            message.fill_slots(lambda suspect: sets.get(suspect.form))
        return slot_groups(posts, messages, self.ngrams, UNMATCHED, habits=self.lexicon.by_letters)
