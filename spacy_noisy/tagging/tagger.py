"""The tagger: gives each piece of a message its tokens, morphemes, lemma, part of speech and features."""

from collections.abc import Hashable, Sequence
from itertools import chain
from typing import NamedTuple

from ..caching import LONGEST_KEY
from ..lookups.archive import Arrays, section
from ..lookups.store import Store
from ..message import Message
from ..morphology import Morphology
from ..scanning.scanner import NUMBER
from .context import Chooser, Encoded
from .dialects import Dialects
from .features import Ids
from .first_pass import CutScorer, FrequentForms, readings_of
from .lattice import Lattice
from .layout import NO_FEATURES, Layout, Parse
from .letters import letters_of
from .shapes import Reading

CACHED_PIECES = 60_000

# The tag and UPOS of what is no Arabic word. Words of other languages are left to the components that know them.
OTHER_PIECES = {
    "word": ("FOREIGN", ""),
    "number": ("NUM", "NUM"),
    "punct": ("PUNC", "PUNCT"),
    "emoji": ("EMOT", "SYM"),
    "emoticon": ("EMOT", "SYM"),
    "hashtag": ("HASH", "X"),
    "mention": ("MENTION", "PROPN"),
    "url": ("URL", "X"),
    "email": ("URL", "X"),
    "code": ("FOREIGN", "X"),
}


class Tagged(NamedTuple):
    dialect: str
    parses: list[Parse]
    """One for each piece."""
    tagger: Tagger
    """For reading what a later stage puts in a word's place."""


_Piece = tuple[Encoded, Ids, list[Parse | Reading]]
"""Its features for the context and for the dialect, and its readings, each laid out when it is first chosen."""


class TaggerModel:
    def __init__(self, arrays: Arrays) -> None:
        self.lattice = Lattice(section(arrays, "lattice"))
        self.frequent = FrequentForms(section(arrays, "frequent"))
        self.scorer = CutScorer(section(arrays, "scorer"))
        self.chooser = Chooser(section(arrays, "chooser"))
        self.dialects = Dialects(section(arrays, "dialects"))


def placeholder(kind: str, form: str) -> str:
    """What the context sees of a piece that is no Arabic word."""
    return NUMBER if kind == "number" else "<foreign>" if kind == "word" else form


def _worth_weighing(readings: list[Reading]) -> list[Reading]:
    """Context tells parts of speech apart, but is no reason to give up a known word for an unknown one of its kind."""
    if len(readings) < 2 or (first := readings[0].shape).guessed:
        return readings
    return [reading for reading in readings if not (reading.shape.guessed and reading.shape.tag == first.tag)]


class Tagger:
    def __init__(
        self,
        store: Store,
        model: str = "arabic/tagger.npz",
        morphology: str = "arabic/morphology.npz",
        subjects: str = "arabic/subjects.tsv",
        vowels: str = "arabic/vowels.tsv",
        split_article: bool = False,
    ) -> None:
        self.model, self.morphology = store.model(model, TaggerModel), store.model(morphology, Morphology)
        self.layout = Layout(store, self.morphology, subjects, vowels, split_article)
        self.pieces: dict[Hashable, _Piece] = {}

    def _unseen(self, forms: Sequence[str]) -> dict[str, list[Reading]]:
        lattice, scorer = self.model.lattice, self.model.scorer
        cuts = [lattice.cuts(form, self.morphology) for form in forms]
        scores = scorer([cut for own in cuts for cut in own], lattice.dense(forms, cuts))
        readings, at = {}, 0
        for form, own in zip(forms, cuts, strict=True):
            readings[form] = readings_of(self.morphology, form, own, scorer.labels, scores[at : (at := at + len(own))])
        return readings

    def _fresh(self, message: Message, places: Sequence[int]) -> list[_Piece]:
        texts, kinds, encode = message.texts, message.kinds, self.model.chooser.encoder
        words = {at: found for at in places if kinds[at] == "word" and (found := letters_of(texts[at]))}
        known = {letters.form: self.model.frequent.get(letters.form) for letters in words.values()}
        unseen = [form for form, readings in known.items() if not readings]
        for start in range(0, len(unseen), 500):
            known |= self._unseen(unseen[start : start + 500])
        pieces: list[_Piece] = []
        for at in places:
            if (letters := words.get(at)) and (readings := _worth_weighing(known[letters.form] or [])):
                clues = self.model.dialects.encode(letters.form)
                pieces.append((encode(letters.form, readings), clues, [*readings]))
            else:
                tag, pos = OTHER_PIECES[kinds[at]]
                parse = Parse((texts[at],), (texts[at], pos, NO_FEATURES) if pos else ("", "", ""), tag)
                pieces.append((encode(placeholder(kinds[at], message.forms[at]), ()), (), [parse]))
        return pieces

    def _pieces(self, message: Message) -> list[_Piece]:
        keys = [
            text if kind == "word" else (text, kind) for text, kind in zip(message.texts, message.kinds, strict=True)
        ]
        found = list(map(self.pieces.get, keys))
        if missing := {keys[at]: at for at, piece in enumerate(found) if piece is None}:
            fresh = dict(zip(missing, self._fresh(message, list(missing.values())), strict=True))
            if len(self.pieces) > CACHED_PIECES:
                self.pieces.clear()
            self.pieces |= {key: fresh[key] for key, at in missing.items() if len(message.texts[at]) <= LONGEST_KEY}
            return [piece or fresh[key] for piece, key in zip(found, keys, strict=True)]
        return found  # type: ignore[return-value]

    def __call__(self, message: Message) -> Tagged | None:
        """None if none of the message's pieces, of which there must be some, is an Arabic word."""
        encoded, clues, choices = zip(*self._pieces(message), strict=True)
        if not any(clues):
            return None
        dialect = self.model.dialects([*chain.from_iterable(clues)])
        parses = []
        for text, readings, choice in zip(message.texts, choices, self.model.chooser(encoded, dialect), strict=True):
            if type(parse := readings[choice]) is Reading:
                parse = readings[choice] = self.layout(text, parse)
            parses.append(parse)
        return Tagged(dialect, parses, self)
