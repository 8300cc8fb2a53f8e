"""The generator: a lemma's stems, with every chain of affixes that the grammar writes around them."""

from collections.abc import Iterator
from typing import NamedTuple

from .affixes import EMPTY, Affix
from .analyzer import Analyzer
from .grammar import Morphemes, join_features

# UD marks the features of a word's other participants with a layer.
LAYERS = {"object": "[obj]", "dative": "[dat]"}
POSSESSOR = "[psor]"
INFLECTION = ("subject", "ending")


class Form(NamedTuple):
    """A generated word. Its features include those of its clitics: `Polarity=Neg`, `Person[obj]=3`."""

    text: str
    lemma: str
    pos: str
    features: str
    morphemes: Morphemes


def _is_written(affix: Affix, clitics: bool) -> bool:
    return affix.use == "write" and (clitics or affix.text == EMPTY or affix.slot in INFLECTION)


def _layered(affix: Affix, pos: str) -> str:
    layer = POSSESSOR if affix.slot == "object" and pos == "NOUN" else LAYERS.get(affix.slot, "")
    return affix.features.replace("=", f"{layer}=")


def forms_of(analyzer: Analyzer, lemma: str, variety: str, clitics: bool) -> Iterator[Form]:
    """Those of the most frequent stem first."""
    grammar, stems, holds = analyzer.grammar, analyzer.stems, analyzer.grammar.constraints.holds
    allowed = analyzer.allowed(variety) & grammar.constraints.mask("use=write")
    asked = sum(1 << analyzer.varieties.index(name) for name in set(variety.split("|")))
    written = {row for row, affix in enumerate(grammar.affixes) if _is_written(affix, clitics)}
    sides = [
        [own for own in side.chains if written.issuperset(own.rows)] for side in (grammar.prefixes, grammar.suffixes)
    ]
    for row in sorted(stems.of_lemma(lemma), key=stems.ceilings.__getitem__, reverse=True):
        kind = analyzer.kinds[stems.kinds[row]]
        kind = kind._replace(mask=kind.mask & allowed)
        if stems.borrowed[row] & asked == asked or not holds(kind.mask):
            continue
        prefixes, suffixes = ([own for own in side if holds(own.mask & kind.mask)] for side in sides)
        for prefix, suffix, features, _ in grammar.frames(prefixes, kind, suffixes):
            text = prefix.text + stems.texts[row] + suffix.text
            before, _, lead = grammar.morphemes(prefix, prefix.text)
            after, _, trail = grammar.morphemes(suffix, suffix.text)
            stem = text[len(prefix.text) - lead : len(text) - len(suffix.text) + trail]
            features = join_features(
                features, *(_layered(grammar.affixes[n], kind.pos) for n in prefix.rows + suffix.rows)
            )
            yield Form(text, stems.lemmas[stems.lexemes[row]], kind.pos, features, (*before, (stem, kind.tag), *after))
