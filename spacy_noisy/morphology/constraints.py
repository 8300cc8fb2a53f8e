"""Concatenation constraints such as `host=past|present cell=!1s`, as bit masks that unify by `&`."""

from collections.abc import Iterable, Iterator

OTHER = "other"
"""Stands for every value that no affix names."""


def among(name: str, choice: str) -> bool:
    """Whether a cell like `*`, `arz|ary` or `!arb` takes in `name`."""
    return choice == "*" or (name in choice.removeprefix("!").split("|")) != choice.startswith("!")


def _terms(text: str) -> Iterator[tuple[str, bool, list[str]]]:
    for term in text.split():
        name, _, values = term.partition("=")
        if values not in ("", "*"):
            yield name, values.startswith("!"), values.removeprefix("!").split("|")


class Constraints:
    """Each attribute has a bit per value, and above them a spare bit that any of them carries into when added to."""

    def __init__(self, texts: Iterable[str]) -> None:
        named: dict[str, dict[str, None]] = {}
        for text in texts:
            for name, _, values in _terms(text):
                named.setdefault(name, {}).update(dict.fromkeys(values))
        self.bits: dict[str, dict[str, int]] = {}
        self.spare, bit = 0, 1
        for name, known in named.items():
            listed = ["yes", "no"] if known.keys() <= {"yes", "no"} else [*known, OTHER]
            self.bits[name] = {value: bit << place for place, value in enumerate(listed)}
            self.spare |= bit << len(listed)
            bit <<= len(listed) + 1
        self.fields = {name: sum(bits.values()) for name, bits in self.bits.items()}
        self.free = sum(self.fields.values())

    def mask(self, text: str) -> int:
        mask = self.free
        for name, negated, values in _terms(text):
            try:
                allowed = sum(self.bits[name][value] for value in values)
            except KeyError as error:
                raise ValueError(f"No affix has the attribute or value {error} of {text!r}") from None
            mask &= ~allowed if negated else allowed | ~self.fields[name]
        return mask

    def holds(self, mask: int) -> bool:
        """Whether every attribute has a value left."""
        return (mask + self.free) & self.spare == self.spare

    def after(self, text: str) -> int:
        """What the last letter of `text` asks of the suffix that follows."""
        letters = self.bits["after"]
        return self.free & ~self.fields["after"] | letters.get(text[-1], letters[OTHER])
