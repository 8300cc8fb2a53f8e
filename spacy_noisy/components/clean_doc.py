"""A Doc of the clean text, whose tokens and spans map back to the raw text."""

from functools import cache

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..rewriting.alignment import raw_span, shifts
from ..scanning.clitics import Clitics
from ..variants import load_config, variant_names
from .records import record_of
from .stages import Stage
from .tokenizer import Tokenizer, splitters

KEY = "spacy_noisy.shifts"


@cache
def _splitters(lang: str) -> tuple[Clitics, Stage | None]:
    settings = load_config(lang)["nlp"]["tokenizer"] if lang in variant_names() else {}
    return splitters(lang, **{name: value for name, value in settings.items() if not name.startswith("@")})


def normalized_doc(doc: Doc, other: Language | None = None) -> Doc:
    """A Doc of `doc._.normalized`, tokenized by the pipeline `other` or else by this package's tokenizer."""
    record = record_of(doc)
    if "normalized" not in record:
        raise ValueError("This Doc has not been normalized. Run it through spacy_noisy.load() or the noisy component.")
    tokenize = other.make_doc if other else Tokenizer(doc.vocab, *_splitters(doc.lang_ or "xx"))
    clean = tokenize(record["normalized"])
    clean.user_data[KEY] = shifts(record["edits"])
    return clean


def get_raw_span(part: Token | Span) -> tuple[int, int]:
    start, end = (part.idx, part.idx + len(part)) if isinstance(part, Token) else (part.start_char, part.end_char)
    return raw_span(part.doc.user_data.get(KEY, ()), start, end)
