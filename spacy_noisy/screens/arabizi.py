"""The screen of Arabic in Latin letters."""

from dataclasses import dataclass

from ..lookups.store import Store
from ..lookups.tables import read_rows
from ..message import Message, Suspect
from . import Flag, Flagged
from .script import ScriptScreen


@dataclass(kw_only=True)
class ArabiziScreen(ScriptScreen):
    """Each of the `articles` is also a suspect together with the word after it."""

    articles: str

    def open(self, store: Store) -> Flag:
        flag_words, rows = super().open(store), list(read_rows(store, self.articles, 3))
        article = rows[0][0].split()[0]
        article_after = {form: " ".join(before).split() for typed, _, *before in rows for form in typed.split()}

        def flag(message: Message, lang: str) -> Flagged:
            words, unknown = flag_words(message, lang)
            forms, places, suspects = message.forms, set(unknown), []
            for word in words:
                at, form = word.first, word.form
                if form in article_after:
                    form = article if at and forms[at - 1] in article_after[form] else form
                    if at + 1 in places and message.gaps[at] == " " and forms[at + 1] not in article_after:
                        suspects.append(Suspect(at, at + 1, f"{form} {forms[at + 1]}", lang))
                    word = word._replace(form=form)
                suspects.append(word)
            return suspects, unknown

        return flag
