"""A closer look at a romanized language that has its own habits of mixing, as Arabizi has with French."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..lookups.store import Store
from .labelling import Labeller, Labels, Mixing
from .scripts import UNDETERMINED
from .word_model import WordModel

# A name or a typo in a foreign message can look like the host language, and a longer message has more of them.
# So the host's words must lead by this many nats, and by more for each other word, up to a limit.
LEAST_LEAD, LEAD_PER_OTHER_WORD, SURE_LEAD = 6.0, 1.5, 24.0


class Mixture:
    """Labels again, among the languages of its own `model`, the messages that seemed to hold the `host` language."""

    def __init__(self, store: Store, host: str, model: str, donors: Mapping[str, float], switch_cost: float) -> None:
        words = store.model(model, WordModel)
        if unknown := sorted({host, *donors}.difference(words.languages)):
            raise ValueError(f"{model} has no language {unknown[0]!r}. Choose from: {', '.join(words.languages)}")
        self._host = host
        self._labeller = Labeller(words, range(len(words.languages)), Mixing({}, switch_cost, donors))

    def __call__(self, messages: Sequence[Sequence[str]], found: Sequence[Labels]) -> Iterator[Labels]:
        wanted = [self._host in clauses for clauses, _ in found]
        again = iter(self._labeller([words for words, is_wanted in zip(messages, wanted, strict=True) if is_wanted]))
        for words, labels, is_wanted in zip(messages, found, wanted, strict=True):
            yield self._merge(labels, self._vetted(words, *next(again))) if is_wanted else labels

    def _vetted(self, words: Sequence[str], clauses: list[str], own: list[str]) -> Labels:
        """Where there is too little of the host language, its words go to the message's other one."""
        # Capitals after the first word mark names, which prove nothing, unless every word has them.
        is_cased = any(map(str.islower, words[1:]))
        hosted = [i for i, label in enumerate(own) if label == self._host]
        telling = [words[i] for i in hosted if not (is_cased and i and words[i][0].isupper())]
        needed = min(LEAST_LEAD + LEAD_PER_OTHER_WORD * (len(words) - len(hosted)), SURE_LEAD)
        if self._labeller.lead(telling, self._host) > needed:
            return clauses, own
        others = Counter(label for label in own if label != self._host)
        other = max(others, key=others.__getitem__, default=UNDETERMINED)
        clauses, own = ([other if label == self._host else label for label in labels] for labels in (clauses, own))
        return clauses, own

    def _merge(self, old: Labels, new: Labels) -> Labels:
        """A clause in a language that the model lacks stays as it was."""
        known = [clause in self._labeller.languages for clause in old[0]]
        clauses, own = (
            [after if is_known else before for before, after, is_known in zip(*labels, known, strict=True)]
            for labels in zip(old, new, strict=True)
        )
        return clauses, own
