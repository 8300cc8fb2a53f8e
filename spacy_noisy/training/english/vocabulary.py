"""Builds the English lexicon from SCOWL, wordfreq, TwitterAAE and the corpora."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import wordfreq

from ...lookups.archive import Arrays
from ...message import Message
from ...sources.sounds import SOUND_CODES
from ..variant.material import zipf
from ..vocabulary import count_spellings, pack_lexicon

SCOWL = Path("/usr/share/dict/scowl")
ACCEPTED = Path(__file__).with_name("accepted.txt")
# SCOWL's sizes run from 10, the commonest words, to 95. Up to 60 is what spell checkers use.
LARGEST_KNOWN, LARGEST_LISTED = 60, 70
FOREIGN = ("es", "pt", "fr", "de", "it", "nl", "id", "fil", "tr", "sv")
LEAST_FREQUENCY, LEAST_TARGET_FREQUENCY, LEAST_NEW_WORD_FREQUENCY = 1.6, 2.2, 3.6

_PLAIN = re.compile(r"(?!.*\d{3})[^\W_]{1,24}(?:'[^\W\d_]+){0,2}")

Scanned = Mapping[str, list[Message]]


def read_scowl() -> dict[str, dict[str, int]]:
    """For words, names and abbreviations: the smallest size of list that has each spelling."""
    sizes: dict[str, dict[str, int]] = {"word": {}, "name": {}, "abbreviation": {}}
    paths = sorted(SCOWL.glob("*-*.[0-9][0-9]"), key=lambda path: (path.suffix, path.name))
    if not paths:
        raise FileNotFoundError(f"No word lists in {SCOWL}. Install Debian's package scowl.")
    for path in paths:
        if (size := int(path.suffix[1:])) <= LARGEST_LISTED and not re.match("special|variant_3", path.name):
            kind = (
                "abbreviation" if "abbrev" in path.name else "name" if re.search("upper|proper", path.name) else "word"
            )
            for spelling in path.read_text("utf-8").split():
                sizes[kind].setdefault(spelling, size)
    return sizes


def informal_frequencies(train: Path, scanned: Scanned) -> tuple[dict[str, float], set[str]]:
    """Each form's share of tweets and SMS, and the forms that several sources have, which are thus no user names."""
    with gzip.open(train / "en/twitteraae_vocab.tsv.gz", "rt", encoding="utf-8") as file:
        tweets = Counter({form: int(count) for count, form in (line.rstrip("\n").split("\t") for line in file)})
    counts = {name: Counter(form for message in corpus for form in message.forms) for name, corpus in scanned.items()}
    shares: dict[str, float] = defaultdict(float)
    for source, weight in ((tweets, 0.8), (counts["nus_sms"], 0.1), (counts["wnut17_youtube_unlabelled"], 0.1)):
        scale = weight / source.total()
        for form, count in source.items():
            shares[form] += max(count - 0.9, 0) * scale
    spread = Counter(form for source in (tweets, *counts.values()) for form in source)
    return shares, {form for form, sources in spread.items() if sources > 1} | {f for f, n in tweets.items() if n > 20}


def build_lexicon(train: Path, scanned: Scanned, nonstandard: set[str]) -> Arrays:
    """`nonstandard` forms are never proposed by a search, even if the dictionary lists them."""
    scowl = read_scowl()
    sizes = {kind: {word.lower(): size for word, size in reversed(listed.items())} for kind, listed in scowl.items()}
    general = wordfreq.get_frequency_dict("en")
    foreign = [wordfreq.get_frequency_dict(lang, "small") for lang in FOREIGN]
    informal, widespread = informal_frequencies(train, scanned)
    accepted = set(ACCEPTED.read_text("utf-8").split("\n")[1:-1])
    spellings = count_spellings(
        message for name, corpus in scanned.items() if name != "ubuntu_irc" for message in corpus
    )

    def frequency(form: str) -> float:
        return zipf(general.get(form, 0.0))

    def size(kind: str, form: str) -> int:
        return sizes[kind].get(form, 100)

    def capitalized(form: str) -> float:
        seen = spellings.get(form, Counter())
        guess = 0.9 if size("name", form) < size("word", form) else 0.05 if form in sizes["word"] else 0.3
        return (seen.total() - seen[form] + guess) / (seen.total() + 1)

    # The dictionary lists every letter, and a possessive of nearly every noun.
    known = {
        form
        for kind in ("word", "name")
        for form in sizes[kind]
        if size(kind, form) <= LARGEST_KNOWN and (not form.endswith("'s") or frequency(form) >= LEAST_TARGET_FREQUENCY)
        if len(form) > 1 or form in "ai"
    }
    known -= {form for form in nonstandard if size("word", form) > LARGEST_KNOWN}  # "ur" is not the city.
    targets = {form for form in known - nonstandard if frequency(form) >= LEAST_TARGET_FREQUENCY}
    targets |= {form for form in accepted if frequency(form) >= LEAST_NEW_WORD_FREQUENCY and len(form) > 4}
    known |= targets
    others = widespread | accepted | {form for form in general if frequency(form) >= LEAST_FREQUENCY}
    others |= {form for listed in sizes.values() for form in listed if form in general}
    runs = [
        sorted(filter(_PLAIN.fullmatch, run), key=lambda form: (-frequency(form) if run is targets else 0, form))
        for run in (targets, known - targets, others - known)
    ]
    forms = [form for run in runs for form in run]
    traits = [
        (
            frequency(form),
            zipf(informal.get(form, 0.0)),
            zipf(max(shares.get(form, 0.0) for shares in foreign)),
            *((100 - size(kind, form)) / 20 for kind in ("word", "name", "abbreviation")),
            round(4 * capitalized(form), 1),
            form in accepted,
        )
        for form in forms
    ]
    listed_names = {name.lower(): name for name in sorted(scowl["name"])}
    usual = {
        spellings[form].most_common(1)[0][0] if form in spellings else listed_names.get(form, form)
        for form in forms
        if capitalized(form) >= 0.6 and (form in known or frequency(form) >= 2.5)
    }
    usual |= {
        spelling
        for phrase, seen in spellings.items()
        for spelling, count in seen.items()
        if " " in phrase and count >= 4 and count > 0.6 * seen.total() and spelling.istitle()
        if known.issuperset(phrase.split(" ")) and "i" not in re.split("[ ']", phrase)
    }
    return pack_lexicon(runs, np.array(traits), usual, (SOUND_CODES[word][0] for word in runs[0]))
