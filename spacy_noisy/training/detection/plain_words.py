"""The word list of a `Screen`."""

from itertools import compress

from ...detection.word_model import WordModel
from ...lookups.archive import Array, pack_strings
from .frequencies import Frequencies, commonest

CANDIDATES = 45_000
# A word is still plain if another language uses it up to this many nats more often.
TOLERANCE = 2.5


def plain_words(model: WordModel, language: str, frequencies: Frequencies) -> dict[str, Array]:
    words = [word for word in commonest(frequencies, CANDIDATES) if word.isascii() and not word.isdigit()]
    scores = model.log_probabilities(words)
    is_plain = scores[:, model.languages.index(language)] + TOLERANCE >= scores.max(axis=1)
    return {"language": pack_strings([language]), "words": pack_strings(compress(words, is_plain))}
