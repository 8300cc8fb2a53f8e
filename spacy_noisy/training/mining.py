"""Finds, in unlabelled text, the words that fit the contexts of a similar form, and the words written apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..lexicon import Lexicon
from ..selection.generator import Proposer
from ..selection.ngrams import EDGE, UNKNOWN, NGrams

MOST_CONTEXTS = 24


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
            surprise = ngrams.evidence(windows.reshape(-1, 6))[:, :5].clip(-2.5, 2.5).sum(axis=1)
            fits = surprise.reshape(len(words), -1).sum(axis=1) / (len(contexts[form]) + 2) / 3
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
        if word[cut] == "'" or (min(cut, len(word) - cut) > 1 and word[cut - 1] != "'")
    }
    apart = Counter(pair for text in texts for pair in pairwise(text) if pair in halves)
    return frozenset(" ".join(pair) for pair, count in apart.items() if 2 <= count <= words[halves[pair]] / 4)
