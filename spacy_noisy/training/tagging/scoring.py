"""Scores a pipeline on every fifth sentence of QCRI and UD PUD."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language

from ...tagging.letters import has_arabic, letters_of, loose
from .. import arabic_corpora as corpora
from ..holding_out import held_out
from . import examples
from .lemmas import bare


def _percents(tally: Counter[str], whole: str) -> dict[str, float]:
    return {name: round(100 * count / tally[whole], 1) for name, count in tally.items() if name != whole}


def _spelled(segments: str) -> str:
    return loose(bare(segments)).replace("ل+ال+", "ل+ل+")


def score_segments(nlp: Language, posts: Sequence[corpora.Rows], dialect: str) -> dict[str, float]:
    """Of the Arabic words, those cut right, and also tagged right; and of the posts, those given `dialect`."""
    tally, named = Counter[str](), 0
    for doc, post in zip(nlp.pipe(" ".join(row[0] for row in post) for post in posts), posts, strict=True):
        start, named = 0, named + (doc._.dialect == dialect)
        for word, segments, tags in post:
            if letters_of(word) and (tokens := doc.char_span(start, start + len(word), alignment_mode="expand")):
                texts, found = zip(*(morpheme for token in tokens for morpheme in token._.morphemes), strict=True)
                right = _spelled("+".join(texts)) == _spelled(segments)
                tally.update({"words": 1, "segmentation": right, "with_tags": right and "+".join(found) == tags})
            start += len(word) + 1
    return {**_percents(tally, "words"), "dialect": round(100 * named / len(posts), 1)}


def score_treebank(nlp: Language, sentences: Sequence[corpora.Rows]) -> dict[str, float]:
    """From raw text, on the Arabic tokens: a token that is cut wrong is wrong in all."""
    tally = Counter[str]()
    for rows in sentences:
        pieces = [row[1] + " " * ("SpaceAfter=No" not in row[9]) for row in rows]
        tokens, start = {(token.idx, token.text): token for token in nlp("".join(pieces))}, 0
        for row, piece in zip(rows, pieces, strict=True):
            if has_arabic(row[1]):
                tally["tokens"] += 1
                if token := tokens.get((start, row[1])):
                    tally.update({"cut": 1, "lemma": bare(token.lemma_) == bare(row[2]), "upos": token.pos_ == row[3]})
                    wanted = {feature for feature in row[5].split("|") if feature.startswith(examples.FEATURES)}
                    tally["features"] += wanted <= set(token.morph)
            start += len(piece)
    return _percents(tally, "tokens")


def score_held_out(nlp: Language, data: Path) -> dict[str, dict[str, float]]:
    figures = {
        dialect: score_segments(nlp, held_out(corpora.qcri_posts(data, dialect)), dialect) for dialect in corpora.QCRI
    }
    mean = {name: round(sum(own[name] for own in figures.values()) / len(figures), 1) for name in figures["arz"]}
    return {**figures, "mean": mean, "pud": score_treebank(nlp, held_out(corpora.pud_sentences(data)))}
