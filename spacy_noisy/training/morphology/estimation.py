"""How frequent each stem and affix is in each variety, by expectation maximization over unlabelled words."""

from array import array
from collections.abc import Mapping

import numpy as np

from ...lookups.archive import Array
from ...morphology.affixes import EMPTY
from ...morphology.analyzer import Analyzer
from ...morphology.letters import fold
from ...morphology.stems import LOWEST_SCORE, SCORE_STEP

ROUNDS = 6
# At first a lemma's stems keep their shares, so that its unambiguous forms speak for the ambiguous ones.
TIED_ROUNDS = 3
# Dialect text is partly MSA, the first variety.
MSA_SHARE = 0.15
# A variety's frequencies lean on those of all varieties, as if it had this many more words.
BORROWED_WORDS = 60_000
UNSEEN_FREQUENCY = 3e-8
BORROWED_FROM_LEMMA = 0.1
AFFIX_PRIOR = 30
LEAST_REACH = 0.02
USES = {"write": 1, "read": 0.1, "rare": 0.003}


def starting_weights(analyzer: Analyzer) -> Array:
    affixes = analyzer.grammar.affixes
    odds = [(1 if a.text == EMPTY else 0.1) * USES[a.use] for a in affixes]
    return np.tile(odds, (len(analyzer.grammar.hosts), len(analyzer.varieties), 1))


class Readings:
    """Every reading of every counted word, as parallel arrays."""

    def __init__(self, analyzer: Analyzer, counts: Mapping[str, Mapping[str, float]]) -> None:
        grammar, stems = analyzer.grammar, analyzer.stems
        numbered: dict[tuple[int, ...], int] = {}
        cached: dict[tuple[str, int, str], list[tuple[int, int, str, str]]] = {}
        columns, odds, totals = array("i"), array("f"), array("f")
        for word in sorted({word for own in counts.values() for word in own}):
            key, found = fold(word), []
            for start, end, mask in grammar.splits(key):
                for row in stems.rows.get(key[start:end], ()):
                    kind = analyzer.kinds[stems.kinds[row]]
                    if not grammar.constraints.holds(mask & kind.mask):
                        continue
                    place = key[:start], stems.kinds[row], key[end:]
                    if place not in cached:
                        frames = grammar.frames(
                            grammar.prefixes.spelled[place[0]], kind, grammar.suffixes.spelled[place[2]]
                        )
                        cached[place] = list(
                            dict.fromkeys(
                                (
                                    variety,
                                    numbered.setdefault((kind.host, *f.prefix.rows, *f.suffix.rows), len(numbered)),
                                    f.prefix.text,
                                    f.suffix.text,
                                )
                                for f in frames
                                for variety in f.weights
                            )
                        )
                    found += [(row, *option) for option in cached[place]]
            for own, name in enumerate(analyzer.varieties):
                if word in counts[name]:
                    for row, variety, frame, prefix, suffix in found:
                        if variety in (own, 0):
                            form = prefix + stems.texts[row] + suffix
                            slips = 1 if form == word else 10 ** -analyzer.slip_cost(word, form)
                            columns.extend((len(totals), row, variety, frame))
                            odds.append(slips * (1 if variety == own else MSA_SHARE))
                    totals.append(counts[name][word])
        self.word, self.stem, self.variety, self.frame = np.array(columns).reshape(-1, 4).T
        self.odds, self.totals, self.frames = np.array(odds), np.array(totals), np.array(list(numbered))


def _reach(analyzer: Analyzer, weights: Array, fits: Array) -> Array:
    """By variety and kind of stem, the share of its host's affixes that it takes.

    A stem that only occurs with one ending, as a sound plural does, must not pay for that ending.
    """
    slots = np.array([affix.slot for affix in analyzer.grammar.affixes])
    taken = weights[[kind.host for kind in analyzer.kinds]] * fits[:, None]
    reach = np.prod([taken[..., slots == slot].sum(axis=-1).clip(max=1) for slot in dict.fromkeys(slots)], axis=0)
    # The stems of a verb share out its cells, and their endings are weighed within each.
    return np.where([kind.pos in ("VERB", "AUX") for kind in analyzer.kinds], 1, reach.T.clip(LEAST_REACH))


def estimate(
    analyzer: Analyzer, counts: Mapping[str, Mapping[str, float]], shares: Array, trust: Array, bias: Array
) -> dict[str, Array]:
    """`shares` (variety by stem) divide a lemma's uses beforehand; `trust` scales the frequency of unseen stems.

    `bias` (variety by stem) weighs on every round: a rare stem that spells a whole word would otherwise take it over.
    """
    grammar, readings, prior = analyzer.grammar, Readings(analyzer, counts), starting_weights(analyzer)
    lexemes, kinds = np.array(analyzer.stems.lexemes), np.array(analyzer.stems.kinds)
    masks = [grammar.constraints.mask(affix.conditions) for affix in grammar.affixes]
    fits = np.array([[grammar.constraints.holds(kind.mask & mask) for mask in masks] for kind in analyzer.kinds])
    hosts = np.array([kind.host for kind in analyzer.kinds])
    frequency, weights, (varieties, size) = shares * trust, prior, shares.shape
    host, rows = readings.frames[:, 0], readings.frames[:, 1:]
    reach = np.ones_like(shares)
    for turn in range(ROUNDS):
        framed = weights[host[:, None], :, rows].prod(axis=1)
        odds = (
            readings.odds
            * (frequency * bias / reach)[readings.variety, readings.stem]
            * framed[readings.frame, readings.variety]
        )
        uses = (
            odds
            * (readings.totals / np.bincount(readings.word, odds, len(readings.totals)).clip(1e-300))[readings.word]
        )
        seen = np.bincount(readings.variety * size + readings.stem, uses, varieties * size).reshape(varieties, size)
        words = seen.sum(axis=1, keepdims=True)
        pooled = (seen / np.sqrt(words)).sum(axis=0) / np.sqrt(words).sum()
        frequency = (seen + BORROWED_WORDS * pooled) / (words + BORROWED_WORDS)
        for own in range(varieties):
            tied = (
                shares[own]
                * (np.bincount(lexemes, frequency[own]) / np.bincount(lexemes, shares[own]).clip(1))[lexemes]
            )
            frequency[own] += (0.9 if turn < TIED_ROUNDS else BORROWED_FROM_LEMMA) * (tied - frequency[own])
        frequency = (frequency + UNSEEN_FREQUENCY * shares * trust.clip(max=30)) * (shares > 0)
        by_frame = np.bincount(readings.frame * varieties + readings.variety, uses, len(rows) * varieties)
        taken, chances = np.zeros_like(prior), np.zeros_like(prior)
        for own in range(varieties):
            np.add.at(taken[:, own], (host[:, None], rows), by_frame[own::varieties, None])
            np.add.at(chances[:, own], hosts, fits * np.bincount(kinds, seen[own], len(fits))[:, None])
        everywhere = (taken.sum(axis=1) + prior[:, 0]) / ((chances * (taken > 0)).sum(axis=1) + 1 / prior[:, 0])
        weights = (taken + AFFIX_PRIOR * np.sqrt(everywhere[:, None] * prior * 0.1)) / (chances + AFFIX_PRIOR)
        reach = _reach(analyzer, weights, fits)[:, kinds]
    zipf = np.log10((frequency / reach).clip(1e-30)) + 9
    return {
        "stem_scores": np.rint((zipf - LOWEST_SCORE) / SCORE_STEP).clip(0, 255).astype(np.uint8),
        "weights": np.log10(weights.clip(max=1)).round(2).astype(np.float32),
    }
