"""Running text of each variety. Every fifth post of QCRI, and sentence of UD PUD, is held out."""

import csv
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...morphology.letters import bare

LETTERS = re.compile("[\u0621-\u063a\u0641-\u064aپچڤڭگݣ]+")
LINKS = re.compile(r"(?:https?://|[@#])\S+")
QCRI = {"arz": "egy", "ary": "mgr", "apc": "lev", "afb": "glf"}
SARCASM = {"arb": "msa", "arz": "egypt", "ary": "magreb", "apc": "levant", "afb": "gulf"}
HELD_OUT = 5


def _lines(path: Path) -> Iterator[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        yield from file


def posts(data: Path, variety: str) -> Iterator[str]:
    """Text as people type it."""
    for path in sorted((data / "ar/arsarcasm_v2").glob("*.csv*")):
        yield from (row["tweet"] for row in csv.DictReader(_lines(path)) if row["dialect"] == SARCASM[variety])
    if variety in QCRI:
        tweets = (data / f"ar/qcri/ar-{QCRI[variety]}.seg").read_text("utf-8").strip("\n").split("\n\n")
        for number, tweet in enumerate(tweets, 1):
            if number % HELD_OUT:
                yield " ".join(line.split("\t")[0] for line in tweet.split("\n"))


def articles(data: Path, variety: str) -> Iterator[str]:
    """Edited text."""
    if variety == "arb":
        yield from (line for line in _lines(data / "ar/wikipedia_msa/arwiki_20170120.txt.gz") if line[0] != "<")
    if variety == "arz":
        for line in _lines(data / "ar/wikipedia_egy/arzwiki_20181020.jsonl.gz"):
            yield from json.loads(line)["text"].splitlines()
    if variety == "ary":
        for row in csv.DictReader(_lines(data / "ar/marsum/MArSum1_test.txt.gz"), delimiter=" "):
            yield from f"{row['text']}\n{row['summary'] or ''}".splitlines()
    if variety in ("arz", "ary"):
        yield from _lines(data / f"ar/oldi_seed/{variety}_Arab.gz")


def words_of(text: str) -> list[str]:
    return LETTERS.findall(bare(LINKS.sub(" ", text)))


def count_words(texts: Iterator[str]) -> Counter[str]:
    """Repeated lines count once."""
    return Counter(word for text in dict.fromkeys(texts) for word in words_of(text))


def treebank_lemmas(data: Path) -> Counter[tuple[str, str]]:
    """How often each vowelled lemma of UD PUD has each part of speech."""
    sentences = "".join(_lines(data / "ar/ud_arabic_pud/ar_pud-ud-test.conllu.gz")).split("\n\n")
    rows = (line.split("\t") for n, own in enumerate(sentences, 1) if n % HELD_OUT for line in own.splitlines())
    return Counter((row[2], row[3]) for row in rows if len(row) > 3 and LETTERS.fullmatch(bare(row[2])))
