"""Finds, in unlabelled text, the words that fit the contexts of a similar form, and the words written apart."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from ..lexicon import Lexicon
from ..selection.ngrams import EDGE, UNKNOWN, NGrams
from ..selection.proposer import Proposer

MOST_CONTEXTS = 24
SMOOTHING = 100


def mine_variants(texts: Sequence[Sequence[str]], proposer: Proposer, ngrams: NGrams) -> dict[str, dict[str, float]]:
    """For each unknown form seen at least twice: how well its candidates fit there, from about -1 to 1."""
    lexicon, known = proposer.lexicon, ngrams.ids.get
    unknown = set(lexicon.forms[lexicon.known_count :])
    contexts: dict[str, list[list[int]]] = defaultdict(list)
    for text in texts:
        if not unknown.isdisjoint(text):
            ids = [EDGE, EDGE, *(known(word, UNKNOWN) for word in text), EDGE, EDGE]
            for at, form in enumerate(text):
                if form in unknown and len(contexts[form]) < MOST_CONTEXTS:
                    contexts[form].append([*ids[at : at + 2], 0, 0, *ids[at + 3 : at + 5]])
    mined = {}
    for (form, *words), *_ in proposer(sorted(form for form, seen in contexts.items() if len(seen) > 1)):
        if words:
            windows = np.tile(contexts[form], (len(words), 1, 1))
            windows[:, :, 2:4] = [[[known(word.split(" ")[end], UNKNOWN) for end in (0, -1)]] for word in words]
            surprise = ngrams.evidence(windows.reshape(-1, 6))[:, :9].clip(-2.5, 2.5).sum(axis=1)
            fits = surprise.reshape(len(words), -1).sum(axis=1) / (len(contexts[form]) + 2) / 4
            if fitting := {word: round(fit, 2) for word, fit in zip(words, fits.tolist(), strict=True) if fit > 0.1}:
                mined[form] = fitting
    return mined


def mine_phrases(texts: Sequence[Sequence[str]], lexicon: Lexicon) -> frozenset[str]:
    """Pairs of words that are far more often written as one."""
    words = Counter(word for text in texts for word in text)
    halves = {
        (word[:cut], word[cut:].removeprefix("'")): word
        for word in lexicon.targets
        if words[word] >= 20
        for cut in range(1, len(word))
        if word[cut] == "'" or (min(cut, len(word) - cut) > 1 and "'" not in word)
    }
    apart = Counter(pair for text in texts for pair in pairwise(text) if pair in halves)
    return frozenset(" ".join(pair) for pair, count in apart.items() if 2 <= count <= words[halves[pair]] / 4)


def settle_doubts(texts: Sequence[list[str]], doubts: Mapping[str, tuple[str, float]]) -> None:
    """Replace each doubtful form by its other reading ("its" by "it's") where its neighbours are that reading's.

    `doubts` gives each form's reading and the share of uses that have it. What the form's neighbours are when it
    means itself is not known, so that is estimated by expectation-maximization.
    """
    places: dict[str, list[tuple[list[str], int]]] = defaultdict(list)
    wanted = {*doubts, *(reading for reading, _ in doubts.values())}
    overall: Counter[str] = Counter()
    for text in texts:
        overall.update([*text, ""])
        for at, word in enumerate(text):
            if word in wanted:
                places[word].append((text, at))
    total = overall.total()

    def neighbours(word: str, step: int) -> list[str]:
        return [text[at + step] if 0 <= at + step < len(text) else "" for text, at in places[word]]

    for form, (reading, share) in doubts.items():
        sides = []
        for step in (-1, 1) if places[form] else ():
            near, usual = neighbours(form, step), Counter(neighbours(reading, step))
            chance = np.array([overall[word] / total for word in near])
            as_reading = (np.array([usual[word] for word in near]) + SMOOTHING * chance) / (usual.total() + SMOOTHING)
            sides.append((np.unique(near, return_inverse=True)[1], chance, as_reading))
        literal = np.full(len(places[form]), 1 - share)
        for _ in range(12):
            odds = np.full(len(literal), share / (1 - share))
            for types, chance, as_reading in sides:
                others = np.bincount(types, literal)[types] - literal
                odds *= as_reading * (literal.sum() + SMOOTHING) / (others + SMOOTHING * chance)
            literal = 1 / (1 + odds)
        for (text, at), belief in zip(places[form], literal, strict=True):
            text[at] = form if belief > 0.5 else reading
