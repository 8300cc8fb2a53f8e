"""The Arabic texts that have no labels but their variety."""

import csv
import gzip
import html
import json
from collections.abc import Iterator
from pathlib import Path

_VARIETIES = {"msa": "arb", "egypt": "arz", "magreb": "ary", "levant": "apc", "gulf": "afb"}


def _lines(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        yield from file


def wikipedia(data: Path) -> list[str]:
    return list(_lines(data / "wikipedia_msa/arwiki_20170120.txt.gz"))


def egyptian_wikipedia(data: Path) -> list[str]:
    articles = map(json.loads, _lines(data / "wikipedia_egy/arzwiki_20181020.jsonl.gz"))
    return [line for article in articles for line in html.unescape(article["text"]).split("\n") if line]


def tweets(data: Path) -> list[tuple[str, str]]:
    """Each with its variety."""
    with (data / "arsarcasm_v2/testing_data.csv").open(encoding="utf-8", newline="") as file:
        rows = [*csv.DictReader(_lines(data / "arsarcasm_v2/training_data.csv.gz")), *csv.DictReader(file)]
    return [(row["tweet"], _VARIETIES[row["dialect"]]) for row in rows]


def moroccan_news(data: Path, column: str) -> list[str]:
    """`column` is "text" or "summary"."""
    return [row[column] or "" for row in csv.DictReader(_lines(data / "marsum/MArSum1_test.txt.gz"), delimiter=" ")]


def translations(data: Path, variety: str) -> list[str]:
    return list(_lines(data / f"oldi_seed/{variety}_Arab.gz"))
