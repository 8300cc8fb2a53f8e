"""The screen of a language that has a word list: unknown words are suspects, and so are some known ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import digits

from ..lexicon import Lexicon
from ..lookups.archive import Arrays, unpack_strings
from ..lookups.store import Store
from ..message import Message, Suspect
from ..scanning.patterns import APOSTROPHES
from ..scanning.scanner import PLACEHOLDERS
from ..sources.spelling import unstretch
from . import Flag, Flagged

_APOSTROPHES = frozenset(APOSTROPHES)
_OPERATORS = frozenset("=*^×÷")


class Doubts:
    """Known words that may stand for others, and pairs of words that may be one.

    `faint` forms ("no" for "know", "2" for "to") are suspects only in a message that has one of the `noisy` forms.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.forms, self.faint, self.noisy = (
            tuple(unpack_strings(arrays[name])) for name in ("forms", "faint", "noisy")
        )
        self.vocabulary = tuple(unpack_strings(arrays["vocabulary"])) if "vocabulary" in arrays else ()
        """A user's own words, learned by adapting. They are no suspects."""


def looks_like_name(message: Message, index: int) -> bool:
    """Capitalized inside a sentence."""
    text = message.texts[index]
    return text[0].isupper() and text[1:].islower() and not message.opens_sentence(index)


def _has_own_capitals(message: Message, index: int) -> bool:
    """Capitals that neither the start of a sentence nor shouting explains."""
    text = message.texts[index]
    if text.isupper():
        return not any(
            map(str.isupper, message.texts[max(index - 1, 0) : index] + message.texts[index + 1 : index + 2])
        )
    return looks_like_name(message, index) or text[1:] != text[1:].lower()


def _is_operand(message: Message, index: int) -> bool:
    return not _OPERATORS.isdisjoint(message.texts[max(index - 1, 0) : index + 2])


class Sieve:
    """Clears most words of one language with a set lookup."""

    def __init__(self, lexicon: Lexicon, doubts: Doubts, plural: str | None = None, spare_names: bool = True) -> None:
        self.lexicon, self.plural, self.spare_names = lexicon, plural, spare_names
        # Dicts of strings, unlike sets, cost the garbage collector nothing.
        self.cleared = dict.fromkeys([*lexicon.forms[: lexicon.known_count], *PLACEHOLDERS, *digits])
        for form in doubts.forms:
            self.cleared.pop(form, None)
        own = dict.fromkeys(doubts.vocabulary)
        self.cleared |= own
        self.faint, self.noisy = dict.fromkeys({*doubts.faint} - own.keys()), dict.fromkeys(doubts.noisy).keys()
        self.phrases = {tuple(form.split(" ")) for form in doubts.forms if " " in form}

    def _counts(self, forms: Sequence[str], index: int) -> bool:
        """Whether this is a digit before a plural. The n-grams cannot tell "want 2 pizzas" from "go 2 parties"."""
        if not (self.plural and forms[index].isdigit() and index + 1 < len(forms)):
            return False
        stem = forms[index + 1].removesuffix(self.plural)
        return (
            stem != forms[index + 1]
            and len(stem) > 2
            and not stem.endswith(self.plural)
            and self.lexicon.is_target(stem)
        )

    def flag(self, message: Message, lang: str) -> Flagged:
        """The suspects among the message's words in `lang`, and the indexes of those that are out of vocabulary."""
        forms, langs, cleared = message.forms, message.langs, self.cleared
        doubted = [i for i, form in enumerate(forms) if form not in cleared]
        noisy = doubted and not self.noisy.isdisjoint([forms[i] for i in doubted])
        if not noisy and self.lexicon.by_letters and not _APOSTROPHES.isdisjoint(message.texts):
            noisy = True  # An apostrophe may be typed for an accent: e' for è.
        if noisy:
            doubted += [
                i
                for i, form in enumerate(forms)
                if form in self.faint and form in cleared and not self._counts(forms, i)
            ]
        suspects = [Suspect(i, i, forms[i], lang) for i in doubted]
        if not self.phrases.isdisjoint(pairwise(forms)):
            suspects += [
                Suspect(i, i + 1, " ".join(pair), lang)
                for i, pair in enumerate(pairwise(forms))
                if pair in self.phrases and message.gaps[i] == " "
            ]
        if not suspects:
            return [], []
        if langs:
            suspects = [suspect for suspect in suspects if langs[suspect.first] == langs[suspect.last] == lang]
        is_known, seen = self.lexicon.is_known, self.lexicon.index
        unknown = [i for i, j, form, _ in suspects if i == j and not is_known(form) and not form.isdigit()]
        spared = {
            i
            for i in unknown
            # Every common misspelling has been seen, so what has not, and has capitals, is a name.
            if (
                self.spare_names
                and forms[i] not in seen
                and _has_own_capitals(message, i)
                and unstretch(forms[i]) == forms[i]
            )
            or (len(forms[i]) == 1 and (_is_operand(message, i) or (forms[i] in self.faint and not noisy)))
        }
        return [suspect for suspect in suspects if suspect.first not in spared] if spared else suspects, unknown


@dataclass
class DictionaryScreen:
    """A digit before a word that ends in `plural` is a quantity. `spare_names` clears unseen words with capitals."""

    lexicon: str
    doubts: str
    plural: str | None = None
    spare_names: bool = True

    def open(self, store: Store) -> Flag:
        lexicon, doubts = store.model(self.lexicon, Lexicon), store.model(self.doubts, Doubts)
        return Sieve(lexicon, doubts, self.plural, self.spare_names).flag
