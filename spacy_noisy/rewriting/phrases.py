"""The user's `keep` and `replace` lists."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from ..message import Message
from ..morphology.letters import ARTICLE, attach
from ..scanning.scanner import fold
from ..tagging.layout import morphemes_of
from ..tagging.shapes import INFLECTION_TAGS, unchain
from ..tagging.tagger import Tagger

Replacements = Mapping[str, str] | Sequence[Sequence[str]]
Key = tuple[str, ...]
Host = tuple[str, str, str]
"""A word, between the clitics that it was typed with."""


def as_pairs(replace: Replacements) -> list[list[str]]:
    pairs: object = list(replace.items()) if isinstance(replace, Mapping) else replace
    if isinstance(pairs, list | tuple) and all(_is_pair(pair) for pair in pairs):
        return [list(pair) for pair in pairs]
    raise ValueError(f"replace must map phrases to strings, or be a list of such pairs, not {replace!r}")


def _is_pair(pair: object) -> bool:
    return isinstance(pair, list | tuple) and len(pair) == 2 and all(isinstance(part, str) for part in pair)


def _keys(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(fold(text).casefold() for text in texts)


def _hosts(word: str, scheme: str) -> Iterator[Host]:
    """An Arabic word without some of its clitics, the longest first."""
    texts, tags = zip(*morphemes_of(word, scheme), strict=True)
    if len(texts) > 1:
        stem = len(unchain(scheme.partition("|")[0]))
        ends = [end for end in range(len(texts), stem, -1) if INFLECTION_TAGS.isdisjoint(tags[end:])]
        for start, end in product(range(stem + 1), ends):
            host = "".join(texts[start:end])
            if end < len(texts) and (texts[end - 1], tags[end - 1]) == ("ت", "NSUFF"):
                host = f"{host[:-1]}ة"
            yield "".join(texts[:start]), host, "".join(texts[end:])


def _has_article(phrase: str, tagger: Tagger) -> bool:
    """The ال of التزام is part of its stem."""
    tagged = tagger(message := Message(phrase))
    return tagged is not None and morphemes_of(message.texts[0], tagged.parses[0].scheme)[0][1] == "DET"


def _with_clitics(before: str, replacement: str, after: str, tagger: Tagger) -> str:
    has_article = bool(before) and replacement.startswith(ARTICLE) and _has_article(replacement, tagger)
    if after and replacement.endswith("ة"):
        replacement = f"{replacement[:-1]}ت"
    return (attach(before, replacement) if has_article else before + replacement) + after


def _phrases(opening: Host, middle: Sequence[str], closings: Sequence[Host]) -> Iterator[tuple[str, Key, str]]:
    """Clitics may stand only around a phrase."""
    before, first, after = opening
    if not closings:
        yield before, (first,), after
    elif not after:
        yield from ((before, (first, *middle, last), rest) for inside, last, rest in closings if not inside)


class Phrases:
    def __init__(self, keep: Sequence[str], replace: Replacements) -> None:
        if not isinstance(keep, list | tuple) or not all(isinstance(phrase, str) for phrase in keep):
            raise ValueError(f"keep must be a list of words or phrases, not {keep!r}")
        rules: list[Sequence[str | None]] = [*as_pairs(replace), *((phrase, None) for phrase in keep)]
        self.rules: dict[Key, str | None] = {}
        for phrase, replacement in rules:
            key = _keys(Message(phrase or "").texts)
            if not key:
                raise ValueError("keep and replace cannot take an empty phrase")
            self.rules[key] = replacement
            self.rules.setdefault((*key[:-1], f"{key[-1]}'s"), replacement and f"{replacement}'s")
        self.openings = {key[0] for key in self.rules}
        self.lengths = sorted({len(key) for key in self.rules}, reverse=True)

    def _matches(self, message: Message) -> Iterator[tuple[int, int, str | None]]:
        keys, tagged = _keys(message.texts), getattr(message, "tagged", None)
        if not tagged and self.openings.isdisjoint(keys):
            return
        hosts = [[("", key, "")] for key in keys]
        if tagged:
            for own, text, parse in zip(hosts, message.texts, tagged.parses, strict=True):
                own += _hosts(text, parse.scheme)
        openings = [(first, host) for first, own in enumerate(hosts) for host in own if host[1] in self.openings]
        for (first, opening), length in product(openings, self.lengths):
            last = first + length - 1
            if last >= len(keys) or "\n" in "".join(message.gaps[first:last]):
                continue
            for before, phrase, after in _phrases(opening, keys[first + 1 : last], hosts[last] if length > 1 else ()):
                if phrase in self.rules:
                    if (replacement := self.rules[phrase]) and tagged:
                        replacement = _with_clitics(before, replacement, after, tagged.tagger)
                    yield first, last, replacement

    def find(self, message: Message) -> Iterator[tuple[int, int, str | None]]:
        """(first piece, last piece, replacement or None to keep): all that is kept, then longer phrases first."""
        found = list(self._matches(message))
        kept = sorted({i for first, last, replacement in found if replacement is None for i in range(first, last + 1)})
        yield from ((i, i, None) for i in kept)
        yield from sorted((match for match in found if match[2] is not None), key=lambda match: match[0] - match[1])
