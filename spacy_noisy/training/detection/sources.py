"""The corpora and lexicons, each as word frequencies."""

import csv
import random
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import wordfreq

from ...detection.scripts import LATIN, script_of
from .frequencies import (
    Frequencies,
    as_pieces,
    commonest,
    count_words,
    mixture,
    normalized,
    read_lines,
    without,
    words_of,
)
from .recipes import Recipe, as_typed
from .romanization import romanized

SEED = 0
WORDFREQ_WORDS = 120_000
# A word of a romanized text is taken for an English loan if English uses it at least this often, relatively.
# Short words need more proof, since they coincide by chance.
LOAN_RATIO, SHORT_LOAN_RATIO, SHORT_WORD = 0.05, 3.0, 3
# What is left of a loan's frequency.
LOAN_REMAINDER = 0.01
RAREST_LOAN = 1e-6

ENGLISH_TEXTS = {"nus_sms.txt.gz": 0.12, "semeval_tweets.txt.gz": 0.08}
COMMENTS = {"ml": "mal_offensive_train.tsv.gz", "kn": "kannada_offensive.csv.gz"}
DODA_ENGLISH_COLUMNS = {"eng", "english"}


class Sources:
    """Reads the training folder. A recipe names sources as `name`, or `name:code` if the source's code differs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._readers: dict[str, tuple[float, Callable[[str], Frequencies]]] = {
            "english": (1.0, lambda _: self.english),
            "wordfreq": (1.0, _wordfreq),
            "wikipedia": (0.5, self._wikipedia),
            "romanized": (1.0, self._romanized),
            "hinglish": (0.15, self._hinglish),
            "comments": (0.5, self._comments),
            "arabizi": (1.0, self._arabizi),
            "arabic_tweets": (1.0, self._arabic_tweets),
        }

    def frequencies(self, recipe: Recipe) -> Frequencies:
        parts = []
        for source in recipe.sources:
            name, _, code = source.partition(":")
            weight, read = self._readers[name]
            part = as_pieces(read(code or recipe.language), recipe.script)
            # wordfreq's lists come from the web and social media, where every language quotes English.
            parts.append((weight, without(part, self._english_pieces) if name == "wordfreq" else part))
        mixed = mixture(*parts)
        return as_typed(mixed, recipe.language) if recipe.script == LATIN else mixed

    @cached_property
    def english(self) -> Frequencies:
        rows = (line.split("\t") for line in read_lines(self._folder / "en/twitteraae_vocab.tsv.gz"))
        tweets = {word: float(count) for count, word in rows if words_of(word) == [word]}
        texts = [(w, count_words(read_lines(self._folder / "en/text" / name))) for name, w in ENGLISH_TEXTS.items()]
        # A few of the tweets are Spanish.
        return mixture((0.45, _wordfreq("en")), (0.35, without(tweets, _wordfreq("es"))), *texts)

    @cached_property
    def _english_pieces(self) -> Frequencies:
        return as_pieces(self.english, LATIN)

    def _without_loans(self, frequencies: Frequencies) -> Frequencies:
        """Romanized text spells English words the English way, and they are to be labelled English."""

        def is_loan(word: str, frequency: float) -> bool:
            ratio = SHORT_LOAN_RATIO if len(word) <= SHORT_WORD else LOAN_RATIO
            return self.english.get(word, 0.0) > max(ratio * frequency, RAREST_LOAN)

        return normalized({w: f * LOAN_REMAINDER if is_loan(w, f) else f for w, f in frequencies.items()})

    def _wikipedia(self, language: str) -> Frequencies:
        return count_words(read_lines(self._folder / f"indic/dakshina/{language}.wiki.lm.txt.gz"))

    @cached_property
    def _lexicons(self) -> dict[str, dict[str, Frequencies]]:
        lexicons: dict[str, dict[str, Frequencies]] = defaultdict(lambda: defaultdict(dict))
        for path in (self._folder / "indic/dakshina").glob("*.translit.*"):
            for native, latin, count in (line.split("\t") for line in read_lines(path)):
                lexicons[path.name.partition(".")[0]][native][latin] = float(count)
        return lexicons

    @cached_property
    def _attested(self) -> set[str]:
        return {latin for lexicon in self._lexicons.values() for spellings in lexicon.values() for latin in spellings}

    def _romanized(self, language: str) -> Frequencies:
        lexicon = self._lexicons[language]
        parts = [(1.0, self._wikipedia(language)), (0.05, dict.fromkeys(lexicon, 1.0))]
        if language in wordfreq.available_languages():
            parts.append((0.6, _wordfreq(language)))
        for path in (self._folder / "indic/opensubtitles_freq").glob(f"{language}_*.txt.gz"):
            parts.append(
                (0.4, {word: float(count) for word, count in (line.rsplit(" ", 1) for line in read_lines(path))})
            )
        script = script_of("".join(lexicon))
        native_words = {word: frequency for word, frequency in mixture(*parts).items() if script_of(word) == script}
        return self._without_loans(romanized(native_words, lexicon, self._attested, random.Random(SEED)))

    def _hinglish(self, _: str) -> Frequencies:
        """The words of Hinglish queries that their English originals lack, and the Hindi words of labelled tweets."""
        added: list[str] = []
        for path in sorted((self._folder / "indic/hinglish_top").glob("*.tsv.gz")):
            for english, mixed, *_rest in (line.split("\t") for line in read_lines(path)[1:]):
                added += sorted(set(words_of(mixed)) - set(words_of(english)))
        rows = (line.split("\t") for line in read_lines(self._folder / "indic/hi_en_tweets.tsv") if line)
        tweets = count_words(row[0] for row in rows if row[1] == "hi")
        return mixture((1, self._without_loans(count_words(added))), (0.5, tweets))

    def _comments(self, language: str) -> Frequencies:
        lines = dict.fromkeys(read_lines(self._folder / "indic/dravidian_codemix" / COMMENTS[language]))
        # Each line starts with a label, which for comments in other languages is `not-` and the language's name.
        texts = (line.replace("\t", ",").partition(",")[2] for line in lines if not line.startswith("not-"))
        return self._without_loans(as_pieces(count_words(texts), LATIN))

    def _arabizi(self, _: str) -> Frequencies:
        def darija(path: Path) -> list[str]:
            rows = csv.DictReader(read_lines(path))
            return [
                cell for row in rows for key, cell in row.items() if key and cell and key not in DODA_ENGLISH_COLUMNS
            ]

        doda = self._folder / "ar/doda"
        entries = [cell for path in sorted(doda.glob("*categories/*.csv")) for cell in darija(path)]
        treebank = read_lines(self._folder / "ar/ud_narabizi/qaf_arabizi-ud-train.conllu.gz")
        # The sentences have the words as typed; the tokens, some of them parts of words, say which are French.
        french = {line.split("\t")[1].lower() for line in treebank if "LangO=fr" in line}
        french -= {line.split("\t")[1].lower() for line in treebank if "LangO=ar" in line}
        algerian = count_words(line.removeprefix("# text =") for line in treebank if line.startswith("# text ="))
        algerian = {word: frequency for word, frequency in algerian.items() if word not in french}
        moroccan = count_words(darija(doda / "sentences.csv"))
        return self._without_loans(mixture((0.45, moroccan), (0.15, count_words(entries)), (0.4, algerian)))

    def _arabic_tweets(self, _: str) -> Frequencies:
        return count_words(read_lines(self._folder / "ar/arsarcasm_v2/training_data.csv.gz"))


def _wordfreq(code: str) -> Frequencies:
    frequencies = wordfreq.get_frequency_dict(code)
    # wordfreq writes every number of two digits or more as zeros.
    kept = {word: frequencies[word] for word in commonest(frequencies, WORDFREQ_WORDS) if "00" not in word}
    # It would otherwise hold every list that it has served, which takes gigabytes.
    wordfreq.get_frequency_dict.cache_clear()
    wordfreq.get_frequency_list.cache_clear()
    return kept
