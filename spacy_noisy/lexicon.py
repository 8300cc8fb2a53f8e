"""The words of a language, and the other forms that people type, with what is known of each."""

from functools import cached_property

import numpy as np

from .letters import Letters
from .lookups.archive import Array, Arrays, unpack_strings

# The columns of `Lexicon.traits`. Frequencies are on the Zipf scale: log10 of the count per billion words.
# "word", "name" and "abbreviation" grow with how basic a dictionary lists the form as one.
TRAITS = ("frequency", "informal", "foreign", "word", "name", "abbreviation", "capitalized", "accepted")
FREQUENCY, INFORMAL, FOREIGN, WORD, NAME, ABBREVIATION, CAPITALIZED, ACCEPTED = range(len(TRAITS))
TRAIT_STEP = 0.05


class Lexicon:
    """Forms are stored in three runs: `targets`, the other `known` words, then forms that no dictionary lists."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.forms = tuple(unpack_strings(arrays["forms"]))
        self.index = dict(zip(self.forms, range(len(self.forms)), strict=True))
        self.target_count, self.known_count = map(int, arrays["counts"])
        self.targets = self.forms[: self.target_count]
        """The words that a search may propose, most frequent first."""
        # The last row, all zeros, is for unseen forms.
        self.traits: Array = np.pad(arrays["traits"], ((0, 1), (0, 0))).astype(np.float32) * TRAIT_STEP
        self._frequencies: bytes = arrays["traits"][:, FREQUENCY].tobytes() + bytes(1)
        self.sounds = tuple(unpack_strings(arrays["sounds"]))
        """The Metaphone code of each target, if the lexicon was built with them."""
        self.by_letters = not self.sounds
        """Whether the ranker judges words by their letters and its writer's habits, as for all but English."""

    def is_target(self, form: str) -> bool:
        return self.index.get(form, self.target_count) < self.target_count

    def is_known(self, form: str) -> bool:
        return self.index.get(form, self.known_count) < self.known_count or (
            form.endswith("'s") and self.index.get(form[:-2], self.known_count) < self.known_count
        )

    def frequency(self, form: str) -> float:
        return self._frequencies[self.index.get(form, -1)] * TRAIT_STEP

    @cached_property
    def letters(self) -> Letters:
        return Letters(self.targets)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Words and two-word names that are usually written with capitals, by their lowercase form."""
        return {spelling.lower(): spelling for spelling in unpack_strings(self.arrays["spellings"])}
