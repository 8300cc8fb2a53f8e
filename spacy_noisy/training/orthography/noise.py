"""Invented misspellings of clean text, by the habits of habits.tsv."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from ...lookups.store import Store
from ...message import Message
from ...orthography import ARABIC
from ...orthography.notation import rows_for, text_of
from ..posts import UNSURE, Post

HABITS = Path(__file__).with_name("habits.tsv")


class Writers:
    def __init__(self, variety: str) -> None:
        self.habits = [
            (re.compile(pattern), text_of(typed), float(writers), float(words))
            for pattern, typed, writers, words in rows_for(Store(), str(HABITS), 5, variety)
        ]
        self.chance = Random(0)

    def usual(self, word: str) -> Iterator[str]:
        """The word as each of the commonest habits spells it."""
        return (pattern.sub(typed, word) for pattern, typed, writers, words in self.habits if writers * words > 0.2)

    def post(self, clean: Message, unsure: set[int], careless: bool) -> Post:
        """The message as one writer types it. `unsure` are the words that may be wrong already."""
        habits = [habit for habit in self.habits if careless and self.chance.random() < habit[2]]
        parts, labels = [], {}
        for i, word in enumerate(clean.texts):
            labels[i, i] = UNSURE if i in unsure or not ARABIC(word) else clean.forms[i]
            for pattern, typed, _, share in habits if clean.kinds[i] == "word" else ():
                if self.chance.random() < share:
                    word = pattern.sub(typed, word, count=1)
            parts.append(word + clean.gaps[i])
        text = "".join(parts)
        return Post(text, labels) if len(Message(text).texts) == len(parts) else Post("", {})
