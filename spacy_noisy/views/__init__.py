"""Views of what a pipeline changed, and why: HTML for notebooks and files, and text for terminals."""

from collections.abc import Iterable

from spacy.tokens import Doc

from .explanation import explain
from .page import CLOSING, Page


class Html(str):
    """Markup that a notebook displays. Anywhere else it is a string."""

    def _repr_html_(self) -> str:
        return str(self)


def render(docs: Doc | Iterable[Doc]) -> Html:
    """The languages and edits of one Doc or several, with each edit's candidates, confidence and source."""
    page = Page()
    rows: list[str] = []
    for doc in docs if isinstance(docs, Iterable) and not isinstance(docs, Doc) else [docs]:
        if not isinstance(doc, Doc):
            raise TypeError(f"render takes a Doc or several, not {type(doc).__name__}. Call render(nlp(text)).")
        rows.append(page.row(explain(doc.text, doc), str(len(rows) + 1)))
    return Html("".join([page.opening(), *rows, CLOSING]))
