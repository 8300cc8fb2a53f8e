"""Participles, verbal nouns and plurals by the templates of derivations.tsv."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache

from ...morphology.constraints import among
from ...morphology.letters import SHADDA, bare, skeleton
from .tables import Entry, table

RADICALS = "فعل"
RADICAL = "([^اىةآ\u0651])"


def _fill(template: str, radicals: list[tuple[str, str]]) -> str:
    """The template with the nth use of each placeholder as the base's nth, or else its last."""
    words = []
    for word in template.split():
        left = {mark: [letter for own, letter in radicals if own == mark] for mark in RADICALS}
        words.append("".join((left[c].pop(0) if len(left[c]) > 1 else left[c][0]) if c in left else c for c in word))
    return " ".join(words)


@cache
def _templates(variety: str, pos: str) -> list[tuple[str, re.Pattern[str], list[str], str, list[str], bool]]:
    return [
        (
            role,
            re.compile(re.sub(f"[{RADICALS}]", RADICAL, base)),
            re.findall(f"[{RADICALS}]", base),
            to,
            templates.split("|"),
            keep == "always",
        )
        for lexicons, own, role, bases, to, templates, keep in table("derivations")
        if own == pos and among(variety, lexicons)
        for base in bases.split("|")
    ]


def derive(entries: Iterable[Entry], attested: Container[str]) -> Iterator[Entry]:
    """`attested` holds the words of the corpora that nothing else explains."""
    for entry in entries:
        lemma, done = skeleton(entry.lemma), set()
        for role, pattern, marks, pos, templates, always in _templates(entry.variety, entry.pos):
            if role in done or not (
                match := pattern.fullmatch(lemma if entry.pos == "VERB" else lemma.replace(SHADDA, ""))
            ):
                continue
            done.add(role)
            for template in templates:
                word, *forms = _fill(template, list(zip(marks, match.groups(), strict=True))).split()
                # A hamza among the radicals changes its seat, which a template cannot say.
                if re.search("[أؤئء]", "".join(match.groups())) and always:
                    continue
                signs = [bare(forms[0]), f"ت{bare(forms[0])[1:]}"] if forms else [f"ال{bare(word)}", f"ال{bare(word)}ة"]
                if always or any(sign in attested for sign in signs):
                    if role == "plural":
                        yield entry._replace(forms=(word,))
                    else:
                        yield Entry(entry.variety, "derived", word, pos, tuple(forms), entry.root, entry.origin)
