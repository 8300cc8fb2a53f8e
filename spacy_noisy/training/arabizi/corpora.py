"""Reads the Arabic and Arabizi training data."""

import csv
import re
import tarfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...lookups.store import Store
from ...lookups.tables import read_rows
from ...morphology.letters import bare
from ...transliteration.directions import plain_latin
from ...transliteration.languages import language
from ...transliteration.transliterator import STRETCHED
from .. import arabic_corpora as corpora
from ..detection.frequencies import read_lines

LANGUAGE = language("ary")
ARABIC_WORD = re.compile("[ء-غف-يڭ]+")
# The first articles give frequencies as good as those of all, in a third of the time.
WIKIPEDIA_LINES = 60_000


class Word(NamedTuple):
    text: str
    lang: str


def plain_arabic(text: str) -> str:
    return bare(LANGUAGE.standardize(text))


def typed_form(word: str) -> str:
    """As the transliterator sees a word."""
    return STRETCHED.sub(r"\1\1", plain_latin(word))


def labelled(name: str) -> dict[str, str]:
    """The Arabic spelling of each typed form in one of the model-labelled tables."""
    rows = read_rows(Store(), str(Path(__file__).with_name(f"{name}.tsv")), 2)
    return {typed: arabic for arabic, forms in rows for typed in forms.split()}


def doda_sentences(data: Path) -> list[str]:
    return [row["darija"] for row in csv.DictReader(read_lines(data / "ar/doda/sentences.csv"))]


def narabizi_sentences(data: Path) -> list[list[Word]]:
    """The words as typed. One that the treebank splits is Arabic only if all its parts are."""
    sentences = []
    for block in "\n".join(read_lines(data / "ar/ud_narabizi/qaf_arabizi-ud-train.conllu.gz")).split("\n\n"):
        rows, words = (line.split("\t") for line in block.splitlines() if not line.startswith("#")), []
        for row in rows:
            first, _, last = row[0].partition("-")
            parts = list(islice(rows, int(last) - int(first) + 1)) if last else [row]
            origins = re.findall(r"LangO=([a-z]+)", " ".join(part[-1] for part in parts))
            words.append(Word(row[1], next((lang for lang in origins if lang not in ("ar", "msa")), "ar")))
        sentences.append(words)
    return sentences


def arabic_texts(data: Path) -> dict[str, list[str]]:
    """Each corpus's lines, without vowel marks."""
    folder = data / "ar"

    texts = {
        "maghrebi tweets": corpora.qcri_texts(folder, "ary"),
        "eastern tweets": [text for variety in ("arz", "apc", "afb") for text in corpora.qcri_texts(folder, variety)],
        "tweets": [text for text, _ in corpora.tweets(folder, ["training_data.csv.gz"])],
        "darija": read_lines(folder / "oldi_seed/ary_Arab.gz") + read_lines(folder / "marsum/MArSum1_test.txt.gz"),
        "egyptian": [article.replace("\n", " ") for article in corpora.egyptian_articles(folder)[::4]],
        "wikipedia": [line.rstrip() for line in corpora.wikipedia(folder)[:WIKIPEDIA_LINES]],
    }
    return {name: plain_arabic("\n".join(dict.fromkeys(lines))).split("\n") for name, lines in texts.items()}


def dialect_entries(data: Path) -> Iterator[list[str]]:
    """The forms of each Moroccan and Egyptian Wiktionary entry, in either script."""
    for path in sorted((data / "ar/wiktionary").glob("*_dictionary.tsv")):
        for line in read_lines(path):
            yield LANGUAGE.standardize(line.partition("\t")[0]).split("|")


def pronunciations(data: Path) -> list[tuple[str, str]]:
    """WikiPron's words and their sounds. IPA's j is Arabizi's y."""
    rows = (line.split("\t") for line in read_lines(data / "ar/wiktionary/wikipron_ary_arab_broad.tsv"))
    return [(plain_arabic(word), sounds.replace(" ", "").replace("j", "y")) for word, sounds in rows]


def vowelled_forms(data: Path) -> list[str]:
    """The inflected forms of Wiktionary's standard Arabic, from the index of a StarDict dictionary."""
    with tarfile.open(next((data / "ar/wiktionary").glob("*.tar.gz"))) as archive:
        index = archive.extractfile(next(name for name in archive.getnames() if name.endswith(".syn")))
        assert index
        # Each form ends with a zero byte, and four bytes that number its entry.
        return [form.decode() for form in re.findall(rb"([^\0]+)\0.{4}", index.read(), re.DOTALL)]
