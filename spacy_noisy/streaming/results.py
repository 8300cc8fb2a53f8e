"""What is said of one message, as plain data that outlives its Doc."""

from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..components.attributes import doc_edits, doc_lang, doc_normalized
from ..message import Edit


class Result(NamedTuple):
    """A message that could not be normalized has an `error`, and None for `normalized` and `lang`."""

    text: str | None
    normalized: str | None
    lang: str | None
    edits: tuple[Edit, ...]
    error: str | None = None

    def added_fields(self) -> dict[str, Any]:
        """What goes beside the message in a JSON object or a DataFrame."""
        return {"normalized": self.normalized, "lang": self.lang, "edits": [edit._asdict() for edit in self.edits]}


class Refusal(NamedTuple):
    """Stands in for the result of a message that the pipeline cannot take."""

    reason: str


def result_of(text: str, doc: Doc) -> Result:
    """It is given the text because `Doc.text` is joined from the tokens anew at each call."""
    return Result(text, doc_normalized(doc), doc_lang(doc), tuple(doc_edits(doc)))
