"""Adds a team's words, replacements and sources to a trained variant, and leaves the rest of it as it is."""

import json
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from ...components.stages import Stage
from ...lexicon import ACCEPTED, CAPITALIZED, FREQUENCY, INFORMAL, WORD, Lexicon
from ...loading import load
from ...lookups.archive import Arrays, archive_bytes, pack_strings, prefixed, read_archive, section, unpack_strings
from ...lookups.store import Store
from ...lookups.tables import read_meanings, read_words
from ...message import ConfusionSet, Message
from ...network import Network
from ...selection.first_pass import FirstPass, read_set
from ...selection.ngrams import NGrams
from ...sources import Evidence, PairCounts, Resources
from ...sources.listed import Table
from ...sources.sounds import SOUND_CODES
from ..examples import Knowledge, doubts_of
from ..fitting import join_groups
from ..posts import count_pairs
from ..ranker import Trainer
from ..vocabulary import is_storable, pack_lexicon
from .material import Material
from .packing import Built, open_sources, table_bytes
from .recipe import Recipe
from .widening import widen

OWN_WORD = {FREQUENCY: 4.8, INFORMAL: 4.8, WORD: 3.0, ACCEPTED: 1.0}
"""A team's word is taken to be as common in its messages as "window" is in English."""
LISTED_USES, UNLISTED_USES = 2.0, 0.1
"""How many labels the base's table is worth, for a form that it lists and one that it does not."""
MOST_COMPARED = 2000


def _with_words(lexicon: Lexicon, words: Collection[str], spellings: Mapping[str, Mapping[str, float]]) -> Arrays:
    ranked = sorted(
        [*lexicon.targets, *sorted(word for word in words if not lexicon.is_target(word))],
        key=lambda word: -max(lexicon.frequency(word), OWN_WORD[FREQUENCY] * (word in words)),
    )
    rest = (lexicon.forms[lexicon.target_count : lexicon.known_count], lexicon.forms[lexicon.known_count :])
    runs = [ranked, *([form for form in run if form not in words] for run in rest)]
    traits = lexicon.traits[[lexicon.index.get(form, -1) for run in runs for form in run]]
    usual = dict(lexicon.spellings)
    for number, word in enumerate(ranked):
        if word in words and not lexicon.is_target(word):
            traits[number, list(OWN_WORD)] = traits[number, list(OWN_WORD)].clip(list(OWN_WORD.values()))
            if (seen := spellings.get(word)) and word not in seen:
                usual[word], traits[number, CAPITALIZED] = max(seen, key=seen.__getitem__), 4.0
    sounds = dict(zip(lexicon.targets, lexicon.sounds, strict=False))
    codes = [sounds[word] if word in sounds else SOUND_CODES[word][0] for word in ranked] if sounds else []
    return pack_lexicon(runs, traits, usual.values(), codes)


def _labelled_meanings(pairs: PairCounts, listed: PairCounts) -> dict[str, dict[str, float]]:
    meanings = {}
    for form, counts in pairs.items():
        shares, uses = listed.get(form, {}), LISTED_USES if form in listed else UNLISTED_USES
        total = sum(counts.values()) + uses
        if words := [word for word in {**counts, **shares} if word != form]:
            meanings[form] = {w: round((counts.get(w, 0) + uses * shares.get(w, 0)) / total, 3) for w in words}
    return meanings


def _as_stated(form: str, shares: Mapping[str, float], source: str, blocked: frozenset[str]) -> ConfusionSet:
    """The team knows its own usage better than the base's first pass does."""
    allowed = (word for word in shares if word != form and blocked.isdisjoint(word.split(" ")))
    words = sorted(allowed, key=lambda word: -shares[word])
    total = max(sum(shares[word] for word in words), 1.0)
    priors = [round(shares[word] / total, 4) for word in words]
    return ConfusionSet((form, *words), (max(round(1 - sum(priors), 4), 0.0), *priors), ("", *[source] * len(words)))


def _near(forms: list[str], words: Collection[str]) -> set[str]:
    """The forms that may be typos of the words."""
    if len(words) > MOST_COMPARED:
        return set(forms)
    distances = cdist(forms, list(words), scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
    return {
        form for form, own in zip(forms, distances.min(axis=1, initial=3), strict=True) if own <= 1 + (len(form) > 5)
    }


def _language(recipe: Recipe, generators: Mapping[str, Any]) -> str:
    choices = [language for language, own in generators.items() if own.get("model") and own.get("lexicon")]
    if not choices:
        raise ValueError(f"The base {recipe.base} does not respell by a lexicon, so nothing can be added to it.")
    if len(chosen := recipe.language or choices) > 1 or chosen[0] not in choices:
        raise ValueError(f"Say which one language of {recipe.base} the data is in. Choose from: {', '.join(choices)}")
    return chosen[0]


def extend(recipe: Recipe, material: Material, prefix: str, report: Callable[[str], object]) -> Built:
    nlp = load(recipe.base or "")
    config = json.loads(json.dumps({name: nlp.config[name] for name in ("nlp", "components")}))
    language = _language(recipe, config["components"].get("noisy_candidates", {}).get("languages", {}))
    files = {k: v for _, stage in nlp.pipeline if isinstance(stage, Stage) for k, v in stage.save()["files"].items()}
    screens, settings, ranker, policy = (
        config["components"][f"noisy_{stage}"]["languages"][language]
        for stage in ("oov", "candidates", "selector", "normalizer")
    )
    store, screen = Store(files), screens["dictionary"]
    old, model = store.model(settings["lexicon"], Lexicon), store.model(settings["model"], FirstPass)
    if taken := recipe.sources.keys() & settings["sources"]:
        raise ValueError(f"{recipe.base} already has a source named {min(taken)!r}. Choose another name.")

    def put(name: str, content: bytes) -> str:
        store.files[path := f"{prefix}/{language}.{name}"] = content
        return path

    report("adding words and replacements")
    table = next((name for name, own in open_sources(settings["sources"]).items() if isinstance(own, Table)), None)
    listed = read_meanings(store, settings["sources"][table]["file"]) if table else {}
    posts = material.labelled(recipe)
    merges = (" ".join(Message(post.text).forms[i : j + 1]) for post in posts for i, j in post.labels if j == i + 1)
    pairs = count_pairs(posts, frozenset(merges))
    meanings = _labelled_meanings(pairs, listed) | material.meanings
    readings: list[Collection[str]] = [*pairs.values(), *meanings.values()]
    right = {word for shares in readings for text in shares for word in text.split(" ")}
    words = set(filter(is_storable, material.words | {w for w in right - meanings.keys() if not old.is_known(w)}))
    kept = material.words - material.meanings.keys()
    arrays = _with_words(old, words - meanings.keys() | words & kept, material.spellings)
    settings["lexicon"] = screen["lexicon"] = policy["lexicon"] = put("lexicon.npz", archive_bytes(arrays))
    lexicon = Lexicon(arrays)
    blocked = read_words(store, settings.get("blocked")) | material.blocked
    settings["blocked"] = put("blocked.txt", "\n".join(sorted(blocked)).encode())
    settings["sources"] |= recipe.sources
    if table or meanings:
        source = {"@misc": "spacy_noisy.Table.v1", "file": put("table.tsv", table_bytes(listed | material.meanings))}
        settings["sources"][table or "table"] = source

    opened = open_sources(settings["sources"])
    added = [name for name in opened if name not in model.sources]
    sources = {name: opened[name] for name in (*model.sources, *added)}
    trainer = Trainer(
        store, lexicon, store.model(ranker["ngrams"], NGrams), sources, blocked, meanings, {}, frozenset()
    )
    learned = {name: array for name, array in model.arrays.items() if name.startswith(("source.", "channel."))}
    learned |= trainer.learn({}, searching=True) if words and not lexicon.by_letters else {}
    network, touched = section(model.arrays, "network"), set(meanings)
    if added:
        report("weighing the new sources")
        for name in added:
            learned |= prefixed(f"source.{name}", own := sources[name].learn(Evidence(lexicon, pairs, {})))
            proposed = sources[name].open(Resources(store, lexicon, own))(forms := [*lexicon.forms, *model.frequent])
            touched.update(form for form, found in zip(forms, proposed, strict=True) if found)
        # The labels are not yet in the table, or the new sources would have nothing left to explain.
        examples = [Knowledge(trainer.proposer(learned), model.channel, trainer.ngrams).form_groups(pairs)]
    if table or meanings:
        put("table.tsv", table_bytes(listed | meanings))
    knowledge = Knowledge(trainer.proposer(learned), model.channel, trainer.ngrams)
    if added:
        stated = {form: {form: max(1 - sum(shares.values()), 0), **shares} for form, shares in meanings.items()}
        examples += [] if table else [knowledge.form_groups(stated)]
        network = widen(network, join_groups(examples), len(added), len(sources), recipe.seed)

    report("ranking the forms that this affects")
    stale = _near([form for form in model.frequent if not old.is_known(form)], words)
    stale |= {form for form, line in model.frequent.items() if not material.blocked.isdisjoint(line.split())}
    fresh = list(knowledge.confusion_sets(Network(network), touched - meanings.keys() - kept))
    given = (_as_stated(form, own, table or "table", blocked) for form, own in meanings.items() if form not in kept)
    fresh += (found for found in given if len(found.options) > 1)
    gone = touched | words | kept
    sets = [read_set(form, line) for form, line in model.frequent.items() if form not in gone and form not in stale]
    generator = trainer.generator({**learned, **prefixed("network", network)}, sets + fresh)
    settings["model"] = put("generator.npz", archive_bytes(generator))
    before, after = read_archive(store.read(screen["doubts"])), doubts_of(fresh, lexicon)
    doubts = {
        name: pack_strings([*(f for f in unpack_strings(before[name]) if f not in gone), *unpack_strings(after[name])])
        for name in after
    }
    screen["doubts"] = put("doubts.npz", archive_bytes({**before, **doubts}))
    policy |= {} if recipe.threshold is None else {"threshold": recipe.threshold}
    if recipe.capitals is not None:
        config["components"]["noisy_normalizer"]["restore_capitals"] = recipe.capitals
    return Built(config, store.files)
