"""Standard capitals: names, `I`, sentence starts, and no shouting."""

from collections.abc import Sequence

from ..lexicon import ABBREVIATION, WORD, Lexicon
from ..message import Message
from ..scanning.scanner import SENTENCE_END, fold
from .typography import capitalize, match_apostrophes

_TRANSPARENT = ("<mention>", "<punct>", "<colon>", "<emoji>", "<emoticon>", "<hashtag>")


def _standard(word: str, shouted: bool, lexicon: Lexicon) -> str:
    form = fold(word)
    stem = form.removesuffix("'s")
    if not (word.islower() or (word.isupper() and len(word) > 1) or (shouted and word.isupper())):
        return word
    usual = lexicon.spellings.get(form) or (stem in lexicon.spellings and lexicon.spellings[stem] + form[len(stem) :])
    traits = lexicon.traits[lexicon.index.get(stem, -1)]
    if word.islower():
        return match_apostrophes(word, usual) if usual else word
    # Short capitals among ordinary words are initials (US, WHO), whatever else they spell.
    if not shouted and (len(word) <= 3 or traits[ABBREVIATION]):
        return word
    if usual:
        return match_apostrophes(word, usual)
    return word.lower() if traits[WORD] or lexicon.is_known(form) else word


def restore_capitals(message: Message, texts: Sequence[str | None], lexicon: Lexicon) -> list[str | None]:
    """`texts` has each piece's words as they stand after the other edits, or None where it must not be touched."""
    words = [(i, word) for i, text in enumerate(texts) if text for word in text.split(" ") if word]
    loud = [False, *(word.isupper() and len(word) > 1 for _, word in words), False]
    cased = [_standard(word, loud[n] or loud[n + 2], lexicon) for n, (_, word) in enumerate(words)]
    for n in range(len(words) - 1):
        name = lexicon.spellings.get(fold(f"{cased[n]} {cased[n + 1]}"))
        if name and words[n + 1][0] - words[n][0] <= 1:
            for at, part in enumerate(name.split(" "), n):
                cased[at] = match_apostrophes(cased[at], part) if cased[at].islower() else cased[at]
    restored: list[list[str]] = [[] for _ in texts]
    for (i, _), word in zip(words, cased, strict=True):
        restored[i].append(word)
    opening, abbreviated = True, False
    for text, form, own in zip(message.texts, message.forms, restored, strict=True):
        if opening and own and own[0].islower():
            own[0] = capitalize(own[0])
        ends = form == SENTENCE_END and text[-1] != "…" and not text.startswith("..")
        ends = ends and not (abbreviated and text == ".")
        traits = lexicon.traits[lexicon.index.get(form, -1)]
        abbreviated = (
            traits[ABBREVIATION] > traits[WORD] and text.islower() and own[:1] in ([], [text], [capitalize(text)])
        )
        opening = ends or (opening and form in _TRANSPARENT)
    return [" ".join(own) if own else None for own in restored]
