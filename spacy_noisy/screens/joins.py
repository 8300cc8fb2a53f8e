"""The screen for words typed in pieces."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ..lexicon import Lexicon
from ..lookups.store import Store
from ..message import Message, Suspect
from . import Flag, Flagged

FEWEST_LETTERS, SHORTEST_WHOLE = 3, 5
REPEAT = "<repeat>"
"""Among the suffixes, this stands for the word before."""


def joinable(message: Message, lexicon: Lexicon, suffixes: Container[str]) -> Iterator[tuple[int, int]]:
    """The first and last piece of: spaced letters, a word and a suffix, and the halves of a commoner word."""
    forms, kinds, is_target = message.forms, message.kinds, lexicon.is_target
    run = 0
    for i, gap in enumerate(message.gaps):
        is_pair = gap == " " and kinds[i : i + 2] == ("word", "word")
        if is_pair and len(forms[i]) == len(forms[i + 1]) == 1:
            run += 1
            continue
        if run + 1 >= FEWEST_LETTERS:
            yield i - run, i
        run = 0
        if is_pair:
            head, tail = forms[i : i + 2]
            if (REPEAT if tail == head else tail) in suffixes or (
                is_target(whole := head + tail)
                and len(whole) >= SHORTEST_WHOLE
                and min(lexicon.frequency(head), lexicon.frequency(tail)) < lexicon.frequency(whole)
            ):
                yield i, i + 1


def as_suspect(message: Message, first: int, last: int, lang: str) -> Suspect:
    return Suspect(first, last, " ".join(message.forms[first : last + 1]), lang)


@dataclass
class JoinScreen:
    """`suffixes` are those that people type apart from their word."""

    lexicon: str
    suffixes: Sequence[str] = ()

    def open(self, store: Store) -> Flag:
        return partial(self._flag, store.model(self.lexicon, Lexicon), frozenset(self.suffixes))

    def _flag(self, lexicon: Lexicon, suffixes: Container[str], message: Message, lang: str) -> Flagged:
        spans = joinable(message, lexicon, suffixes)
        return [as_suspect(message, first, last, lang) for first, last in spans if message.lang_of(first) == lang], []
