"""Word frequency distributions, and the arithmetic on them."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import regex

from ...detection import script_of
from ...detection.features import pieces

Frequencies = dict[str, float]

_NOT_PROSE = regex.compile(r"(?:[@#&\\]|https?:|www\.)\S+|<[^>\s]*>|\[[A-Z]+\]|\S*\d{3}\S*")
_WORD = regex.compile(r"[\p{L}\p{M}\d\u200c\u200d]+(?:'\p{L}+)*")


def read_lines(path: Path) -> list[str]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return content.decode().replace("\r", "").strip("\n").split("\n")


def words_of(text: str) -> list[str]:
    """Lowercased words, without handles, tags, links and long numbers."""
    return _WORD.findall(_NOT_PROSE.sub(" ", text).lower().replace("’", "'"))


def count_words(lines: Iterable[str]) -> Frequencies:
    return normalized(Counter(words_of("\n".join(lines))))


def normalized(counts: Mapping[str, float]) -> Frequencies:
    total = sum(counts.values())
    return {word: count / total for word, count in counts.items()}


def mixture(*parts: tuple[float, Mapping[str, float]]) -> Frequencies:
    mixed: Frequencies = defaultdict(float)
    for weight, part in parts:
        for word, frequency in normalized(part).items():
            mixed[word] += weight * frequency
    return normalized(mixed)


def respelled(frequencies: Frequencies, spellings: Callable[[str], Iterable[str]]) -> Frequencies:
    """Each word's frequency goes to every one of its `spellings`."""
    result: Frequencies = defaultdict(float)
    for word, frequency in frequencies.items():
        for spelling in spellings(word):
            result[spelling] += frequency
    return normalized(result)


def as_pieces(frequencies: Frequencies, script: str) -> Frequencies:
    """The distribution over what the detector looks up, in one script."""
    return respelled(frequencies, lambda word: (piece for piece in pieces(word) if script_of(piece) == script))


def commonest(frequencies: Frequencies, count: int) -> list[str]:
    return sorted(frequencies, key=frequencies.__getitem__, reverse=True)[:count]


def without(frequencies: Frequencies, intruder: Frequencies) -> Frequencies:
    """Subtract the text in another language that a corpus holds, measured on that language's commonest words."""
    frequencies = normalized(frequencies)
    ratios = sorted(frequencies.get(word, 0.0) / intruder[word] for word in commonest(intruder, 100))
    # Content words are quoted more than function words are, hence the margin.
    share = 3 * ratios[len(ratios) // 3]
    left = {word: frequency - share * intruder.get(word, 0.0) for word, frequency in frequencies.items()}
    return normalized({word: frequency for word, frequency in left.items() if frequency > 0})
