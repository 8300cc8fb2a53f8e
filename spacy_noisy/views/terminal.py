"""An explanation as lines of plain text."""

from collections.abc import Iterator

from .characters import has_right_to_left, visible
from .explanation import Explanation

_LEFT_TO_RIGHT_MARK = "\u200e"


def _shown(text: str) -> str:
    """The marks keep a terminal from drawing the arrow and the numbers into a right-to-left run."""
    mark = _LEFT_TO_RIGHT_MARK * has_right_to_left(text)
    return f"{mark}{visible(text)}{mark}"


def terminal_lines(explanation: Explanation) -> Iterator[str]:
    text, runs = explanation.typed.text, explanation.runs
    yield f"typed       {_shown(text)}"
    yield f"normalized  {_shown(explanation.normalized.text)}"
    yield f"language    {explanation.lang}"
    if explanation.is_mixed():
        yield from (f"  {lang:<10}{_shown(text[start:end])}" for start, end, lang in runs)
    for _, _, original, replacement, confidence, source, candidates in explanation.decisions:
        outcome = "stays" if replacement is None else f"-> {_shown(replacement)}"
        yield ""
        yield f"{_shown(original)} {outcome}  ({', '.join(filter(None, [f'{confidence:.0%}', source]))})"
        yield from (f"  {probability:4.0%}  {_shown(option)}" for option, probability in candidates)
