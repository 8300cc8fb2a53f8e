"""Makes labelled messages out of clean ones, by typing them the way that the labelled data says people do."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ..lexicon import INFORMAL, Lexicon
from ..message import Message
from ..selection.channel import Channel
from .posts import UNSURE, Post

KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {
    key: "".join(near[max(column - 1, 0) : column + 2] for near in KEYBOARD[max(row - 1, 0) : row + 2]).replace(key, "")
    for row, keys in enumerate(KEYBOARD)
    for column, key in enumerate(keys)
}


class Typist:
    """`meanings` gives, for each form, the share of its uses that stand for each word."""

    def __init__(self, meanings: Mapping[str, Mapping[str, float]], lexicon: Lexicon, channel: Channel) -> None:
        self.channel = channel
        self.random = random.Random(0)
        self.ambiguous = {form for form, shares in meanings.items() if sum(shares.values()) > 0.4}
        self.variants: dict[str, dict[str, float]] = defaultdict(dict)
        for form, shares in meanings.items():
            for word, share in shares.items():
                if " " not in form:
                    # The root flattens the odds, so that rare spellings get their turn.
                    uses = share * 10 ** float(lexicon.traits[lexicon.index.get(form, -1), INFORMAL])
                    self.variants[word][form] = uses**0.5

    def slip(self, word: str) -> str:
        """A typo of `word`: a keyboard slip, or the likeliest, by the channel, of several random edits."""
        pick = self.random.choice

        def edit(letters: str | None) -> str:
            at = self.random.randrange(len(word))
            new = pick(letters or _NEIGHBOURS.get(word[at], word[at]))
            head, own, tail = word[:at], word[at], word[at + 1 :]
            return head + pick([tail, own + own + tail, new + tail, own + new + tail, tail[:1] + own + tail[1:]])

        if self.random.random() < 0.4:
            return edit(None)
        typos = sorted({edit("aeiouyzskcdtfhwnr") for _ in range(8)} - {word, ""}) or [word]
        return min(typos, key=lambda typo: sum(self.channel.edit_costs(word, typo)) + 2 * self.random.random())

    def retype(self, texts: Iterable[str], weight: float) -> Iterator[Post]:
        for text in texts:
            rate = self.random.choice([0.03, 0.06, 0.1, 0.2, 0.4, 0.8])
            message = Message(text.lower() if self.random.random() < 0.2 + rate else text)
            parts, labels = [], {}
            for i, piece in enumerate(message.pieces):
                typed, variants = piece.form, self.variants.get(piece.form)
                if piece.form in self.ambiguous:
                    labels[i, i] = UNSURE  # The text is not known to be clean.
                elif variants and piece.kind == "word" and self.random.random() < rate:
                    (typed,) = self.random.choices(list(variants), list(variants.values()))
                elif typed.isalpha() and len(typed) > 3 and self.random.random() < 0.02:
                    typed = self.slip(typed)
                if typed != piece.form:
                    labels[i, i] = piece.form
                    typed = typed.capitalize() if piece.text[0].isupper() else typed
                space = " " * (piece.width > len(piece.text))
                parts.append((piece.text if typed == piece.form else typed) + space)
            retyped = "".join(parts)
            if len(Message(retyped).pieces) == len(parts):
                yield Post(retyped, labels, weight)
