"""Tells whether a false friend has the dialect's sense where it stands: a linear model over its context."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ..lookups.archive import Arrays, unpack_strings
from ..message import Message
from ..morphology.letters import bare, fold
from ..scanning.scanner import NUMBER
from ..tagging.layout import Parse
from ..tagging.tagger import Tagged
from .transfer import Match, Transfer, likelihood

REACH = 15
"""Dialect words count as evidence within so many pieces, which lets one text hold both varieties."""
MOST_MARKERS = 3
SHORT = 6
FUNCTION_WORD = 3
"""A neighbour of so few letters is mostly a particle, and a collocation with it says less."""
_EDGE = "<edge>"


class Homograph(NamedTuple):
    """What the table says of a word, as features."""

    form: str
    lemma: str
    pos: str
    shape: str
    odds: int
    conjunction: str


def plain(form: str) -> str:
    return fold(bare(form))


def homograph(transfer: Transfer, form: str) -> Homograph | None:
    """None for a word that is no false friend, or that no equivalent can be inflected like."""
    if not transfer.equivalents(form):
        return None
    match: Match = max(transfer.matches(form), key=likelihood)
    entry, share = match.entry, min(match.entry.share, 0.99)
    shape = f"{entry.pos} {match.proclitic.dialect}+{match.inflection.dialect}+{bool(match.pronoun)}"
    # Writers of the dialect leave out the hamza and the dots of ة, so the word's own spelling is evidence.
    odds = round(math.log(share / (1 - share)))
    return Homograph(bare(form), entry.lemma, entry.pos, shape, odds, match.conjunction.dialect)


def _stem(parse: Parse) -> tuple[str, ...]:
    """The lemma, UPOS and features of the token that has the stem."""
    return parse.notes[3 * parse.stem : 3 * parse.stem + 3]


def _neighbour(message: Message, tagged: Tagged, at: int) -> tuple[str, str]:
    """A word, and a class that tells the aspect of a verb and the article of a noun."""
    if not 0 <= at < len(message.forms):
        return _EDGE, _EDGE
    form = plain(message.forms[at])
    if message.kinds[at] != "word":
        return form, NUMBER if message.kinds[at] == "number" else form
    _, pos, features = _stem(tagged.parses[at])
    marks = [feature for feature in features.split("|") if feature.startswith(("Aspect=", "Tense=", "Definite=Def"))]
    return form, "|".join([pos, *marks])


def message_features(message: Message, tagged: Tagged, at: int, word: Homograph, markers: frozenset[str]) -> list[str]:
    """The evidence that the text around the word is in the dialect."""
    near = message.forms[max(at - REACH, 0) : at] + message.forms[at + 1 : at + 1 + REACH]
    count = min(sum([plain(form) in markers for form in near]), MOST_MARKERS)
    return [
        f"markers {count}",
        # Length says only how much a lack of markers means.
        f"markers {count} {not count and len(near) < SHORT}",
        f"dialect {tagged.dialect}",
        f"dialect {tagged.dialect} {bool(count)}",
        f"marked {bool(count)} {word.lemma}",
    ]


def word_features(
    message: Message, tagged: Tagged, at: int, word: Homograph, collocations: frozenset[str]
) -> list[str]:
    parse, lemma = tagged.parses[at], word.lemma
    _, pos, _ = _stem(parse)
    features = [
        "bias",
        f"odds {word.odds}",
        f"lemma {lemma}",
        f"form {word.form}",
        f"letters {fold(word.form)}",
        f"shape {word.shape}",
        f"shape {word.shape} {lemma}",
        f"tag {pos} {word.pos}",
        f"tag {pos} {lemma}",
        f"conjunction {word.conjunction} {parse.tokens[0] == word.conjunction}",
    ]
    for offset in (-1, 1):
        form, kind = _neighbour(message, tagged, at + offset)
        pair = " ".join((fold(word.form), form)[::offset])
        features += (
            f"collocation {offset} {pair in collocations and ('short' if len(form) <= FUNCTION_WORD else 'long')}",
            f"word {offset} {form} {lemma}",
            f"word {offset} {form} {word.pos}",
            f"tag {offset} {kind} {lemma}",
            f"tag {offset} {kind} {word.pos}",
            f"start {offset} {form[:2]} {lemma}",
            f"end {offset} {form[-1:]} {lemma}",
            f"word {2 * offset} {_neighbour(message, tagged, at + 2 * offset)[0]} {lemma}",
        )
    return features


class Identifier:
    def __init__(self, arrays: Arrays) -> None:
        self.weights: dict[str, float] = dict(
            zip(unpack_strings(arrays["features"]), arrays["weights"].tolist(), strict=True)
        )
        self.markers = frozenset(unpack_strings(arrays["markers"]))
        """Words that the dialect uses and the standard hardly does."""
        self.collocations = frozenset(unpack_strings(arrays["collocations"]))
        """A false friend and its neighbour, where the pair is at home in the standard."""

    def probability(self, features: Iterable[str]) -> float:
        return 1 / (1 + math.exp(-sum([self.weights.get(feature, 0.0) for feature in features])))

    def __call__(self, message: Message, tagged: Tagged, at: int, word: Homograph) -> float:
        """The probability of the dialect's sense."""
        # فرحت is "so I went" only if the tagger too finds a conjunction in it.
        if word.conjunction and tagged.parses[at].tokens[0] != word.conjunction:
            return 0.0
        own = word_features(message, tagged, at, word, self.collocations)
        return self.probability(own + message_features(message, tagged, at, word, self.markers))
