"""Spelling habits learned from the labelled pairs, as rules that rewrite a few letters in their context."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ..letters import bare
from ..lookups.archive import Arrays, pack_strings, unpack_strings
from . import Evidence, PairCounts, Proposals, Propose, Resources, Source
from .diacritics import group_by
from .spelling import unstretch

CONTEXT, LONGEST_PATTERN, LONGEST_CHANGE = 3, 7, 7
DISCOUNT, SMOOTHING = 0.6, 1.0
LEAST_KEPT, LEAST_GUESSED = 0.002, 0.04
"""The precision that a rule needs to find a word in the lexicon, and to make up one that is not there."""
MOST_APPLIED, MOST_COMBINED, MOST_FOUND, MOST_GUESSED = 14, 5, 4, 2
SHORTEST_STEM, STEM = 3, "<"
"""In a rule's result, this mark repeats all that comes before the change: orang2 → orang-orang."""

Change = tuple[int, int, str]
"""The letters from one place up to another, and what they become."""


class Rule(NamedTuple):
    pattern: str
    start: int
    end: int
    meant: str


def _padded(form: str) -> str:
    return f"^{unstretch(form)}$"


def _changes(typed: str, meant: str) -> list[Change]:
    """Each run of edits, and each two that are close together taken as one. None if the words are unrelated."""
    for end in range(len(typed) - 1, SHORTEST_STEM, -1):
        if meant.startswith(typed[:end]) and typed[1:end] in meant[end:] and " " not in typed:
            return [(end, len(typed) - 1, meant[end:-1].replace(typed[1:end], STEM, 1))]
    if Levenshtein.distance(typed, meant) > max(0.55 * (max(len(typed), len(meant)) - 2), 2):
        return []
    runs: list[list[int]] = []
    for block in Levenshtein.opcodes(typed, meant):
        if block.tag != "equal":
            if runs and runs[-1][1] == block.src_start and runs[-1][3] == block.dest_start:
                runs[-1][1::2] = block.src_end, block.dest_end
            else:
                runs.append([block.src_start, block.src_end, block.dest_start, block.dest_end])
    spans = runs + [[a[0], b[1], a[2], b[3]] for a, b in combinations(runs, 2) if b[0] - a[1] <= 2]
    return [(i, j, meant[k:m]) for i, j, k, m in spans if max(j - i, m - k) <= LONGEST_CHANGE and 0 < i < len(typed)]


def _in_contexts(typed: str, start: int, end: int, meant: str) -> Iterator[Rule]:
    for left, right in product(range(min(CONTEXT, start) + 1), range(min(CONTEXT, len(typed) - end) + 1)):
        if 0 < left + end - start + right <= LONGEST_PATTERN:
            yield Rule(typed[start - left : end + right], left, left + end - start, meant)


def learn_rules(pairs: PairCounts) -> dict[Rule, float]:
    """Each rule's precision over distinct forms. A rule stays only if its context makes it more precise."""
    hits: dict[Rule, float] = defaultdict(float)
    spelled = {form: bare(_padded(form)) for form in pairs}
    for form, typed in spelled.items():
        for word, count in pairs[form].items():
            for change in _changes(typed, f"^{bare(word)}$") if word != form else ():
                for rule in _in_contexts(typed, *change):
                    hits[rule] += (count / sum(pairs[form].values())) ** 0.5
    chances = Counter(
        typed[at:end]
        for typed in spelled.values()
        for at in range(len(typed))
        for end in range(at + 1, min(at + LONGEST_PATTERN, len(typed)) + 1)
    )
    precision = {rule: (count - DISCOUNT) / (chances[rule.pattern] + SMOOTHING) for rule, count in hits.items()}
    return {
        rule: own
        for rule, own in precision.items()
        if own >= LEAST_KEPT and all(own > precision[wider] for wider in _in_contexts(*rule) if wider != rule)
    }


def _applied(text: str, changes: Sequence[Change]) -> str | None:
    """None if the changes, which are in order, touch each other."""
    parts: list[str] = []
    at = 0
    for start, end, meant in changes:
        if start <= at:
            return None
        parts += text[at:start], meant.replace(STEM, text[1:start])
        at = end
    return ("".join(parts) + text[at:])[1:-1]


@dataclass
class Rewrites(Source):
    """geliyom → geliyorum, kzie → ik zie. Rules ignore diacritics, which are put back in their results."""

    precedence = 3

    def learn(self, evidence: Evidence) -> Arrays:
        rules = sorted(learn_rules(evidence.pairs).items())
        return {"rules": pack_strings("\t".join([*map(str, rule), f"{own:.3f}"]) for rule, own in rules)}

    def open(self, resources: Resources) -> Propose:
        twins, letters = group_by(bare, resources.lexicon.targets), resources.lexicon.letters
        # Every prefix of a pattern is a key, so that matching can stop at the first that is not.
        rules: dict[str, list[tuple[int, int, str, float]]] = {}
        for pattern, start, end, meant, own in (row.split("\t") for row in unpack_strings(resources.learned["rules"])):
            for length in range(1, len(pattern) + 1):
                rules.setdefault(pattern[:length], [])
            rules[pattern].append((int(start), int(end), meant, float(own)))

        def rewritings(form: str) -> list[tuple[str, float]]:
            padded = _padded(form)
            plain = bare(padded)
            matches: dict[Change, float] = {}
            for at in range(len(plain)):
                for stop in range(at + 1, len(plain) + 1):
                    if (matching := rules.get(plain[at:stop])) is None:
                        break
                    for start, end, meant, own in matching:
                        if own > matches.get(change := (at + start, at + end, meant), 0):
                            matches[change] = own
            best = sorted(matches, key=matches.__getitem__, reverse=True)[:MOST_APPLIED]
            tried = [(_applied(padded, [change]), matches[change]) for change in best]
            for a, b in combinations(sorted(best[:MOST_COMBINED]), 2):
                tried.append((_applied(padded, [a, b]), matches[a] * matches[b]))
            return sorted(((text, own) for text, own in tried if text and all(text.split(" "))), key=lambda t: -t[1])

        def propose(forms: Sequence[str]) -> list[Proposals]:
            proposals: list[dict[str, float]] = []
            guesses = []
            for form in forms:
                found: dict[str, float] = {}
                for place, (text, own) in enumerate(rewritings(form) if not form.isdigit() else ()):
                    spellings = [twins.get(word, ())[:2] for word in bare(text).split(" ")]
                    if all(spellings):
                        for choice in product(*spellings):
                            found.setdefault(" ".join(choice), own)
                        if len(found) >= MOST_FOUND:
                            break
                    elif place < MOST_GUESSED and own >= LEAST_GUESSED:
                        guesses.append((found, text.split(" "), spellings, own))
                found.pop(form, None)
                proposals.append(found)
            unlisted = [w for _, words, known, _ in guesses for w, own in zip(words, known, strict=True) if not own]
            marked = iter(letters.with_marks(unlisted))
            for found, _, spellings, own in guesses:
                found.setdefault(" ".join([known[0] if known else next(marked)[0][0] for known in spellings]), own)
            return list(proposals)

        return propose
