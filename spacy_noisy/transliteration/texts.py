"""The two conversions for one string, whatever else it holds."""

from .directions import Direction, to_latin, to_native

MOST_SPELLINGS = 5
# No lexicon vouches for a romanization, and one far less likely than the best is a slip of the keys.
LEAST_ROMANIZATION = 0.02


def transliterate(word: str, lang: str) -> list[str]:
    """Up to five native spellings of a romanized word, best first.

    Case and accents are ignored. Whatever is not a Latin-script word stays as it is, so the list is never empty.
    """
    return _convert(word, to_native(lang))


def romanize(word: str, lang: str) -> list[str]:
    """Up to five ways in which people type a native word, best first. Other scripts and punctuation stay."""
    return _convert(word, to_latin(lang), LEAST_ROMANIZATION)


def _convert(text: str, direction: Direction, least: float = 0) -> list[str]:
    """The best spelling of every word, then the likeliest versions that differ from that in one word."""
    if not isinstance(text, str):
        raise TypeError(f"Expected one string, not {type(text).__name__}")
    parts = direction.split(text)
    runners_up = []
    for place, candidates in zip(range(1, len(parts), 2), direction.convert(parts[1::2]), strict=True):
        if candidates:
            (parts[place], best), *others = candidates
            runners_up += [(-chance / best, place, spelling) for spelling, chance in others if chance >= least * best]
    chosen = sorted(runners_up)[: MOST_SPELLINGS - 1]
    return ["".join(parts), *("".join([*parts[:place], other, *parts[place + 1 :]]) for _, place, other in chosen)]
