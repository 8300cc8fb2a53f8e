"""The detector: sorts a message's words by script, labels each script's words, and names the message's language."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ..lookups.store import Store
from .labelling import Labeller, Labels, Mixing
from .mixture import Mixture
from .screening import Alphabets, Screen
from .scripts import LATIN, NO_SCRIPT, UNDETERMINED, ScriptLanguages, script_of
from .word_model import WordModel

Detection = tuple[str, list[str] | None]

# In its native script, a language that the variant lists starts this many nats ahead of those that share the script.
LISTED_PRIOR = 8.0
# Languages that share a native script hardly ever mix in one message.
NATIVE_SWITCH_COST = 16.0
# A Latin-script word has one vote on the message's language. Others have more, since brand names and English phrases
# turn up in every language but not the reverse, and they vote by length, since some scripts leave out spaces.
VOTES_PER_NATIVE_LETTER = 0.6


class Detector:
    """Gives each message, a list of words, its language and one per word (None if all have the message's).

    The settings of each variant:

        en      screen="languages/en.npz", priors={"en": 10}, switch_cost=6
        hi-en   languages=["hi", "en"], donors={"hi": 2.5, "en": 1.5}, switch_cost=4  (any other pair likewise)
        hi      languages=["hi"]                                                      (any other language likewise)
        multi   donors={"en": 2}, switch_cost=12

    `languages` are those that a Latin-script word can have; by default, all that `model` knows. `priors` add to
    the model's own, `switch_cost` is the price of changing language between clauses, and `donors` are the languages
    whose single words turn up in another's clause, each with its price; all in nats. `screen` is a list of plain
    words that clears most messages of its language unscored, and `alphabets` does the same by a language's letters.
    `mixtures` gives a romanized language a `model`, `donors` and `switch_cost` for the messages that hold it.
    A single language claims every word in `script`. `native_model` tells apart the languages that share another
    script, and `scripts` gives the language of the remaining scripts.
    """

    def __init__(
        self,
        store: Store,
        *,
        languages: Sequence[str] = (),
        priors: Mapping[str, float] | None = None,
        switch_cost: float = 12.0,
        donors: Mapping[str, float] | None = None,
        screen: str | None = None,
        alphabets: Mapping[str, str] | None = None,
        mixtures: Mapping[str, Mapping[str, Any]] | None = None,
        script: str = LATIN,
        model: str = "languages/latin.npz",
        native_model: str = "languages/native.npz",
        scripts: str = "languages/scripts.tsv",
    ) -> None:
        priors, donors = dict(priors or {}), dict(donors or {})
        self._screen = store.model(screen, Screen) if screen else None
        self._script_languages = ScriptLanguages(store, scripts)
        self._alphabets = Alphabets(alphabets) if alphabets else None
        self._mixtures = [Mixture(store, host, **own) for host, own in sorted((mixtures or {}).items())]
        native = store.model(native_model, WordModel)
        native_mixing = Mixing(dict.fromkeys(languages, LISTED_PRIOR) | priors, NATIVE_SWITCH_COST, {})
        self._labellers = {
            shared: Labeller(native, [i for i, other in enumerate(native.scripts) if other == shared], native_mixing)
            for shared in dict.fromkeys(native.scripts)
        }
        if len(languages) == 1:
            self._script_languages.languages[script] = languages[0]
            self._labellers.pop(script, None)
        else:
            latin = store.model(model, WordModel)
            _check_codes([*languages, *donors], latin.languages)
            _check_codes(list(priors), [*latin.languages, *native.languages])
            columns = [latin.languages.index(language) for language in languages or latin.languages]
            self._labellers[LATIN] = Labeller(latin, columns, Mixing(priors, switch_cost, donors))

    def __call__(self, messages: Sequence[Sequence[str]]) -> list[Detection]:
        screen, alphabets = self._screen, self._alphabets
        if screen:
            cleared = [screen.language if screen.clears(words) else None for words in messages]
        else:
            cleared = [None] * len(messages)
        if alphabets:
            cleared = [found or alphabets.language(words) for found, words in zip(cleared, messages, strict=True)]
        doubtful = [words for found, words in zip(cleared, messages, strict=True) if not found]
        detected = iter(self._detect(doubtful) if doubtful else ())
        return [(found, None) if found else next(detected) for found in cleared]

    def _detect(self, messages: Sequence[Sequence[str]]) -> list[Detection]:
        by_script: dict[str, dict[int, list[int]]] = {}
        for index, words in enumerate(messages):
            for position, script in enumerate(map(script_of, words)):
                by_script.setdefault(script, {}).setdefault(index, []).append(position)
        by_script.pop(NO_SCRIPT, None)
        labels = [[UNDETERMINED] * len(words) for words in messages]
        votes: list[dict[str, float]] = [defaultdict(float) for _ in messages]
        # Sorted, so that a tied vote does not depend on the other messages of the batch.
        for script, positions in sorted(by_script.items()):
            found = self._label(script, [(messages[i], where) for i, where in positions.items()])
            for (index, where), (clauses, own) in zip(positions.items(), found, strict=True):
                for position, clause, label in zip(where, clauses, own, strict=True):
                    length = len(messages[index][position])
                    votes[index][clause] += 1 if script == LATIN else length * VOTES_PER_NATIVE_LETTER
                    labels[index][position] = label
        winners = (max(count, key=count.__getitem__, default=UNDETERMINED) for count in votes)
        return [(won, None if own.count(won) == len(own) else own) for won, own in zip(winners, labels, strict=True)]

    def _label(self, script: str, groups: Sequence[tuple[Sequence[str], list[int]]]) -> list[Labels]:
        """For each message and the positions of its words in one script: their clauses' languages, and their own."""
        words = [[message[position] for position in where] for message, where in groups]
        if labeller := self._labellers.get(script):
            implied = [self._alphabets.language(own) if self._alphabets else None for own in words]
            scored = iter(labeller([own for own, language in zip(words, implied, strict=True) if not language]))
        else:
            implied = [self._script_languages.language(script, message) for message, _ in groups]
        found = [
            ([language] * len(own), [language] * len(own)) if language else next(scored)
            for own, language in zip(words, implied, strict=True)
        ]
        for mixture in self._mixtures if script == LATIN else ():
            found = list(mixture(words, found))
        return found


def _check_codes(codes: Sequence[str], supported: Sequence[str]) -> None:
    for code in codes:
        if code not in supported:
            raise ValueError(f"The detector has no language {code!r}. Choose from: {', '.join(sorted(set(supported)))}")
