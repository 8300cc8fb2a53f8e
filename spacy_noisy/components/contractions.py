"""spaCy's own splits and norms for a language, so that its stock models meet the tokens that they know."""

from functools import cache

from spacy.symbols import NORM, ORTH
from spacy.util import get_lang_class

from ..scanning.scanner import fold


@cache
def contractions(lang: str) -> dict[str, list[tuple[str, str]]]:
    exceptions: dict[str, list[dict[int, str]]] = get_lang_class(lang).Defaults.tokenizer_exceptions
    return {
        word: [(token[ORTH], token.get(NORM, token[ORTH]).lower()) for token in tokens]
        for word, tokens in exceptions.items()
        if len(tokens) > 1 and word == fold(word) and word.replace("'", "").isalpha()
    }
