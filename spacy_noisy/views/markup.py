"""The HTML of one message. Whatever comes from a text or a model passes through `escaped`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import Any

from ..rewriting.alignment import overlapping, shifts
from .characters import visible
from .explanation import Decision, Explanation, Line

Spans = Sequence[Sequence[Any]]

CLOSE_CALL = 0.8
"""A word that stayed is listed if it did so with less confidence than this."""


def escaped(text: str) -> str:
    return escape(visible(text, harmless="\n\t"))


def isolated(text: str) -> str:
    """Text whose direction has no effect on the arrows and numbers around it."""
    return f"<bdi>{escaped(text)}</bdi>"


def table_row(cells: Iterable[str], tag: str = "td") -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"


def _cut(spans: Spans, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """The parts of a stretch, and whether each is within one of `spans`."""
    for first, last, *_ in overlapping(spans, start, end):
        yield start, max(first, start), False
        yield max(first, start), min(last, end), True
        start = min(last, end)
    yield start, end, False


def _marked(line: Line, start: int, end: int, edits: Spans) -> str:
    """Marks are plain inline elements: isolated ones would reorder the words and break Arabic joining."""
    parts = []
    for first, last, edited in _cut(edits, start, end):
        text = "".join(
            (isolated if island else escaped)(line.text[a:b]) for a, b, island in _cut(line.islands, first, last)
        )
        parts.append(f"<mark>{text}</mark>" if edited and text else text)
    return "".join(parts)


def _by_language(explanation: Explanation, edits: Spans, colour: Callable[[str], str]) -> Iterator[str]:
    line, at, mixed = explanation.typed, 0, explanation.is_mixed()
    for start, end, lang in explanation.runs:
        yield _marked(line, at, start, edits)
        yield f'<span class="{colour(lang)}">{_marked(line, start, end, edits)}</span>'
        if mixed:
            yield f"<sub>{escaped(lang)}</sub>"
        at = end
    yield _marked(line, at, len(line.text), edits)


def _paragraph(line: Line, markup: str) -> str:
    return f'<p dir="{"rtl" if line.right_to_left else "ltr"}">{markup}</p>'


def _decision(decision: Decision) -> str:
    _, _, original, replacement, confidence, source, candidates = decision
    outcome = "<i>stays</i>" if replacement is None else f"→ <b>{isolated(replacement)}</b>"
    options = " · ".join(f"{isolated(option)}&nbsp;<small>{chance:.0%}</small>" for option, chance in candidates)
    return table_row([f"{isolated(original)} {outcome}", f"{confidence:.0%}", isolated(source), options])


def message_html(explanation: Explanation, label: str, colour: Callable[[str], str]) -> str:
    """`colour` gives the CSS class of a language."""
    edits = [decision for decision in explanation.decisions if decision.replacement is not None]
    lines = [_paragraph(explanation.typed, "".join(_by_language(explanation, edits, colour)))]
    if edits:
        clean = explanation.normalized
        lines.append(_paragraph(clean, _marked(clean, 0, len(clean.text), shifts(edits))))
    listed = [d for d in explanation.decisions if d.replacement is not None or d.source or d.confidence < CLOSE_CALL]
    if listed:
        lines.append(f"<table>{''.join(map(_decision, listed))}</table>")
    lang = f'<span class="{colour(explanation.lang)}">{escaped(explanation.lang)}</span>'
    return f"<section><aside>{lang} {isolated(label)}</aside><div>{''.join(lines)}</div></section>\n"
