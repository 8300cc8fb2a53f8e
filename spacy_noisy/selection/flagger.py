"""The OOV flagger: marks words that the lexicon lacks, and names the suspects that go on to the generator."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..lexicon import Lexicon
from ..lookups.archive import Arrays, unpack_strings
from ..lookups.store import Store
from ..message import Message, Suspect
from ..scanning.scanner import PLACEHOLDERS
from .routes import Languages, RoutedStage


class Doubts:
    """Known words that may stand for others ("no" for "know"), and pairs of words that may be one."""

    def __init__(self, arrays: Arrays) -> None:
        self.forms = unpack_strings(arrays["forms"])


class Screen:
    """Clears most words of one language with a set lookup."""

    def __init__(self, lexicon: Lexicon, doubts: Iterable[str]) -> None:
        self.lexicon = lexicon
        doubts = set(doubts)
        self.cleared = set(lexicon.forms[: lexicon.known_count]) - doubts | PLACEHOLDERS
        self.phrases = {tuple(form.split(" ")) for form in doubts if " " in form}

    def flag(self, message: Message, lang: str) -> tuple[list[Suspect], list[int]]:
        """The suspects among the message's words in `lang`, and the indexes of those that are out of vocabulary."""
        forms, langs, cleared = message.forms, message.langs, self.cleared
        suspects = [Suspect(i, i, form, lang) for i, form in enumerate(forms) if form not in cleared]
        if not self.phrases.isdisjoint(pairwise(forms)):
            suspects += [
                Suspect(i, i + 1, " ".join(pair), lang)
                for i, pair in enumerate(pairwise(forms))
                if pair in self.phrases and message.text[message.span(i, i)[1] : message.starts[i + 1]] == " "
            ]
        if langs:
            suspects = [suspect for suspect in suspects if langs[suspect.first] == langs[suspect.last] == lang]
        is_known = self.lexicon.is_known
        return suspects, [i for i, j, form, _ in suspects if i == j and not is_known(form) and not form.isdigit()]


def open_screen(store: Store, lexicon: str, doubts: str | None = None) -> Screen:
    return Screen(store.model(lexicon, Lexicon), store.model(doubts, Doubts).forms if doubts else ())


class Flagger(RoutedStage[Screen]):
    def __init__(self, store: Store, languages: Languages) -> None:
        super().__init__(open_screen, store, languages)

    def __call__(self, messages: Sequence[Message]) -> None:
        languages = self.languages
        for message in messages:
            suspects, unknown = [], []
            for lang in dict.fromkeys(message.langs) if message.langs else (message.lang,):
                if lang in languages:
                    flagged = self.route(lang).flag(message, lang)
                    suspects += flagged[0]
                    unknown += flagged[1]
            message.suspects = sorted(suspects)
            message.record["oov"] = [message.span(i, i) for i in sorted(unknown)]
