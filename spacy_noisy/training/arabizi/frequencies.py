"""How often each Arabic spelling is meant by someone who types Arabizi."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

lazy import wordfreq

from ..detection.frequencies import Frequencies, commonest, mixture, respelled
from ..transliteration.corpora import Pair
from .corpora import ARABIC_WORD, plain_arabic

WORDS = 160_000
WEIGHTS = {
    "labelled": 1.0,
    "darija": 0.5,
    "tweets": 0.4,
    "wordfreq": 0.3,
    "wikipedia": 0.2,
    "maghrebi tweets": 0.1,
    "eastern tweets": 0.05,
    "egyptian": 0.05,
    "wiktionary": 0.05,
}
# Casual writers drop the hamza of an alif, and the dots of a final ة or ي. Edited text decides.
CASUAL = str.maketrans("أإآةى", "اااهي")
CLEAR_MAJORITY = 5
# Darija's present tense is mostly written كيكتب, where the reference spelling is كايكتب.
SHORT_PRESENT = re.compile("^(و?)(م?)ا?ك(?=[يتن]...)")
# It also has no silent alif after a verb's plural ending.
SILENT_ALIF = re.compile("^(?!ال)(...+و)ا$")


def _count(lines: Sequence[str]) -> Counter[str]:
    return Counter(ARABIC_WORD.findall("\n".join(lines)))


class ReferenceSpelling:
    """Respells a word of the corpora, given lines of edited standard Arabic."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.edited = edited = _count(lines)
        self.usual = {word.translate(CASUAL): word for word in sorted(edited, key=edited.__getitem__)}

    def __call__(self, word: str) -> str:
        if plural := SILENT_ALIF.match(word):
            return self(plural[1])
        usual = self.usual.get(word.translate(CASUAL))
        if usual is None:
            return SHORT_PRESENT.sub(lambda found: f"{found[1]}{'ما' * bool(found[2])}كا", word)
        is_careless = self.edited[usual] > CLEAR_MAJORITY * self.edited[word]
        return usual if is_careless and not word.endswith("ي") else word


def reference_texts(texts: Mapping[str, Sequence[str]], spelling: ReferenceSpelling) -> dict[str, list[str]]:
    respell = cache(spelling)
    return {name: [ARABIC_WORD.sub(lambda word: respell(word[0]), line) for line in own] for name, own in texts.items()}


def word_frequencies(
    texts: Mapping[str, Sequence[str]], spelling: ReferenceSpelling, pairs: Iterable[Pair], listed: Iterable[str]
) -> Frequencies:
    """From texts in the reference spelling, wordfreq, the labelled pairs and the words `listed` in Wiktionary."""
    counts: dict[str, Mapping[str, float]] = {name: _count(lines) for name, lines in texts.items()}
    packaged = wordfreq.get_frequency_dict("ar")
    counts["wordfreq"] = respelled(packaged, lambda word: map(spelling, ARABIC_WORD.findall(plain_arabic(word))))
    labelled: Frequencies = defaultdict(float)
    for pair in pairs:
        labelled[pair.target] += pair.weight
    counts["labelled"] = labelled
    counts["wiktionary"] = dict.fromkeys(map(spelling, filter(ARABIC_WORD.fullmatch, listed)), 1)
    blended = mixture(*((weight, counts[name]) for name, weight in WEIGHTS.items()))
    return {word: blended[word] for word in commonest(blended, WORDS)}
