"""Particles that are typed apart from the word that a convention attaches them to."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..morphology.letters import bare
from .channel import Scored
from .rules import AFTER, APART, BEFORE, FUSE, JOIN, Rules
from .speller import Speller, shares

LEAST_SHARE = 0.15
"""Of a word's readings, those that take the particle must have this much."""
NEARBY = 4


def particles_of(rules: Rules, kinds: Sequence[str] = (JOIN, FUSE)) -> frozenset[str]:
    return frozenset(word for slot in kinds for rule in rules.by_slot[slot] for word in rule.choices)


def stands_apart(rules: Rules, forms: Sequence[str], at: int) -> bool:
    """Whether the words around a particle show that it is another word, as in بلا ما, لا … ولا and فيتامين ب."""
    for slot, reach in ((AFTER, 1), (APART, NEARBY)):
        for rule in rules.matching[slot][forms[at]]:
            around = [*forms[max(at - reach, 0) : at], *forms[at + 1 : at + reach + 1 if slot == APART else 0]]
            if forms[at] in rule.choices and any(re.fullmatch(rule.written, word) for word in around):
                return True
    following = "".join(forms[at + 1 : at + 2])
    return any(
        forms[at] in rule.choices and not re.fullmatch(rule.written, following)
        for rule in rules.matching[BEFORE][forms[at]]
    )


def _total(readings: list[Scored]) -> float:
    return sum(10**score for score, _ in readings)


def join(speller: Speller, words: list[str]) -> dict[str, float]:
    """The spellings of particles and the word after them as one word; none unless a rule allows each particle."""
    rules, last = speller.rules, speller.spellings[words[-1]]
    word = bare(last.word)
    # A lone letter is a label, and a repeated particle a slip.
    if len(word) < 2 or len(set(words)) < len(words):
        return {}
    for rule in rules.by_slot[FUSE] if len(words) == 2 else ():
        if words[0] in rule.choices:
            fused = speller.channel.listed(rule.apply(words[0]) + word)
            if odds := speller.written(found for found in fused if rule.holds(rules.facts(found[1]))):
                return shares(odds)
    options, readings, prefix = last.options, None, ""
    for particle, following in pairwise(words):
        for rule in rules.by_slot[JOIN]:
            if particle not in rule.choices:
                continue
            if rule.conditions:
                readings = readings or speller.channel(word).found
                fitting = [own for own in readings if rule.holds(rules.facts(own[1]) | {"next": following})]
                if _total(fitting) <= LEAST_SHARE * _total(readings):
                    continue
                readings = fitting
                if last.word == word and word not in speller.words:
                    options = speller.written(readings)
            prefix += rule.apply(particle)
            break
        else:
            return {}
    return options and shares({rules.finish(prefix + text): own for text, own in options.items()})
