"""The user's `keep` and `replace` lists."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..message import Message
from ..scanning.scanner import fold

Replacements = Mapping[str, str] | Sequence[Sequence[str]]


def as_pairs(replace: Replacements) -> list[list[str]]:
    pairs: object = list(replace.items()) if isinstance(replace, Mapping) else replace
    if isinstance(pairs, list | tuple) and all(_is_pair(pair) for pair in pairs):
        return [list(pair) for pair in pairs]
    raise ValueError(f"replace must map phrases to strings, or be a list of such pairs, not {replace!r}")


def _is_pair(pair: object) -> bool:
    return isinstance(pair, list | tuple) and len(pair) == 2 and all(isinstance(part, str) for part in pair)


def _keys(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(fold(text).casefold() for text in texts)


class Phrases:
    def __init__(self, keep: Sequence[str], replace: Replacements) -> None:
        if not isinstance(keep, list | tuple) or not all(isinstance(phrase, str) for phrase in keep):
            raise ValueError(f"keep must be a list of words or phrases, not {keep!r}")
        rules: list[Sequence[str | None]] = [*as_pairs(replace), *((phrase, None) for phrase in keep)]
        self.rules: dict[tuple[str, ...], str | None] = {}
        for phrase, replacement in rules:
            key = _keys(Message(phrase or "").texts)
            if not key:
                raise ValueError("keep and replace cannot take an empty phrase")
            self.rules[key] = replacement
            self.rules.setdefault((*key[:-1], f"{key[-1]}'s"), replacement and f"{replacement}'s")
        self.openings = {key[0] for key in self.rules}
        self.lengths = sorted({len(key) for key in self.rules}, reverse=True)

    def find(self, message: Message) -> Iterator[tuple[int, int, str | None]]:
        """(first piece, last piece, replacement or None to keep): all that is kept, then longer phrases first."""
        keys = _keys(message.texts)
        found = [
            (first, first + length - 1, self.rules[keys[first : first + length]])
            for first, opening in enumerate(keys)
            if opening in self.openings
            for length in self.lengths
            if first + length <= len(keys) and keys[first : first + length] in self.rules
            if "\n" not in "".join(message.gaps[first : first + length - 1])
        ]
        kept = sorted({i for first, last, replacement in found if replacement is None for i in range(first, last + 1)})
        yield from ((i, i, None) for i in kept)
        yield from sorted((match for match in found if match[2] is not None), key=lambda match: match[0] - match[1])
