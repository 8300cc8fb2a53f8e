"""Plants invented names and misspellings in real messages. Both are spelled by the same rules, so only use tells."""

import random
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...lexicon import NAME, WORD, Lexicon

PLANTED, LEAST_USES = 100, 30
MISSPELLED_SHARES = (0.02, 0.05, 0.1, 0.3)
RESEMBLED = slice(300, 6000)
"""The ranks of the words that names are made from."""
_WORD = re.compile(r"(?<!\S)[a-z]+(?=[.,!?]*(?!\S))")
_ALIKE = str.maketrans("ciszkye", "kyzscia")


class Plants(NamedTuple):
    names: dict[str, str]
    """A real name, and the invented one that takes all its places."""
    slips: dict[str, tuple[str, float]]
    """A word, its misspelling, and the share of its uses that this takes."""

    def plant(self, lines: Iterable[str], choose: random.Random) -> list[str]:
        def planted(found: re.Match[str]) -> str:
            slip, share = self.slips.get(found[0], ("", 0))
            return slip if choose.random() < share else self.names.get(found[0], found[0])

        return [_WORD.sub(planted, line) for line in lines]


def _respellings(words: Iterable[str], taken: Container[str], choose: random.Random) -> Iterator[tuple[str, str]]:
    """With one letter dropped, doubled, moved or swapped for one that sounds alike."""
    for word in words:
        at = choose.randrange(1, len(word) - 1)
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        ends = [tail, letter * 2 + tail, tail[0] + letter + tail[1:], letter.translate(_ALIKE) + tail]
        if (form := head + choose.choice(ends)) not in taken:
            yield word, form


def invent_plants(lines: Sequence[str], lexicon: Lexicon, choose: random.Random) -> Plants:
    # A line's first word is often the name of whom it is for.
    uses = Counter(word for line in lines for word in _WORD.findall(line.partition(" ")[2]))
    frequent = [word for word, count in uses.items() if count >= LEAST_USES and len(word) > 3]
    traits = {word: lexicon.traits[lexicon.index.get(word, -1)] for word in frequent}
    hosts = [w for w in frequent if traits[w][NAME] > traits[w][WORD] or w not in lexicon.index]
    plain = [w for w in frequent if len(w) > 5 and traits[w][WORD] > traits[w][NAME] and lexicon.is_target(w)]
    models = [w for w in lexicon.targets[RESEMBLED] if len(w) > 5 and w.isalpha()]
    for words in (hosts, plain, models):
        choose.shuffle(words)
    taken = {*lexicon.index, *uses}
    slips = {w: (form, choose.choice(MISSPELLED_SHARES)) for w, form in _respellings(plain[:PLANTED], taken, choose)}
    names = (form for _, form in _respellings(models, taken | {form for form, _ in slips.values()}, choose))
    return Plants(dict(zip(hosts[:PLANTED], names, strict=False)), slips)
