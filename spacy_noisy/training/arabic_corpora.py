"""Reads the Arabic corpora. `data` is their folder."""

import csv
import gzip
import html
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

VARIETIES = {"msa": "arb", "egypt": "arz", "magreb": "ary", "levant": "apc", "gulf": "afb"}
"""By their names in ArSarcasm."""
QCRI = {"arz": "egy", "apc": "lev", "afb": "glf", "ary": "mgr"}

Rows = list[list[str]]


def _lines(path: Path) -> Iterator[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        yield from file


def read_blocks(path: Path) -> list[Rows]:
    """Rows with tabs between their cells, and a blank line between sentences."""
    blocks = "".join(_lines(path)).strip("\n").split("\n\n")
    return [[line.split("\t") for line in block.split("\n")] for block in blocks]


def qcri_posts(data: Path, variety: str) -> list[Rows]:
    """Rows of word, segments and tags."""
    return read_blocks(data / f"qcri/ar-{QCRI[variety]}.seg")


def qcri_texts(data: Path, variety: str) -> list[str]:
    return [" ".join(row[0] for row in post) for post in qcri_posts(data, variety)]


def pud_sentences(data: Path) -> list[Rows]:
    """The CoNLL-U rows."""
    blocks = read_blocks(data / "ud_arabic_pud/ar_pud-ud-test.conllu.gz")
    return [[row for row in rows if row[0].isdigit()] for rows in blocks]


def wikipedia(data: Path) -> list[str]:
    """With the lines that open and close an article, which start with <."""
    return list(_lines(data / "wikipedia_msa/arwiki_20170120.txt.gz"))


def egyptian_articles(data: Path) -> list[str]:
    return [json.loads(line)["text"] for line in _lines(data / "wikipedia_egy/arzwiki_20181020.jsonl.gz")]


def egyptian_wikipedia(data: Path) -> list[str]:
    return [line for article in egyptian_articles(data) for line in html.unescape(article).split("\n") if line]


def tweets(data: Path, parts: Sequence[str] = ("training_data.csv.gz", "testing_data.csv")) -> list[tuple[str, str]]:
    """Each with its variety."""
    rows = (row for part in parts for row in csv.DictReader(_lines(data / "arsarcasm_v2" / part)))
    return [(row["tweet"], VARIETIES[row["dialect"]]) for row in rows]


def moroccan_news(data: Path, column: str) -> list[str]:
    """`column` is "text" or "summary"."""
    return [row[column] or "" for row in csv.DictReader(_lines(data / "marsum/MArSum1_test.txt.gz"), delimiter=" ")]


def translations(data: Path, variety: str) -> list[str]:
    return list(_lines(data / f"oldi_seed/{variety}_Arab.gz"))
