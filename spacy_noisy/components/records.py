"""Ties a Doc to its Message, and to the record that is saved with it."""

from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from ..message import RECORD_VERSION, Message

KEY = "spacy_noisy"

_messages: WeakKeyDictionary[Doc, Message] = WeakKeyDictionary()


def hand_on(doc: Doc, message: Message) -> None:
    _messages[doc] = message
    doc.user_data[KEY] = message.record


def record_of(doc: Doc) -> dict[str, Any]:
    """Empty for a Doc that no stage has seen, and for a part of one that was cut out with its user data."""
    record: dict[str, Any] | None = doc.user_data.get(KEY)
    if record is None:
        return {}
    if record["version"] > RECORD_VERSION:
        raise ValueError(f"This Doc was saved in format {record['version']}. Upgrade spacy-noisy to read it.")
    return record if record["length"] == (doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0) else {}


def message_of(doc: Doc) -> Message:
    """The tokenizer's Message, or else a fresh scan. Reading it leaves the Doc as it is."""
    message = _messages.get(doc)
    if message is None:
        message = _messages[doc] = Message(doc.text)
    return message


def working_message(doc: Doc) -> Message:
    """The Message for a stage to work on: what the stage records is saved with the Doc."""
    message = message_of(doc)
    if doc.user_data.get(KEY) is not message.record:
        message.record |= record_of(doc)
        doc.user_data[KEY] = message.record
    return message
