"""Native word frequencies, blended from every source that a language has."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import regex
import wordfreq

from ...transliteration.languages import Language
from .chat import everyday_pairs
from .corpora import LONGEST_WORD, mined_pairs, read_lines, typed_pairs
from .tessdata import traineddata_words

WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d]*")
WEIGHTS = {
    "wikipedia": 1.0,
    "wordfreq": 1.0,
    "subtitles": 0.3,
    "everyday": 0.2,
    "tesseract": 0.2,
    "tessdata": 0.05,
    "dakshina": 0.01,
    "aksharantar": 0.003,
}


def sources(data: Path, tessdata: Path, language: Language, alphabet: set[str]) -> dict[str, Mapping[str, float]]:
    """Each source's words, with weights in proportion to their frequency there."""

    def tally(entries: Iterable[tuple[str, float]]) -> Mapping[str, float]:
        counts: dict[str, float] = {}
        for text, count in entries:
            for word in WORD.findall(text):
                word = word.rstrip("\u200c\u200d")
                if len(word) <= LONGEST_WORD and alphabet.issuperset(word):
                    counts[word] = counts.get(word, 0) + count
        return counts

    def lines(pattern: str) -> list[str]:
        return [line for path in sorted((data / "indic").glob(pattern)) for line in read_lines(path, language)]

    code = language.code
    packaged = wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}
    subtitles = (line.rpartition(" ") for line in lines(f"opensubtitles_freq/{code}_*.gz"))
    tesseract = lines(f"tesseract_wordlists/{language.iso3}.wordlist.gz")
    everyday = dict.fromkeys(pair.target for pair in everyday_pairs(language))
    recognized = traineddata_words(tessdata / f"{language.iso3}.traineddata")
    return {
        "wikipedia": tally((line, 1) for line in lines(f"dakshina/{code}.wiki.lm.txt.gz")),
        "wordfreq": tally((language.standardize(word), share) for word, share in packaged.items()),
        "subtitles": tally((word, int(count)) for word, _, count in subtitles),
        # These lists have no counts but are sorted by frequency, so Zipf's law supplies them.
        "tesseract": tally((word, 1 / rank) for rank, word in enumerate(tesseract, 50)),
        "everyday": tally((word, 1 / rank) for rank, word in enumerate(everyday, 100)),
        "tessdata": tally((language.standardize(word), 1) for word in recognized),
        "dakshina": tally((word, 1) for word in {pair.target for pair in typed_pairs(data, language)}),
        "aksharantar": tally((pair.target, 1) for pair in mined_pairs(data, language, alphabet)),
    }


def blend(found: Mapping[str, Mapping[str, float]]) -> dict[str, float]:
    total = sum(WEIGHTS[name] for name, counts in found.items() if counts)
    frequencies: dict[str, float] = {}
    for name, counts in found.items():
        size = sum(counts.values())
        for word, count in counts.items():
            frequencies[word] = frequencies.get(word, 0) + WEIGHTS[name] / total * count / size
    return frequencies
