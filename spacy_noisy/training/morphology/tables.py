"""The reviewable tables, and the entries that feed the lexicon."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...lookups.store import SHIPPED
from ...morphology.affixes import EMPTY

ENTRIES = Path(__file__).parent / "entries"
WORD = re.compile("[\u0621-\u063a\u0641-\u0652\u0670پچڤڭگݣ]+")


class Entry(NamedTuple):
    variety: str
    source: str
    lemma: str
    pos: str
    forms: tuple[str, ...] = ()
    """A verb's presents; another word's plurals and irregular feminine."""
    root: str = ""
    origin: str = ""
    msa: str = ""
    uses: int = 0
    """In the treebank."""
    sense: int = 0
    """Tells apart the homographs of one part of speech."""
    rare: bool = False
    """Whether a homograph is much commoner."""
    gender: str = ""
    """Picks the rows `NOUN:feminine` or `NOUN:either` of stems.tsv."""


def read_table(path: Path) -> list[list[str]]:
    """Rows with their capitals, which `read_rows` would drop from tags and features."""
    lines = unicodedata.normalize("NFC", path.read_text("utf-8")).splitlines()
    return [[cell.strip() for cell in line.split("\t")] for line in lines if line.strip() and not line.startswith("#")]


def table(name: str) -> list[list[str]]:
    return read_table(SHIPPED / "arabic" / f"{name}.tsv")


def citation(lemma: str, pos: str) -> str:
    """A vowelled lemma as UD PUD writes it: without sukun, case, or a verb's last vowel."""
    lemma = unicodedata.normalize("NFC", lemma).replace("\u0652", "").replace("ٱ", "ا")
    if pos in ("VERB", "NOUN", "ADJ", "PROPN"):
        return re.sub("[\u064c-\u0650](\u0651?)$", r"\1", lemma)
    return lemma


def labelled_entries() -> Iterator[Entry]:
    """The rows of entries/VARIETY-*.tsv. Phrases are left out."""
    for path in sorted(ENTRIES.glob("*-*.tsv")):
        for row in read_table(path):
            lemma, pos, forms, root, origin, msa = (["" if cell == EMPTY else cell for cell in row] + [""] * 4)[:6]
            if WORD.fullmatch(lemma):
                listed = tuple(form for form in forms.split("|") if WORD.fullmatch(form))
                yield Entry(path.name.split("-")[0], "labelled", citation(lemma, pos), pos, listed, root, origin, msa)
