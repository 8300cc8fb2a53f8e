"""The posts, lexicon and n-grams that the material of a new language gives."""

import random
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from ...lexicon import Lexicon
from ...lookups.archive import Arrays
from ...message import Message
from ...scanning.scanner import PLACEHOLDERS
from ...screens.joins import REPEAT, joinable
from ...selection.ngrams import NGrams, ending_of
from ..counting import count_ngrams
from ..posts import Post
from ..vocabulary import Vocabulary
from .casing import with_capitals
from .inventing import invent_posts, word_salad
from .material import Material
from .recipe import Recipe

ENOUGH_CHANGES, INVENTED_POSTS = 300, 1500
"""With fewer labelled changes than this, so many posts are invented."""
ENOUGH_MERGES = 10
FEWEST_USES, CLEAN_WEIGHT = 5, 0.5


class Corpus:
    """The posts to learn from, and the lexicon and n-grams that the material gives without some of them."""

    def __init__(self, material: Material, recipe: Recipe) -> None:
        self.choose = choose = random.Random(recipe.seed)
        self.posts = material.labelled(recipe)
        self.is_cased = any(post.standard != post.standard.lower() for post in self.posts)
        texts = choose.sample(material.texts, len(material.texts))
        self.scarcity = max(1 - sum(len(post.labels) for post in self.posts) / ENOUGH_CHANGES, 0.0)
        """From 0 with enough labels to 1 with none."""
        is_scarce = self.scarcity > 0
        invented = round(INVENTED_POSTS * self.scarcity**0.5)
        lent = texts[:invented]
        messages = [Message(text) for text in texts[len(lent) :]]
        self.vocabulary = Vocabulary(material, messages, self.is_cased)
        self.texts = [message.forms for message in messages]
        draft = Lexicon(self.vocabulary.lexicon(self.posts + [Post("", {}, invented=True, standard=t) for t in lent]))
        if not draft.targets:
            raise ValueError("There is too little data to learn from: no word is listed, labelled or seen twice.")
        if is_scarce:
            self.posts += invent_posts(lent, draft, material.meanings, choose)
            salad = word_salad(draft, invented - len(lent), choose)
            self.posts += (post._replace(standard="") for post in invent_posts(salad, draft, material.meanings, choose))
        self.lacks_capitals = 20 * sum(not post.text.islower() for post in self.posts) < len(self.posts)
        if self.lacks_capitals:
            self.posts = [with_capitals(post, draft.frequency, choose) for post in self.posts]
        merges = Counter(Message(post.text).forms[i : j + 1] for post in self.posts for i, j in post.labels if i < j)
        self.phrases = {" ".join(forms) for forms, count in merges.items() if len(forms) == 2 and count > 1}
        self.suffixes = _suffixes(merges) if merges.total() >= ENOUGH_MERGES else None
        """None where the labels hardly ever join words."""
        self.posts = self._with_joins(self.posts, draft)
        self._without = cache(self._count)

    def _with_joins(self, posts: list[Post], lexicon: Lexicon) -> list[Post]:
        if self.suffixes is None:
            return posts
        return [post._replace(joins=list(joinable(Message(post.text), lexicon, self.suffixes))) for post in posts]

    def _count(self, held: frozenset[int]) -> tuple[Arrays, Arrays, Lexicon]:
        posts = [post for post in self.posts if id(post) not in held]
        # A word salad has no word that the lexicon lacks, as real text does, so some are taken out of the lexicon.
        salad = Counter(
            form for post in self.posts if id(post) in held and not post.standard for form in _readings(post)
        )
        hidden = {form for form, count in salad.items() if count == 1 and zlib.crc32(form.encode()) % 8 == 0}
        arrays = self.vocabulary.lexicon(posts, hidden)
        lexicon = Lexicon(arrays)
        texts = self.texts + [Message(post.standard).forms for post in posts if post.standard]
        counts = Counter(word for text in texts for word in text)
        common = PLACEHOLDERS | {word for word, n in counts.items() if n >= FEWEST_USES and word in lexicon.index}
        texts = [tuple(word if word in common else ending_of(word) for word in text) for text in texts]
        return arrays, {**count_ngrams(texts, lambda word: True), "endings": np.array(True)}, lexicon

    def twins(self, held: Sequence[Post], lexicon: Lexicon) -> list[Post]:
        """The labelled posts as they should be written: a ranker that has met no careful writing mends too much."""
        posts = self._with_joins([Post(post.standard, {}, CLEAN_WEIGHT) for post in held if not post.invented], lexicon)
        return [with_capitals(post, lexicon.frequency, self.choose) for post in posts] if self.lacks_capitals else posts

    def archives(self) -> tuple[Arrays, Arrays]:
        return self._without(frozenset())[:2]

    def without(self, held: Iterable[Post]) -> tuple[Lexicon, NGrams]:
        _, ngrams, lexicon = self._without(frozenset(map(id, held)))
        return lexicon, NGrams(ngrams)


def _readings(post: Post) -> list[str]:
    return [post.reading(i, i, form) for i, form in enumerate(Message(post.text).forms)]


def _suffixes(merges: Iterable[Sequence[str]]) -> list[str]:
    """The pieces that the labels join to several different words."""
    tails = Counter(REPEAT if forms[0] == forms[1] else forms[1] for forms in set(merges) if len(forms) == 2)
    return sorted(tail for tail, count in tails.items() if count > 1)
