"""The candidate generator: gives each suspect its confusion set, worked out once per distinct form."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ..caching import LONGEST_KEY
from ..lookups.store import Store
from ..message import ConfusionSet, Message, Suspect
from ..sources import Resources, Source
from .first_pass import RankedSets
from .proposer import LEAST_PRIOR
from .routes import Languages, RoutedStage

CACHED_FORMS = 100_000


class ScoredSets:
    """The confusion sets of a language whose sources give probabilities themselves, as transliteration does."""

    def __init__(self, store: Store, sources: Mapping[str, Source]) -> None:
        self.sources = {name: sources[name].open(Resources(store)) for name in sorted(sources)}

    def __call__(self, forms: Sequence[str]) -> Iterator[ConfusionSet]:
        for form, *proposals in zip(forms, *(propose(forms) for propose in self.sources.values()), strict=True):
            odds: dict[str, float] = defaultdict(float)
            credit: dict[str, str] = {}
            for name, proposed in zip(self.sources, proposals, strict=True):
                for word, strength in proposed.items():
                    odds[word] += strength
                    credit.setdefault(word, name)
            total = sum(odds.values())
            if words := [word for word in odds if word != form and odds[word] > LEAST_PRIOR * total]:
                priors = tuple([round(odds[word] / total, 4) for word in (form, *words)])
                yield ConfusionSet((form, *words), priors, ("", *map(credit.__getitem__, words)))


class Confusions:
    """The confusion sets of one language. Without a trained `model`, the sources' own strengths are the priors."""

    def __init__(
        self,
        store: Store,
        sources: Mapping[str, Source],
        lexicon: str | None = None,
        model: str | None = None,
        blocked: str | None = None,
    ) -> None:
        self.find: Callable[[Sequence[str]], Iterable[ConfusionSet]]
        if model and lexicon:
            self.find = RankedSets(store, lexicon, model, sources, blocked)
        elif model or lexicon or blocked:
            raise ValueError("A generator needs both `model` and `lexicon`, or else only `sources`.")
        else:
            self.find = ScoredSets(store, sources)
        self.cache: dict[str, ConfusionSet | None] = {}

    def __call__(self, forms: Iterable[str]) -> dict[str, ConfusionSet | None]:
        """None for a form that has no likely candidate."""
        found: dict[str, ConfusionSet | None] = {}
        fresh: dict[str, ConfusionSet | None] = {}
        for form in forms:
            if (cached := self.cache.get(form, ...)) is not ...:
                found[form] = cached
            elif len(form) <= LONGEST_KEY:
                fresh[form] = None
        if fresh:
            fresh |= {options.options[0]: options for options in self.find(list(fresh))}
            if len(self.cache) > CACHED_FORMS:
                self.cache.clear()
            self.cache |= fresh
        return found | fresh


class Generator(RoutedStage[Confusions]):
    def __init__(self, store: Store, languages: Languages) -> None:
        super().__init__(Confusions, store, languages)

    def __call__(self, messages: Sequence[Message]) -> None:
        wanted: dict[str, dict[str, None]] = defaultdict(dict)
        for message in messages:
            for suspect in message.suspects:
                wanted[suspect.lang][suspect.form] = None
        sets = {lang: self.route(lang)(forms) if lang in self.languages else {} for lang, forms in wanted.items()}

        def lookup(suspect: Suspect) -> ConfusionSet | None:
            return sets[suspect.lang].get(suspect.form)

        for message in messages:
            message.slots, message.beliefs, message.record["candidates"] = [], [], ()
            if message.suspects:
                message.fill_slots(lookup)
                message.record_beliefs()
