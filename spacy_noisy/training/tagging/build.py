"""From the training data to the tagger's model."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import wordfreq

from ...lookups.archive import Array, Arrays, pack_strings, prefixed
from ...morphology import Morphology
from ...tagging.first_pass import PRIOR_STEP, CutScorer, readings_of
from ...tagging.lattice import Lattice
from ...tagging.letters import letters_of
from ...tagging.shapes import Reading, spelling, stem_of
from .. import arabic_corpora as corpora
from ..holding_out import not_held_out
from . import examples
from .context import fit_chooser
from .dialects import VARIETIES, fit_dialects, loosely_labelled
from .examples import Segmented, Sentence
from .first_pass import (
    LABELS,
    Described,
    Describer,
    Example,
    LabelCounts,
    affix_chains,
    count_labels,
    fit_scorer,
    labelled_examples,
    with_labels,
)
from .lemmas import TreebankLemmas
from .statistics import count_places, count_words, stem_statistics, words_of

FOLDS = 4
FREQUENT_FORMS = 220_000
RARE_FORMS, INVENTED_FORMS = 50_000, 50_000
WORDFREQ_WORDS = 1e7
"""wordfreq's frequencies count as a corpus of this size."""


class Counted(NamedTuple):
    statistics: Arrays
    forms: list[str]
    """The commonest first."""


def count_corpora(data: Path) -> Counted:
    articles = list(dict.fromkeys(corpora.wikipedia(data)))
    typed = [*(text for text, _ in corpora.tweets(data)), *corpora.moroccan_news(data, "text")]
    typed += corpora.translations(data, "ary")
    formal, dialectal = count_words(articles), count_words(typed)
    informal: dict[str, float] = defaultdict(float)
    informal |= count_words([*corpora.egyptian_wikipedia(data), *corpora.translations(data, "arz")])
    for word, count in dialectal.items():
        informal[word] += 2 * count
    for word, frequency in wordfreq.get_frequency_dict("ar").items():
        if words_of(word) == [word]:
            informal[word] += frequency * WORDFREQ_WORDS
    odds = {word: formal[word] / 2 + informal[word] + dialectal[word] for word in {*formal, *informal}}
    forms = sorted((word for word in odds if letters_of(word) == (word, None)), key=lambda word: (-odds[word], word))
    return Counted(stem_statistics(formal, informal, count_places(articles)), forms[:FREQUENT_FORMS])


def labelled_sentences(data: Path, hold_out: bool) -> list[Sentence]:
    """With `hold_out`, every fifth sentence of each treebank is left out, to be scored."""
    banks = [*(examples.qcri(data, name) for name in corpora.QCRI), examples.pud(data)]
    kept = [sentence for bank in banks for sentence in (not_held_out(bank) if hold_out else bank)]
    return kept + examples.model_labelled(data)


def invent_forms(sentences: Sequence[Sentence]) -> list[str]:
    """One dialect word's affixes around the stem of another with its tag: the corpora have too few such words."""
    choose, words = random.Random(0), defaultdict(list)
    for sentence in sentences:
        for form, label in sentence.words if sentence.dialect != "arb" else ():
            if isinstance(label, Segmented) and label.tag in ("V", "NOUN", "ADJ"):
                words[label.tag].append((label, stem_of(form, *label[:2])))
    hosts = [label for own in words.values() for label, _ in own if label.prefixes or label.suffixes]
    stems = {tag: sorted({stem for _, stem in own}) for tag, own in words.items()}
    invented = (
        spelling(label.prefixes) + choose.choice(stems[label.tag]) + spelling(label.suffixes)
        for label in choose.choices(hosts, k=INVENTED_FORMS)
    )
    return list(dict.fromkeys(invented))


def committee_scores(scorers: Sequence[CutScorer], described: Sequence[Described]) -> list[Array]:
    cuts, dense = [cut for own in described for cut in own.cuts], np.concatenate([own.dense for own in described])
    scores = np.mean([scorer(cuts, dense) for scorer in scorers], axis=0)
    return np.split(scores, np.cumsum([len(own.cuts) for own in described])[:-1])


def read_forms(
    forms: Sequence[str], describer: Describer, scorers: Sequence[CutScorer], counts: LabelCounts
) -> Iterator[tuple[str, Described, Array, list[Reading]]]:
    for start in range(0, len(forms), 1000):
        batch = forms[start : start + 1000]
        described = [describer(form, counts.get(form, ())) for form in batch]
        for form, own, scores in zip(batch, described, committee_scores(scorers, described), strict=True):
            mixed = with_labels(scores, own.cuts, counts[form]) if form in counts else scores
            yield form, own, scores, readings_of(describer.morphology, form, own.cuts, LABELS, mixed)


def pack_readings(readings: Mapping[str, list[Reading]]) -> Arrays:
    """The arrays of `FrequentForms`."""
    forms = sorted(readings)
    flat = [reading for form in forms for reading in readings[form]]
    shapes = {shape: n for n, (shape, _) in enumerate(Counter(reading.shape for reading in flat).most_common())}
    lemmas = {lemma: n for n, lemma in enumerate(sorted({reading.lemma for reading in flat}))}
    return {
        "forms": pack_strings(forms),
        "counts": np.array([len(readings[form]) for form in forms], dtype=np.uint8),
        "shapes": pack_strings(map("\t".join, shapes)),
        "lemmas": pack_strings(lemmas),
        "shape_ids": np.array([shapes[reading.shape] for reading in flat], dtype=np.min_scalar_type(len(shapes))),
        "lemma_ids": np.array([lemmas[reading.lemma] for reading in flat], dtype=np.uint32),
        "steps": np.array([round(-reading.prior / PRIOR_STEP) for reading in flat], dtype=np.uint8),
    }


def build_tagger(data: Path, counted: Counted, morphology: Morphology, sentences: Sequence[Sentence]) -> Arrays:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    counts = count_labels(sentences)
    lattice = {**counted.statistics, **affix_chains(counts)}
    describer = Describer(Lattice(lattice), morphology)
    described = {form: describer(form, labels) for form, labels in counts.items()}

    scorers, folds = [], []
    for fold in range(FOLDS):
        held = sentences[fold::FOLDS]
        others = count_labels(sentence for n, sentence in enumerate(sentences) if n % FOLDS != fold)
        scorers.append(CutScorer(fit_scorer(labelled_examples(others, described), describer.ids, (128, 64), 6)))
        forms = sorted({form for sentence in held for form, _ in sentence.words if form.isalpha()})
        folds.append((held, {form: found for form, *_, found in read_forms(forms, describer, scorers[-1:], others)}))

    # Self-training: the committee reads unlabelled forms, and a smaller network learns from those that are like the
    # ones that it will meet.
    readings, lessons = {}, []
    frequent, invented = dict.fromkeys([*counts, *counted.forms]), invent_forms(sentences)
    studied = {*counted.forms[-RARE_FORMS:], *invented, *counts}
    for form, own, scores, found in read_forms([*frequent | dict.fromkeys(invented)], describer, scorers, counts):
        if form in frequent:
            readings[form] = found
        if form in studied:
            odds = np.exp(scores - scores.max())
            lessons.append(Example(own._replace(cuts=[]), (odds / odds.sum()).astype(np.float32)))
    lemmas = TreebankLemmas(counts, readings)
    return {
        **prefixed("lattice", lattice),
        **prefixed("frequent", pack_readings({form: lemmas(form, found) for form, found in readings.items()})),
        **prefixed("scorer", fit_scorer(lessons, describer.ids, (80, 48), 5, student=True)),
        **prefixed("chooser", fit_chooser(folds, VARIETIES)),
        **prefixed("dialects", fit_dialects(sentences, loosely_labelled(data))),
    }
