"""The attributes of Doc and Token. Each is a view, by character span, of the Doc's record."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..detection.scripts import NO_SCRIPT, UNDETERMINED, script_of
from ..message import Edit, Message
from ..rewriting.alignment import FALSE_FRIENDS, overlapping, view
from ..scanning.scanner import PLACEHOLDERS, fold
from ..tagging.layout import morphemes_of
from .clean_doc import get_raw_span
from .records import message_of, record_of


def _on(token: Token, field: str) -> Sequence[Sequence[Any]]:
    return overlapping(record_of(token.doc).get(field, ()), token.idx, token.idx + len(token))


def _pieces(token: Token, message: Message) -> range:
    return range(
        max(bisect_right(message.starts, token.idx) - 1, 0), bisect_left(message.starts, token.idx + len(token))
    )


def token_kind(token: Token) -> str:
    """A token that another tokenizer made of several pieces takes the kind of the longest."""
    if token.is_space:
        return "space"
    message = message_of(token.doc)
    return message.kinds[
        max(_pieces(token, message), key=lambda i: (message.kinds[i] != "punct", len(message.texts[i])))
    ]


def token_script(token: Token) -> str:
    return script_of(token.text) if token_kind(token) == "word" else NO_SCRIPT


def token_lang(token: Token) -> str:
    if token_kind(token) != "word":
        return UNDETERMINED
    return str(others[0][2]) if (others := _on(token, "langs")) else doc_lang(token.doc)


def token_is_oov(token: Token) -> bool:
    return bool(_on(token, "oov"))


def token_normalized(token: Token) -> str:
    return view(token.text, token.idx, edits) if (edits := _on(token, "edits")) else token.text


def token_is_ill_formed(token: Token) -> bool:
    return any(edit[5] not in ("mask", "hashtag", "capitals") for edit in _on(token, "edits"))


def token_candidates(token: Token) -> list[tuple[str, float]]:
    """Empty for a word that nothing was proposed for, and for a token that holds several words."""
    slots, message = _on(token, "candidates"), message_of(token.doc)
    if not slots or sum(message.forms[i] not in PLACEHOLDERS for i in _pieces(token, message)) > 1:
        return []
    start, end, options, beliefs = min(slots, key=lambda slot: slot[3][0])
    typed = fold(message.text[start:end])
    return sorted(zip((typed, *options[1:]), beliefs, strict=True), key=lambda pair: -pair[1])


def token_confidence(token: Token) -> float:
    if edits := _on(token, "edits"):
        return float(min(edit[4] for edit in edits))
    return 1.0 if _on(token, "kept") else float(min((slot[3][0] for slot in _on(token, "candidates")), default=1.0))


def token_is_false_friend(token: Token) -> bool:
    """Of a word that is split, only the token that changes."""
    replaced = any(edit[5] == FALSE_FRIENDS for edit in _on(token, "edits"))
    return replaced and token_normalized(token) not in ("", token.text)


def token_morphemes(token: Token) -> list[tuple[str, str]]:
    """Those that start in the token. Empty unless the Arabic tagger has read the message."""
    found, text = [], message_of(token.doc).text
    for start, end, scheme in _on(token, "morphemes"):
        for morpheme in morphemes_of(text[start:end], scheme):
            if token.idx <= start < token.idx + len(token):
                found.append(morpheme)
            start += len(morpheme[0])
    return found


def doc_dialect(doc: Doc) -> str:
    return str(record_of(doc).get("dialect", UNDETERMINED))


def doc_script(doc: Doc) -> str:
    scripts = Counter(map(script_of, message_of(doc).words()))
    return next((script for script, _ in scripts.most_common() if script != NO_SCRIPT), UNDETERMINED)


def doc_lang(doc: Doc) -> str:
    return str(record_of(doc).get("lang", UNDETERMINED))


def doc_normalized(doc: Doc) -> str:
    normalized: str | None = record_of(doc).get("normalized")
    return doc.text if normalized is None else normalized


def doc_edits(doc: Doc) -> list[Edit]:
    return [Edit(*edit) for edit in record_of(doc).get("edits", ())]


GETTERS: dict[type[Doc | Span | Token], dict[str, Callable[[Any], Any]]] = {
    Token: {
        "script": token_script,
        "lang": token_lang,
        "kind": token_kind,
        "is_oov": token_is_oov,
        "is_ill_formed": token_is_ill_formed,
        "is_false_friend": token_is_false_friend,
        "morphemes": token_morphemes,
        "candidates": token_candidates,
        "normalized": token_normalized,
        "confidence": token_confidence,
        "raw_span": get_raw_span,
    },
    Span: {"raw_span": get_raw_span},
    Doc: {
        "script": doc_script,
        "lang": doc_lang,
        "dialect": doc_dialect,
        "normalized": doc_normalized,
        "edits": doc_edits,
    },
}


def register_attributes() -> None:
    for owner, getters in GETTERS.items():
        for name, getter in getters.items():
            owner.set_extension(name, getter=getter, force=True)
