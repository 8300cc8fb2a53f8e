"""A word's readings: every split into prefixes, a stem of the lexicon and suffixes that the grammar allows."""

from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from ..lookups.archive import Arrays
from .grammar import STEM, Grammar, Kind, Morphemes, rows_of
from .letters import MARKS, as_heard, fold
from .stems import LOWEST_SCORE, SCORE_STEP, Stems

OTHER_SLIP = 2.0
CACHED_LAYOUTS = 100_000
UNLISTED = -1
ROUNDING = 1e-6


class Analysis(NamedTuple):
    lemma: str
    pos: str
    features: str
    morphemes: Morphemes
    """(text, tag) in the QCRI scheme. The texts join to the word as typed."""
    variety: str
    score: float
    """The reading's frequency on the Zipf scale: log10 of its count per billion words."""
    slots: tuple[str, ...] = ()
    """For each morpheme `stem`, or its slot in prefixes.tsv or suffixes.tsv."""
    form: str = ""
    """The word without diacritics, and with the hamza, ى and ة that this reading has."""
    lexeme: int = UNLISTED


class Layout(NamedTuple):
    """A frame laid over affixes as typed. The stem's morpheme takes `lead` letters before it and `trail` after."""

    before: Morphemes
    after: Morphemes
    slots: tuple[str, ...]
    lead: int
    trail: int
    prefix: str
    suffix: str
    features: str
    weights: tuple[tuple[int, float], ...]


_score = itemgetter(Analysis._fields.index("score"))


class Analyzer:
    def __init__(self, arrays: Arrays) -> None:
        self.grammar = Grammar(arrays)
        self.grammar.weights = arrays["weights"].tolist()
        self.stems = Stems(arrays)
        self.kinds = [self.grammar.kind(*row) for row in rows_of(arrays, "kinds")]
        self.varieties = self.grammar.varieties
        self._slips = {(typed, meant): float(cost) for typed, meant, cost in rows_of(arrays, "slips")}
        self._masks = [kind.mask for kind in self.kinds]
        self._asked = {name: self.grammar.constraints.mask(f"variety={name}") for name in self.varieties}
        self._layouts: dict[tuple[str, int, str], tuple[Layout, ...]] = {}
        self._offsets: dict[str | None, list[float]] = {None: [-float(row[-1]) for row in rows_of(arrays, "varieties")]}

    def allowed(self, variety: str | None) -> int:
        if variety is None:
            return self.grammar.constraints.free
        if variety not in self._asked:
            if not set(str(variety).split("|")) <= set(self.varieties):
                raise ValueError(f"There is no variety {variety!r}. Choose from: {', '.join(self.varieties)}")
            self._asked[variety] = self.grammar.constraints.mask(f"variety={variety}")
        return self._asked[variety]

    def offsets(self, variety: str | None) -> list[float]:
        """What each variety adds to a score when `variety` is asked for."""
        if variety not in self._offsets:
            self._offsets[variety] = [0 if name in str(variety).split("|") else -inf for name in self.varieties]
        return self._offsets[variety]

    def analyze(
        self, word: str, variety: str | None = None, *, by_ear: bool = False, beam: float = 99, least: float = -99
    ) -> list[Analysis]:
        """The readings in `variety`, likeliest first. Without one, each reading comes in its likeliest variety.

        `variety` may name several (`ary|arb`). `by_ear` also tolerates ت د ض for ث ذ ظ, and the reverse. To save time,
        readings whose score is more than `beam` below the best, or is below `least`, may be left out.
        """
        if not word.isalpha() or "\u0640" in word:
            letters = MARKS.sub("", word)
            if letters != word:
                plain = self.analyze(letters, variety, by_ear=by_ear, beam=beam, least=least)
                return [_with_marks(found, word) for found in plain]
        stems, layouts, names, scores = self.stems, self._layouts, self.varieties, self.stems.scores
        found, key, asked, offsets = [], fold(word), self.allowed(variety), self.offsets(variety)
        for steps, row, start, end in self._stems_in(key, asked, by_ear):
            if (ceiling := steps * SCORE_STEP + LOWEST_SCORE) < least:
                break
            number, lexeme, stem = stems.kinds[row], stems.lexemes[row], stems.texts[row]
            place, kind = (word[:start], number, word[end:]), self.kinds[number]
            laid = layouts.get(place)
            if laid is None:
                if ceiling + self.grammar.peak(key[:start], kind, key[end:]) + ROUNDING < least:
                    continue
                if len(layouts) >= CACHED_LAYOUTS:
                    layouts.clear()
                laid = layouts[place] = self.lay_out(place[0], kind, place[2])
            for before, after, slots, lead, trail, prefix, suffix, features, weights in laid:
                best, score = 0, -inf
                for option, weight in weights:
                    weight += offsets[option] + scores[option][row] * SCORE_STEP + LOWEST_SCORE
                    if weight > score:
                        best, score = option, weight
                if score < least:
                    continue
                form = prefix + stem + suffix
                if form != word:
                    score -= self.slip_cost(word, form)
                if score - beam > least:
                    least = score - beam
                morphemes = (*before, (word[start - lead : end + trail], kind.tag), *after)
                values = stems.lemmas[lexeme], kind.pos, features, morphemes, names[best], score, slots, form, lexeme
                found.append(tuple.__new__(Analysis, values))
        return distinct(found)

    def _stems_in(self, key: str, asked: int, by_ear: bool) -> list[tuple[int, int, int, int]]:
        """The stems that may fit the affixes around them, most frequent first: ceiling, row, start and end."""
        stems, masks, found = self.stems, self._masks, []
        free, spare = self.grammar.constraints.free, self.grammar.constraints.spare
        listed, sought = (stems.heard, as_heard(key)) if by_ear else (stems.rows, key)
        for start, end, mask in self.grammar.splits(key):
            if rows := listed.get(sought[start:end]):
                mask &= asked
                for row in rows:
                    if ((mask & masks[stems.kinds[row]]) + free) & spare == spare:
                        found.append((stems.ceilings[row], row, start, end))
        found.sort(reverse=True)
        return found

    def slip_cost(self, typed: str, meant: str) -> float:
        if typed == meant:
            return 0
        return sum([self._slips.get(pair, OTHER_SLIP) for pair in zip(typed, meant, strict=True) if pair[0] != pair[1]])

    def lay_out(self, prefix: str, kind: Kind, suffix: str) -> tuple[Layout, ...]:
        """For all varieties at once, so that those who ask for different ones share the work."""
        grammar = self.grammar
        merged: dict[tuple[Any, ...], tuple[tuple[int, float], ...]] = {}
        chains = grammar.prefixes.spelled[fold(prefix)], grammar.suffixes.spelled[fold(suffix)]
        for opening, closing, features, weights in grammar.frames(chains[0], kind, chains[1]):
            before, first, lead = grammar.morphemes(opening, prefix)
            after, last, trail = grammar.morphemes(closing, suffix)
            shape = before, after, (*first, STEM, *last), lead, trail, opening.text, closing.text, features
            merged[shape] = (*merged.get(shape, ()), *weights.items())
        return tuple([tuple.__new__(Layout, (*shape, weights)) for shape, weights in merged.items()])


def distinct(analyses: list[Analysis]) -> list[Analysis]:
    """Likeliest first, and each reading once."""
    if len(analyses) < 2:
        return analyses
    analyses.sort(key=_score, reverse=True)
    first: dict[tuple[object, ...], Analysis] = {}
    for analysis in analyses:
        first.setdefault(analysis[:4], analysis)
    return list(first.values())


def _with_marks(analysis: Analysis, word: str) -> Analysis:
    """The analysis with each diacritic and tatweel of `word` back after its letter."""
    starts = [*(place for place, letter in enumerate(word) if not MARKS.match(letter)), len(word)]
    starts[0] = taken = 0
    morphemes = []
    for text, tag in analysis.morphemes:
        morphemes.append((word[starts[taken] : starts[taken + len(text)]], tag))
        taken += len(text)
    return analysis._replace(morphemes=tuple(morphemes))
