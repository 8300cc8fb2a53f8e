"""Words that differ from the form only in their diacritics and repeated letters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..letters import DIGRAPHS, bare
from . import Proposals, Propose, Resources, Source
from .spelling import is_spelled, skeleton, squeeze_end, unstretch

MOST_FOUND = 4
LEAST_GUESSED = 0.1


def group_by(reduce: Callable[[str], str], words: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The words by their reduced spelling. `reduce` is given all of them at once, which is quicker."""
    groups: dict[str, tuple[str, ...]] = {}
    for key, word in zip(reduce("\n".join(words)).split("\n"), words, strict=False):
        groups[key] = (*groups.get(key, ()), word)
    return groups


@dataclass
class Diacritics(Source):
    """cok → çok, vaere → være, aquiii → aquí. For a word that the lexicon lacks, its letter model guesses the marks."""

    precedence = 2

    def open(self, resources: Resources) -> Propose:
        lexicon = resources.lexicon
        twins, letters = group_by(skeleton, lexicon.targets), lexicon.letters
        digraphs = {pair: letter for letter, pair in DIGRAPHS.items() if letter in letters.marked.get(bare(letter), "")}

        def joined(form: str) -> str:
            for pair, letter in digraphs.items():
                form = form.replace(pair, letter)
            return form

        def propose(forms: Sequence[str]) -> list[Proposals]:
            proposals: list[dict[str, float]] = []
            unlisted = []
            for form in forms:
                form = form.replace(" ", "")
                spellings = dict.fromkeys([form, joined(form)] if is_spelled(form) else ())
                found = [word for spelling in spellings for word in twins.get(skeleton(spelling), ())[:MOST_FOUND]]
                proposals.append(dict.fromkeys(found, 1.0))
                if spellings and not found:
                    short = unstretch(form)
                    unlisted += [(proposals[-1], s) for s in dict.fromkeys([short, joined(short), squeeze_end(short)])]
            for (own, _), guesses in zip(unlisted, letters.with_marks([text for _, text in unlisted]), strict=True):
                own.update(guess for guess in guesses if guess[1] >= LEAST_GUESSED)
            return list(proposals)

        return propose
