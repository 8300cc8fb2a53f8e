"""Every way to cut a form into prefixes, stem and suffixes, and what the first pass sees of each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from ..lookups.archive import Array, Arrays, unpack_strings
from ..morphology import Analysis, Morphology
from .features import numbered
from .letters import loose
from .shapes import around_stem, spelling, stem_of, unchain

Split = tuple[str, str]

# What is left of a stem when the letters that can only belong to its root are masked is nearly its template.
_ROOT_LETTERS = str.maketrans(dict.fromkeys("بثجحخدذرزشصضطظعغفقكل", "C"))
_KINDS = {"NOUN": 0, "ADJ": 1, "VERB": 2, "AUX": 2, "PROPN": 3, "ADP": 4, "PRON": 5, "NUM": 6, "ADV": 7}
_OTHER_KIND = 8
_VERDICTS = 2 * (_OTHER_KIND + 1) + 2
STATISTIC_STEP = 0.125
BEAM = 3.0
"""Analyses this many powers of ten below the likeliest are not worth their time."""


Cut = tuple[str, str, str, tuple[Analysis, ...]]
"""Prefixes, suffixes, stem, and the analyses that cut the form there. A form has a dozen, so this is a bare tuple."""


def by_spelling(chains: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for chained in chains:
        found[spelling(chained)].append(chained)
    return dict(found)


def affix_features(side: str, chained: str) -> tuple[str, ...]:
    """The chain whole, its tags alone, and the morpheme next to the stem, so that rare chains learn from others."""
    links = unchain(chained) or (("", ""),)
    return f"{side}{chained}", f"{side}*{'+'.join(tag for _, tag in links)}", f"{side}:{links[-(side == '<')]}"


def stem_features(stem: str) -> tuple[str, ...]:
    plain = loose(stem)
    template = plain.translate(_ROOT_LETTERS)
    return f"={plain}", f"^{stem[0]}", f"^^{plain[:2]}", f"${stem[-1]}", f"$${plain[-2:]}", template, str(len(stem))


def _verdicts(analyses: Sequence[Analysis], best: float) -> list[float]:
    """For each part of speech, in MSA and in a dialect: how near its likeliest analysis here is to the form's best."""
    row = [0.0] * _VERDICTS
    for analysis in reversed(analyses):
        row[2 * _KINDS.get(analysis.pos, _OTHER_KIND) + (analysis.variety != "arb")] = 0.3 + 1 / (
            1 + (best - analysis.score) / 2
        )
    row[-1] = float(analyses[0].score == best)
    return row


class Lattice:
    def __init__(self, arrays: Arrays) -> None:
        self.prefixes, self.suffixes = (by_spelling(unpack_strings(arrays[side])) for side in ("prefixes", "suffixes"))
        self.longest = max(map(len, [*self.prefixes, *self.suffixes]))
        self.stems = numbered(arrays["stems"])
        self.statistics = np.ascontiguousarray(np.pad(arrays["statistics"].T, ((1, 0), (0, 0))))
        """How often the corpora have each stem in each telling frame, such as after the article. Row 0 is for none."""

    def cuts(self, form: str, morphology: Morphology, more: Iterable[Split] = ()) -> list[Cut]:
        """Those that the usual affixes allow, those of the analyzer, and `more`."""
        size = len(form)
        reach = range(min(size, self.longest + 1))
        tails = [(size - n, found) for n in reach if (found := self.suffixes.get(form[size - n :]))]
        cuts: dict[Split, Cut] = {
            (before, after): (before, after, form[start:end], ())
            for start in reach
            for before in self.prefixes.get(form[:start], ())
            for end, afters in tails
            if start < end
            for after in afters
        }
        for split in more:
            cuts[split] = (*split, stem_of(form, *split), ())
        for analysis in morphology.analyze(form, beam=BEAM):
            split = around_stem(analysis.morphemes)[:2]
            cuts[split] = (*split, stem_of(form, *split), (*cuts[split][3], analysis) if split in cuts else (analysis,))
        return list(cuts.values())

    def dense(self, forms: Sequence[str], cuts: Sequence[Sequence[Cut]]) -> Array:
        """For each cut: the statistics of its stem and of the whole form, and the analyzer's verdicts."""
        stems, rows = self.stems.get, list[int]()
        verdicts = np.zeros((sum(map(len, cuts)), _VERDICTS), dtype=np.float32)
        at = 0
        for form, own in zip(forms, cuts, strict=True):
            whole, scores = stems(plain := loose(form), 0), [cut[3][0].score for cut in own if cut[3]]
            if not scores:
                verdicts[at : at + len(own), -2] = 1
            for _, _, stem, analyses in own:
                rows += stems(stem if plain == form else loose(stem), 0), whole
                if analyses:
                    verdicts[at] = _verdicts(analyses, max(scores))
                at += 1
        counts = self.statistics.take(rows, axis=0).reshape(at, -1)
        return np.concatenate([counts * np.float32(STATISTIC_STEP), verdicts], axis=1)
