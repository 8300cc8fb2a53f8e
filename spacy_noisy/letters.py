"""What a language's words look like, letter by letter: their marks, and how word-like a new spelling is."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from .lookups.archive import Array
from .lookups.store import Store
from .lookups.tables import read_rows
from .transliteration.ngrams import LetterModel

_LISTED = read_rows(Store(), "diacritics.tsv", 3)
DIGRAPHS = {row[0]: row[2] for row in _LISTED if len(row) == 3}
# Latin, Greek and Cyrillic. In the scripts between these blocks a mark is a vowel, and nobody leaves it out.
_PLAIN = {code: unicodedata.normalize("NFD", chr(code))[0] for code in [*range(0x500), *range(0x1E00, 0x1F00)]}
_PLAIN |= {ord(row[0]): row[1] for row in _LISTED}

MOST_LETTERS = 250
LEAST_SHARE = 0.001
"""A marked letter that is rarer than this belongs to foreign names."""
BEAM, MOST_TRIED = 3, 24


def bare(text: str) -> str:
    """Without diacritics, and of the same length."""
    return text if text.isascii() else text.translate(_PLAIN)


class Letters:
    """Counted from the words when a lexicon is loaded, and so free of charge on disk."""

    def __init__(self, words: Sequence[str]) -> None:
        text = "\0" + "\0".join(words) + "\0"
        codes = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)
        counts = Counter(
            {chr(code): n for code, n in zip(*np.unique(codes[codes > 0], return_counts=True), strict=True)}
        )
        alphabet = [ord(letter) for letter, _ in counts.most_common(MOST_LETTERS)]
        # 0 is the edge of a word, and 1 any letter outside the alphabet.
        self.numbers = np.ones(max(alphabet, default=0) + 2, dtype=np.uint8)
        self.numbers[[0, *alphabet]] = [0, *range(2, len(alphabet) + 2)]
        letters = self.numbers[codes.clip(max=len(self.numbers) - 1)]
        parents = np.where(letters == 0, 0, np.arange(len(letters)) - 1)
        self.model = LetterModel(parents, letters, np.roll(letters == 0, -1) & (letters != 0), len(alphabet) + 2)
        self.marked: dict[str, str] = {}
        """For a plain letter: itself, then the letters of this language that it may stand for."""
        for letter, count in counts.most_common():
            if bare(letter) != letter and count >= LEAST_SHARE * len(text):
                self.marked[bare(letter)] = self.marked.get(bare(letter), bare(letter)) + letter

    def log_probabilities(self, words: Sequence[str]) -> Array:
        width = max(map(len, words), default=0) + 1
        codes = np.array(words, dtype=f"U{width}").view(np.uint32).reshape(-1, width)
        return self.model.log_probabilities(self.numbers[codes.clip(max=len(self.numbers) - 1)])

    def with_marks(self, words: Sequence[str]) -> list[list[tuple[str, float]]]:
        """For each word, its likeliest spellings with marks added or not, and their probabilities."""
        marked = self.marked
        beams: list[list[tuple[str, float]]] = [[("", 1.0)] for _ in words]
        while unfinished := [n for n, word in enumerate(words) if len(beams[n][0][0]) < len(word)]:
            tried = []
            for n in unfinished:
                spellings = [spelling for spelling, _ in beams[n]]
                for letter in words[n][len(spellings[0]) :]:
                    choices = marked.get(letter, letter)
                    if len(spellings) * len(choices) > MOST_TRIED and len(spellings) > BEAM:
                        break
                    spellings = [spelling + choice for spelling in spellings for choice in choices]
                tried.append(spellings)
            scores = iter(np.exp(self.log_probabilities([text for own in tried for text in own])).tolist())
            for n, spellings in zip(unfinished, tried, strict=True):
                best = sorted(zip(spellings, scores, strict=False), key=lambda pair: -pair[1])[:BEAM]
                total = sum(chance for _, chance in best) or 1.0
                beams[n] = [(spelling, round(chance / total, 4)) for spelling, chance in best]
        return beams
