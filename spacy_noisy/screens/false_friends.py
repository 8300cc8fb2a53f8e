"""The screen for false friends."""

from dataclasses import dataclass
from functools import partial

from ..caching import StringCache
from ..false_friends.identifier import Identifier, homograph
from ..false_friends.transfer import Tables, Transfer
from ..lookups.store import Store
from ..message import Message, Suspect
from . import Flag, Flagged


@dataclass
class FalseFriendScreen(Tables):
    """A listed word is a suspect where the probability of its dialect sense is at least `threshold`."""

    model: str = "arabic/false-friends.identifier.npz"
    threshold: float = 0.7

    def open(self, store: Store) -> Flag:
        if not (type(self.threshold) in (int, float) and 0 <= self.threshold <= 1):
            raise ValueError(f"The screen's threshold must be a number from 0 to 1, not {self.threshold!r}")
        homographs = StringCache(partial(homograph, Transfer(store, self)))
        identify = store.model(self.model, Identifier)

        def flag(message: Message, lang: str) -> Flagged:
            if not hasattr(message, "tagged"):
                raise ValueError("False friends are told by their tags: put noisy_morphology before noisy_oov.")
            if not (tagged := message.tagged):
                return [], []
            return [
                Suspect(at, at, form, lang)
                for at, form in enumerate(message.forms)
                if (word := homographs[form])
                and message.lang_of(at) == lang
                and identify(message, tagged, at, word) >= self.threshold
            ], []

        return flag
