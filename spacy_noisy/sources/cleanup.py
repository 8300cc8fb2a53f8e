"""The clean-up of Arabic script that nobody disputes."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import product

from ..morphology import Morphology
from ..tagging.letters import LETTERS, MARKS, STRETCH
from . import Propose, Resources, Source

MOST_RUNS = 4

_LETTER = f"[{LETTERS}]"
# The ligatures after U+FDF2 are whole phrases and signs, such as ﷺ, which people mean as they are.
_PRESENTATION = re.compile("[\ufb50-\ufdf2\ufe70-\ufefc]+")
# One tatweel is the proper way to write a clitic before a number or a foreign word (بـ10), and هـ is a unit.
# In the Quran's spelling it carries a mark.
_TATWEEL = re.compile(rf"((?<![{LETTERS}{MARKS}]){_LETTER}{{1,3}}ـ(?!ـ|{_LETTER})|ـ(?=[\u064b-\u065f\u0670]))|ـ")
# A final وو and the ending يين are often meant.
_RUN = re.compile(rf"((?={_LETTER})(?:{STRETCH}|(?<=.)(?:وو(?=..|[^ا])|يي(?=..|[^ن]))))")
_LAUGHTER = re.compile(r"و?[هخ]{3}|[اأه]ممم+$|(.)\1*$")
# Shorter runs of letters are clitics and units (و2013, 5كم), and so is whatever ends in the article.
_GLUED = re.compile(rf"(?<={_LETTER}{{3}})(?<!\b.ال)(?<!\b..ال)(?<!\b.لل)(?=\d)|(?<=\d)(?={_LETTER}{{3}})")

may_be_untidy = re.compile(rf"[ـ\ufb50-\ufdf2\ufe70-\ufefc]|اا|وو|يي|({_LETTER})(?:\1\1|\d)|\d{_LETTER}").search


def _unstretch(word: str, morphology: Morphology) -> str:
    """The likeliest known word that the runs allow. Failing that, three letters become one, and two stay."""
    parts = _RUN.split(word)
    runs, between = parts[1::3], parts[3::3]
    if not runs or _LAUGHTER.match(word):
        return word
    if "اا" not in word and morphology.analyze(word):
        return word

    def spelled(lengths: tuple[int, ...]) -> str:
        return parts[0] + "".join(run[0] * n + rest for run, n, rest in zip(runs, lengths, between, strict=True))

    choices = [(1,) if run[0] == "ا" else (1, 2) for run in runs]
    options = map(spelled, product(*choices)) if len(runs) <= MOST_RUNS else ()
    known = {option: found[0].score for option in options if (found := morphology.analyze(option))}
    return max(known, key=known.__getitem__, default=spelled(tuple(2 if run in ("وو", "يي") else 1 for run in runs)))


def tidy(form: str, morphology: Morphology) -> str:
    """Without presentation forms, tatweel or stretched letters, and with a space between a word and its digits."""
    if not may_be_untidy(form):
        return form
    form = _PRESENTATION.sub(lambda found: unicodedata.normalize("NFKC", found[0]).replace(" ", ""), form)
    if re.search(_LETTER, form):
        form = _TATWEEL.sub(lambda found: found[1] or "", form)
    return " ".join(_unstretch(word, morphology) for word in _GLUED.split(form))


@dataclass
class Cleanup(Source):
    """جمييييل → جميل, but ممتاز stays; جمـــيل → جميل; الثمن10 → الثمن 10."""

    morphology: str = "arabic/morphology.npz"

    def open(self, resources: Resources) -> Propose:
        morphology = resources.store.model(self.morphology, Morphology)
        return lambda forms: [{clean: 1.0} if (clean := tidy(form, morphology)) != form else {} for form in forms]
