"""Trains both passes of the ranker for one language, and precomputes the confusion sets of its frequent forms."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..letters import bare
from ..lexicon import FREQUENCY, INFORMAL, Lexicon
from ..lookups.archive import Arrays, pack_strings, prefixed
from ..lookups.store import Store
from ..message import ConfusionSet
from ..network import Network
from ..selection.channel import Channel, learn_channel
from ..selection.first_pass import fingerprint, write_set
from ..selection.ngrams import NGrams
from ..selection.proposer import Proposer
from ..sources import Evidence, PairCounts, Source
from .examples import Knowledge, doubts_of, slot_groups
from .fitting import Groups, fit_committee, fit_network, join_groups
from .noise import Typist
from .posts import Post, count_pairs
from .variant.starter import HIDDEN, Start

__all__ = ["Effort", "Trained", "Trainer", "slot_groups", "with_hint"]

INVENTED_WEIGHT = 0.25
MOST_EPOCHS = 28


class Effort(NamedTuple):
    """The defaults suit a language with much data, as English is."""

    folds: int = 8
    typos: int = 10_000
    """Of how many words a typo is invented."""
    frequent_forms: int = 70_000
    """How many unknown forms have their sets precomputed."""
    rarest_doubted: float = 3.0
    """A known word below this Zipf frequency is cleared, unless a table or the labels list it."""
    first_epochs: int = 8
    second_epochs: int = 12
    first_examples: int = 0
    second_examples: int = 0
    """A pass goes on for more epochs until it has met this many examples."""


class Trained(NamedTuple):
    doubts: Arrays
    generator: Arrays
    selector: Arrays


def _epochs(groups: Groups, least: int, examples: int) -> int:
    return max(least, min(examples // len(groups.sizes), MOST_EPOCHS))


def with_hint(groups: Groups, hint: float) -> Groups:
    return groups._replace(rows=np.column_stack([groups.rows, np.full(len(groups.rows), hint)]).astype(np.float32))


def _by_origin(folds: Iterable[tuple[list[Post], Knowledge]], hinted: bool) -> list[tuple[list[Post], Knowledge, bool]]:
    """Each fold's real posts and its invented ones, with the hint that tells them apart."""
    return [
        (own, known, invented and hinted)
        for held, known in folds
        for invented in (False, True)
        if (own := [post for post in held if post.invented == invented])
    ]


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
    effort: Effort = Effort()  # noqa: RUF009
    without: Callable[[Sequence[Post]], tuple[Lexicon, NGrams]] | None = None
    """Where the lexicon and the n-grams are counted from the posts: what they would be without the given ones."""
    seed: int = 0
    report: Callable[[str], object] = len
    twins: Callable[[Sequence[Post], Lexicon], list[Post]] | None = None
    """More posts for the second pass, made from those of a fold."""
    start: Start | None = None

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

    def pairs(self, posts: Iterable[Post]) -> PairCounts:
        return count_pairs([post for post in posts if not post.invented], self.phrases)

    def shares(self, pairs: PairCounts) -> PairCounts:
        """What share of a form's uses stands for each other word, by the tables or else the labels."""
        return {
            form: {word: count / (sum(counts.values()) + 1) for word, count in counts.items() if word != form}
            for form, counts in pairs.items()
        } | dict(self.meanings)

    def channel(self, pairs: PairCounts) -> Arrays:
        shares = self.shares(pairs)
        return learn_channel([(word, form) for form in shares for word in shares[form] if " " not in word + form])

    def doubted(self, pairs: PairCounts) -> list[str]:
        """The known words to ask the generator about."""
        lexicon = self.lexicon
        frequencies = lexicon.traits[: lexicon.known_count, [FREQUENCY, INFORMAL]].max(axis=1)
        common = np.flatnonzero(frequencies >= self.effort.rarest_doubted)
        changed = (form for form, counts in pairs.items() if counts.keys() - {form} and " " not in form)
        return [*(lexicon.forms[i] for i in common), *self.meanings, *changed]

    def folds(self, posts: Sequence[Post], whole: Knowledge, indexes: Arrays) -> list[tuple[list[Post], Knowledge]]:
        """A post's features come from the other folds, or the ranker would trust the pairs blindly."""
        folds = []
        for fold in range(min(self.effort.folds, len(posts))):
            held = list(posts[fold :: self.effort.folds])
            pairs = self.pairs(post for i, post in enumerate(posts) if i % self.effort.folds != fold)
            if self.without:
                lexicon, ngrams = self.without(held)
                other = replace(self, lexicon=lexicon)
                known = Knowledge(other.proposer(other.learn(pairs, False)), Channel(self.channel(pairs)), ngrams)
            else:
                known = whole._replace(proposer=self.proposer({**indexes, **self.learn(pairs, searching=False)}))
            folds.append((held, known))
        return folds

    def invented_forms(self, whole: Knowledge, indexes: Arrays, typist: Typist, pairs: PairCounts) -> list[Groups]:
        # Listed forms with their listing hidden, and typos, show how to choose for a form never seen before.
        unlisted = self.proposer(indexes, {name: s if s.searches else Source() for name, s in self.sources.items()})
        novel = {
            form: {word: 1.0}
            for form, shares in typist.meanings.items()
            for word, share in shares.items()
            if share > 0.6 and " " not in word + form and not self.without
        }
        novel |= {
            typo: {word: 1.0} for word in self.lexicon.targets[100 : self.effort.typos] if (typo := typist.slip(word))
        }
        novel = {form: words for form, words in novel.items() if not self.lexicon.is_known(form)}
        # Where the labels are silent, the tables' own shares are the best guess.
        stated = {
            form: {form: max(1 - sum(shares.values()), 0.0), **shares}
            for form, shares in self.meanings.items()
            if form not in pairs
        }
        return [
            with_hint(whole._replace(proposer=unlisted).form_groups(novel, INVENTED_WEIGHT), 1),
            with_hint(whole.form_groups(stated, INVENTED_WEIGHT), 0),
        ]

    def train(self, posts: Sequence[Post], clean: Sequence[str] = (), only: Iterable[str] | None = None) -> Trained:
        """`clean` messages get invented noise. They may not be among the n-grams' texts, nor may `posts` unless the
        trainer can do `without` them. To be quick, a model can be made good for `only` some forms."""
        effort, letters, pairs = self.effort, self.lexicon.by_letters, self.pairs(posts)
        channel = self.channel(pairs)
        indexes = self.learn({}, searching=True)
        learned = self.learn(pairs, searching=False)
        whole = Knowledge(self.proposer({**indexes, **learned}), Channel(channel), self.ngrams)
        typist = Typist(self.shares(pairs), self.lexicon, whole.channel, self.seed)
        self.report("finding candidates")
        folds = self.folds(posts, whole, indexes)
        parts = _by_origin(folds, bool(pairs))
        by_form = [with_hint(known.form_groups(count_pairs(own, self.phrases)), hint) for own, known, hint in parts]
        by_form += self.invented_forms(whole, indexes, typist, pairs)
        self.report("learning to rank them")
        groups = join_groups(by_form)
        epochs = _epochs(groups, effort.first_epochs, effort.first_examples)
        start = self.start("first", groups) if self.start else None
        first_arrays = fit_network(groups, hidden=HIDDEN["first"], epochs=epochs, hints=1, seed=self.seed, start=start)
        first = Network(first_arrays)

        self.report("learning to choose in context")
        if self.twins:
            parts = _by_origin([(held + self.twins(held, known.lexicon), known) for held, known in folds], bool(pairs))
        if clean:
            parts.append((list(typist.retype(clean, INVENTED_WEIGHT)), whole, True))
            parts.append((list(typist.rename(clean, INVENTED_WEIGHT)), whole, False))
        in_context = []
        for own, known, hint in parts:
            doubted = replace(self, lexicon=known.lexicon).doubted(count_pairs(own))
            in_context.append(with_hint(known.context_groups(own, first, doubted, self.phrases), hint))
        second = self.second_pass(in_context)

        self.report("ranking the frequent forms")
        unknown = self.lexicon.traits[self.lexicon.known_count : -1, [FREQUENCY, INFORMAL]].max(axis=1)
        frequent = np.argsort(-unknown, kind="stable")[: effort.frequent_forms] + self.lexicon.known_count
        asked = {*self.doubted(pairs), *(self.lexicon.forms[i] for i in frequent)}
        if letters:
            asked.update(map(bare, self.lexicon.targets[: 4 * effort.frequent_forms]))
        sets = list(whole.confusion_sets(first, (asked if only is None else asked.intersection(only)) | self.phrases))
        stored = learned if letters else {**indexes, **learned}
        generator = self.generator(
            {**stored, **prefixed("channel", channel), **prefixed("network", first_arrays)}, sets
        )
        return Trained(doubts_of(sets, self.lexicon), generator, second)

    def second_pass(self, parts: Sequence[Groups]) -> Arrays:
        # Where tables settle every form, nothing is left for context to teach.
        if self.start and not any(len(part.sizes) for part in parts) and (start := self.start("second", parts[0])):
            return start
        groups = join_groups(parts)
        epochs = _epochs(groups, self.effort.second_epochs, self.effort.second_examples)
        start = self.start("second", groups) if self.start else None
        return fit_committee(groups, hidden=HIDDEN["second"], epochs=epochs, hints=1, seed=self.seed, start=start)

    def generator(self, arrays: Arrays, sets: Sequence[ConfusionSet]) -> Arrays:
        """The archive of a `FirstPass`."""
        sets = [found for found in sets if len(found.options) > 1 or not self.lexicon.is_known(found.options[0])]
        return {
            **arrays,
            "sources": pack_strings(self.sources),
            "fingerprint": np.array(fingerprint(self.sources, self.store, self.blocked)),
            "forms": pack_strings(found.options[0] for found in sets),
            "sets": pack_strings(map(write_set, sets)),
        }
