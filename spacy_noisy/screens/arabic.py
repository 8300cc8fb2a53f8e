"""The screens of the `ar` variant."""

from dataclasses import dataclass

from ..lookups.store import Store
from ..message import Message, Suspect
from ..sources.cleanup import may_be_untidy
from . import Flag, Flagged


def _untidy(message: Message, lang: str) -> Flagged:
    if not may_be_untidy(message.text):
        return [], []
    forms, kinds = message.forms, message.kinds
    found = [i for i, form in enumerate(forms) if may_be_untidy(form) and kinds[i] == "word"]
    return [Suspect(i, i, forms[i], lang) for i in found if message.lang_of(i) == lang], []


def _guessed(message: Message, lang: str) -> Flagged:
    tagged = getattr(message, "tagged", None)
    return [], [i for i, parse in enumerate(tagged.parses) if parse.guessed] if tagged else []


@dataclass
class CleanupScreen:
    """A word is a suspect if it may be stretched, or has tatweel, presentation forms or digits."""

    def open(self, store: Store) -> Flag:
        return _untidy


@dataclass
class TaggerScreen:
    """A word is out of vocabulary if the tagger had to guess its lemma. It is no suspect for that."""

    def open(self, store: Store) -> Flag:
        return _guessed
