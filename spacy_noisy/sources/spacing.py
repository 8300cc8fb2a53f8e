"""One word to several, and several to one."""

from dataclasses import dataclass
from functools import partial

from ..rewriting.hashtags import segment
from . import Proposals, Propose, Resources, Source

# Zipf frequency that a part needs, by its length: most short strings are some rare word or other.
_COMMON_ENOUGH = (0.0, 6.5, 5.3, 4.3, 3.3)


@dataclass
class Splits(Source):
    """thankyou → thank you"""

    searches = True

    def open(self, resources: Resources) -> Propose:
        lexicon = resources.lexicon

        def is_part(part: str) -> bool:
            return lexicon.is_target(part) and lexicon.frequency(part) >= _COMMON_ENOUGH[min(len(part), 4)]

        def propose(form: str) -> Proposals:
            cuts = (cut for cut in range(1, len(form)) if is_part(form[:cut]) and is_part(form[cut:]))
            return {f"{form[:cut]} {form[cut:]}": 1.0 for cut in cuts}

        return partial(map, propose)


@dataclass
class Merges(Source):
    """every one → everyone, and don t → don't. The flagger decides which pairs of words to ask about."""

    searches = True

    def open(self, resources: Resources) -> Propose:
        def propose(form: str) -> Proposals:
            if form.count(" ") > 1:  # Spaced letters.
                return {(word := form.replace(" ", "")): 0.5, " ".join(segment(word, resources.lexicon)): 1.0}
            joined = (form.replace(" ", joint) for joint in ("", "'") if " " in form)
            return dict.fromkeys(filter(resources.lexicon.is_target, joined), 1.0)

        return partial(map, propose)
