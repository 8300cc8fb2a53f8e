"""Makes labelled messages out of clean ones, by typing them the way that the labelled data says people do."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from ..lexicon import CAPITALIZED, INFORMAL, Lexicon
from ..message import Message
from ..scanning.scanner import NUMBER
from ..screens.dictionary import looks_like_name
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

    def __init__(
        self, meanings: Mapping[str, Mapping[str, float]], lexicon: Lexicon, channel: Channel, seed: int = 0
    ) -> None:
        self.meanings, self.lexicon, self.channel = meanings, lexicon, channel
        self.random = random.Random(seed)
        self.letters = "".join(lexicon.targets[:200]) if lexicon.by_letters else "aeiouyzskcdtfhwnr"
        self.ambiguous = {form for form, shares in meanings.items() if sum(shares.values()) > 0.4}
        self.variants: dict[str, dict[str, float]] = defaultdict(dict)
        for form, shares in meanings.items():
            for word, share in shares.items():
                if form.isalnum():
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
        typos = sorted({edit(self.letters) for _ in range(8)} - {word, ""}) or [word]
        return min(typos, key=lambda typo: sum(self.channel.edit_costs(word, typo)) + 2 * self.random.random())

    def retype(self, texts: Iterable[str], weight: float) -> Iterator[Post]:
        for text in texts:
            rate = self.random.choice([0.03, 0.06, 0.1, 0.2, 0.4, 0.8])
            message = Message(text.lower() if self.random.random() < 0.2 + rate else text)
            careful = text[:1].isupper() and "'" in text
            parts, labels = [], {}
            for i, (own, form) in enumerate(zip(message.texts, message.forms, strict=True)):
                typed, variants = form, self.variants.get(form)
                if form.isdigit() or (form == NUMBER and own.isdigit() and len(own) < 3):
                    typed = form = own = self.random.choice("224")  # A quantity, among noise.
                elif form in self.ambiguous:
                    # A writer who uses apostrophes and capitals can be taken to mean "its" and "ill".
                    if not (careful and self.lexicon.is_known(form) and sum(self.meanings[form].values()) < 0.75):
                        labels[i, i] = UNSURE
                elif looks_like_name(message, i):
                    pass
                elif variants and message.kinds[i] == "word" and self.random.random() < rate:
                    (typed,) = self.random.choices(list(variants), list(variants.values()))
                elif form.isalpha() and len(form) > 3 and self.random.random() < 0.02:
                    typed = self.slip(form)
                if typed != form:
                    labels[i, i] = form
                parts.append(own if typed == form else typed.capitalize() if own[0].isupper() else typed)
            yield from respelled(message, parts, labels, weight)

    def rename(self, texts: Iterable[str], weight: float) -> Iterator[Post]:
        """Messages whose names look like noise (Lil, Kay, B4) and are right as typed; fewer with capitalized noise."""
        forms = {form: odds for variants in self.variants.values() for form, odds in variants.items() if len(form) > 1}
        # Nobody is called Thx or Dont: the forms that pass for names are those that the corpora have as names.
        names = sorted(form for form in forms if not any(form == word.replace("'", "") for word in self.meanings[form]))
        traits = self.lexicon.traits[[self.lexicon.index.get(name, -1) for name in names]]
        likeness = (traits[:, CAPITALIZED] / 4) ** 3 + [0.3 * (not name.isalpha() and len(name) < 4) for name in names]
        odds = list(accumulate(likeness * [forms[name] ** 0.5 for name in names]))
        for message in map(Message, texts):
            parts = list(message.texts)
            if named := [i for i, text in enumerate(parts) if looks_like_name(message, i) or _is_initials(message, i)]:
                at, (name,) = self.random.choice(named), self.random.choices(names, cum_weights=odds)
                name = self.slip(message.forms[at]) if self.random.random() < 0.3 else name
                parts[at] = name.upper() if parts[at].isupper() else name.capitalize()
                yield from respelled(message, parts, {(i, i): UNSURE for i in range(len(parts)) if i != at}, weight)
            elif parts and self.random.random() < 0.35:
                at = self.random.randrange(len(parts))
                if parts[at].islower() and (variants := self.variants.get(message.forms[at])):
                    (typed,) = self.random.choices(list(variants), list(variants.values()))
                    parts[at] = self.random.choice([typed.capitalize(), typed.upper()])
                    labels = {(i, i): message.forms[i] if i == at else UNSURE for i in range(len(parts))}
                    yield from respelled(message, parts, labels, weight)


def _is_initials(message: Message, i: int) -> bool:
    return 1 < len(message.texts[i]) < 5 and message.texts[i].isupper() and not message.text.isupper()


def respelled(message: Message, parts: list[str], labels: dict[tuple[int, int], str], weight: float) -> Iterator[Post]:
    """The post, unless a new spelling scans differently and the labels would be out of step."""
    text = "".join(part if message.is_glued(i) else f"{part} " for i, part in enumerate(parts))
    if len(Message(text).texts) == len(parts):
        yield Post(text, labels, weight)
