"""The normalizer: decides which edits to make."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..detection.scripts import UNDETERMINED
from ..lexicon import Lexicon
from ..lookups.store import Store
from ..message import Edit, Message
from ..screens.dictionary import looks_like_name
from ..selection.routes import Languages, RoutedStage
from ..sources.spelling import skeleton
from .alignment import apply_edits, overlapping
from .capitals import restore_capitals as standard_capitals
from .casing import Casing, standing_words
from .hashtags import split_hashtag
from .phrases import Phrases, Replacements
from .typography import NEARBY, is_styled, match_apostrophes, match_case, with_elision_mark

MASKS = {"url": "<URL>", "mention": "<USER>", "email": "<EMAIL>"}
MOSTLY, NEARLY_ALWAYS = 0.8, 0.95
_ORDERED = ("replace", "mask", "hashtag", "capitals")


class Change(NamedTuple):
    first: int
    last: int
    replacement: str | None
    """None holds the pieces as they are."""
    confidence: float
    source: str
    reading: str = ""
    """The replacement in lower case, which its capitals do not always tell: KIZ may be kız or kiz."""


class Policy:
    """How boldly one language is rewritten. Dictionary words and capitalized ones need `caution` times the odds.

    `casing` is a model that restores capitals in place of the lexicon's rules. With `dotted_i`, the capital of i is İ.
    The best candidate of an `outright` source needs no threshold, since the form as typed is no option.
    With `spare_names`, a word that has the capitals of a name can only gain diacritics or lose repeated letters.
    In a message of a `sole` language, words that were taken for another stay: most are its own slang.
    """

    def __init__(
        self,
        store: Store,
        threshold: float,
        caution: float = 1.0,
        lexicon: str | None = None,
        casing: str | None = None,
        dotted_i: bool = False,
        outright: Sequence[str] = (),
        spare_names: bool = False,
        sole: bool = False,
    ) -> None:
        self.outright, self.spare_names, self.sole = outright, spare_names, sole
        self.store, self.threshold, self.caution, self.lexicon_name = store, threshold, caution, lexicon
        self.casing, self.dotted_i = store.model(casing, Casing) if casing else None, dotted_i

    @cached_property
    def lexicon(self) -> Lexicon | None:
        return self.store.model(self.lexicon_name, Lexicon) if self.lexicon_name else None


def _looks_intended(message: Message, first: int, last: int, doubt: float) -> bool:
    """Whether the form is capitalized, a digit or a dictionary word, and is not plain slang such as "gonna"."""
    text = message.texts[first]
    if text[0].isupper() and not message.text.isupper():
        return doubt < NEARLY_ALWAYS
    return doubt < MOSTLY and not overlapping(message.record["oov"], *message.span(first, last))


def _respells_name(message: Message, first: int, form: str, reading: str) -> bool:
    """Words that were run together have inner capitals too, and may be parted."""
    is_name = looks_like_name(message, first) or (is_styled(message.texts[first]) and reading.replace(" ", "") != form)
    return bool(is_name) and skeleton(form) != skeleton(reading)


def _cased(message: Message, first: int, last: int, replacement: str, dotted_i: bool = False) -> str:
    start, end = message.span(first, last)
    return match_apostrophes(
        message.text[max(start - NEARBY, 0) : end + NEARBY],
        match_case(message, first, message.text[start:end], replacement, dotted_i),
    )


class Normalizer(RoutedStage[Policy]):
    def __init__(
        self,
        store: Store,
        languages: Languages,
        threshold: float | None,
        keep: Sequence[str],
        replace: Replacements,
        split_hashtags: bool,
        mask: bool | Sequence[str],
        restore_capitals: bool,
    ) -> None:
        super().__init__(Policy, store, languages)
        if threshold is not None and not (type(threshold) in (int, float) and 0 <= threshold <= 1):
            raise ValueError(f"threshold must be a number from 0 to 1, not {threshold!r}")
        for name, value in (("split_hashtags", split_hashtags), ("restore_capitals", restore_capitals)):
            if not isinstance(value, bool):
                raise ValueError(f"{name} must be true or false, not {value!r}")
        kinds = list(MASKS) * mask if isinstance(mask, bool) else mask
        if not isinstance(kinds, list | tuple) or any(kind not in list(MASKS) for kind in kinds):
            raise ValueError(f"mask must be true, false or a list of {', '.join(MASKS)}; not {mask!r}")
        self.threshold, self.split_hashtags, self.restore_capitals = threshold, split_hashtags, restore_capitals
        self.masks = {kind: MASKS[kind] for kind in kinds}
        self.phrases = Phrases(keep, replace)

    def _lexicon(self, lang: str) -> Lexicon | None:
        return self.route(lang).lexicon if lang in self.languages else None

    def preload(self, everything: bool) -> None:
        super().preload(everything)
        for lang in list(self.loaded) if self.split_hashtags or self.restore_capitals else ():
            self._lexicon(lang)

    def __call__(self, messages: Sequence[Message]) -> None:
        plain = not (self.phrases.rules or self.masks or self.split_hashtags or self.restore_capitals)
        for message in messages:
            changes = self._chosen(message) if message.slots else []
            if changes or not plain:
                changes = _without_overlaps(changes if plain else [*self._ordered(message), *changes])
            if self.restore_capitals:
                changes = self._with_capitals(message, changes)
            edits = _as_edits(message, changes) if changes else []
            message.record["edits"] = tuple(map(tuple, edits))
            message.record["normalized"] = apply_edits(message.text, edits) if edits else message.text
            if self.phrases.rules or "kept" in message.record:
                message.record["kept"] = [message.span(c.first, c.last) for c in changes if c.replacement is None]

    def _chosen(self, message: Message) -> list[Change]:
        """The selector's choices, merges first."""
        changes = []
        is_sole = bool(message.langs) and message.lang in self.languages and self.route(message.lang).sole
        for ((first, last, form, lang), found), belief in zip(message.slots, message.beliefs, strict=True):
            if lang not in self.languages or (is_sole and lang != message.lang):
                continue
            policy, confidence = self.route(lang), max(belief[1:])
            choice = belief.index(confidence, 1)
            if policy.spare_names and _respells_name(message, first, form, found.options[choice]):
                continue
            own = 0.0 if found.sources[choice] in policy.outright else policy.threshold
            needed = own if self.threshold is None else self.threshold
            cautious = needed * policy.caution / (needed * policy.caution + 1 - needed)
            if confidence >= needed and (
                1 - belief[0] >= cautious or not _looks_intended(message, first, last, 1 - found.priors[0])
            ):
                replacement = _cased(message, first, last, reading := found.options[choice], policy.dotted_i)
                changes.append(Change(first, last, replacement, confidence, found.sources[choice], reading))
        return sorted(changes, key=lambda change: change.first - change.last)

    def _ordered(self, message: Message) -> list[Change]:
        """The changes that the settings order."""
        changes = []
        for first, last, replacement in self.phrases.find(message) if self.phrases.rules else ():
            if replacement and replacement == replacement.lower() and message.kinds[first] == "word":
                replacement = _cased(message, first, last, replacement)
            changes.append(Change(first, last, replacement, 1.0, "replace"))
        for i, kind in enumerate(message.kinds):
            if kind in self.masks:
                changes.append(Change(i, i, self.masks[kind], 1.0, "mask"))
            elif kind == "hashtag" and self.split_hashtags:
                # A message of nothing but tags has no language; the variant's first lexicon reads them.
                langs = self.languages if message.lang == UNDETERMINED else [message.lang]
                words = split_hashtag(message.texts[i], next(filter(None, map(self._lexicon, langs)), None))
                glued = i > 0 and message.text[message.starts[i] - 1].isalnum()
                changes.append(Change(i, i, " " * glued + words, 1.0, "hashtag"))
        return changes

    def _with_capitals(self, message: Message, changes: list[Change]) -> list[Change]:
        lexicon = self._lexicon(message.lang)
        if lexicon is None:
            return changes
        casing = self.route(message.lang).casing
        # One model may serve both languages of a mixed variant.
        served = {
            lang
            for lang in {*(message.langs or ())} & {*self.languages}
            if casing and self.route(lang).casing is casing
        }
        served.add(message.lang)
        texts = [
            message.texts[i] if kind == "word" and message.lang_of(i) in served else None
            for i, kind in enumerate(message.kinds)
        ]
        for first, last, replacement, _, source, _ in changes:
            fixed = source == "mask" or (source == "replace" and not (replacement or "").islower())
            texts[first : last + 1] = [None if fixed else replacement, *[None] * (last - first)]
        by_first = {change.first: change for change in changes}
        if casing:
            readings = {change.first: change.reading for change in changes}
            dotted = {lang for lang in served if self.route(lang).dotted_i}
            needed = self.route(message.lang).threshold if self.threshold is None else self.threshold
            words = standing_words(message, texts, readings, dotted, lexicon)
            restored = casing.restore(message, words, lexicon, needed)
        else:
            restored = {i: (cased, 1.0) for i, cased in enumerate(standard_capitals(message, texts, lexicon)) if cased}
        for i, (cased, confidence) in restored.items():
            if (text := texts[i]) and cased != text.strip():
                change = by_first.get(i, Change(i, i, None, confidence, "capitals"))
                by_first[i] = change._replace(replacement=text.replace(text.strip(), cased))
        return sorted(by_first.values())


def _without_overlaps(changes: list[Change]) -> list[Change]:
    """In text order; of two that overlap, the one listed first wins."""
    taken: set[int] = set()
    winners = []
    for change in changes:
        if taken.isdisjoint(pieces := range(change.first, change.last + 1)):
            taken.update(pieces)
            winners.append(change)
    return sorted(winners)


def _as_edits(message: Message, changes: list[Change]) -> list[Edit]:
    edits: list[Edit] = []
    text, free = message.text, 0
    for n, (first, last, replacement, confidence, source, _) in enumerate(changes, 1):
        start, end = span = message.span(first, last)
        if replacement is not None and replacement != text[start:end]:
            start, end = with_elision_mark(text, start, end, replacement) if source not in _ORDERED else span
            if start < free or (n < len(changes) and end > message.starts[changes[n].first]):
                start, end = span
            edits.append(Edit(start, end, text[start:end], replacement, confidence, source))
        free = end
    return edits
