"""The treebank's lemmas, which overrule the lexicon's for the stems that it has."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from ...morphology import letters
from ...tagging.letters import MARKS
from ...tagging.shapes import Reading, Shape, stem_of, unchain
from .examples import Label, Tokenized

_SOUND = re.compile(f"[\u0621-\u064a{MARKS}]+")


def bare(lemma: str) -> str:
    return letters.bare(lemma).replace("ٱ", "ا")


def _key(form: str, shape: Shape) -> tuple[str, bool, str]:
    """A feminine ending may make another noun of the stem."""
    is_feminine = any(tag == "NSUFF" and text in ("ة", "ه", "ت", "ات") for text, tag in unchain(shape.suffixes))
    return stem_of(form, shape.prefixes, shape.suffixes), is_feminine and shape.pos != "ADJ", shape.pos


class TreebankLemmas:
    def __init__(self, counts: Mapping[str, Mapping[Label, float]], readings: Mapping[str, list[Reading]]) -> None:
        seen: dict[tuple[str, bool, str], Counter[str]] = defaultdict(Counter)
        for form, labels in counts.items():
            for label, count in labels.items():
                if isinstance(label, Tokenized) and _SOUND.fullmatch(lemma := label.lemma.replace("ٱ", "ا")):
                    for shape in [found.shape for found in readings.get(form, ()) if label.allows(found.shape)][:1]:
                        seen[_key(form, shape)][lemma] += round(count)
        self.lemmas = {key: lemmas.most_common(1)[0][0] for key, lemmas in seen.items()}

    def __call__(self, form: str, readings: list[Reading]) -> list[Reading]:
        groups: dict[tuple[str, ...], list[Reading]] = defaultdict(list)
        for reading in readings:
            groups[reading.shape[:4]].append(reading)
        overruled = []
        for group in groups.values():
            if lemma := self.lemmas.get(_key(form, group[0].shape)):
                same = [reading for reading in group if bare(reading.lemma) == bare(lemma)]
                kept = same or [Reading(group[0].shape._replace(guessed=""), lemma, group[0].prior)]
                group = [reading._replace(prior=reading.prior + group[0].prior - kept[0].prior) for reading in kept]
            overruled += group
        return overruled
