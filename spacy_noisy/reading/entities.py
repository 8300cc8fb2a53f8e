"""Decodes the HTML entities that exported tweets carry."""

import html
import re
from html.entities import html5

# `html.unescape` alone also reads names without a semicolon, and so breaks links such as ?a=1&copy=2.
_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")
# Some exporters write an emoji as the two halves of its UTF-16 form.
_HALVES = re.compile(r"&#(5[56][0-9]{3});&#(5[67][0-9]{3});")


def _joined(match: re.Match[str]) -> str:
    halves = "".join(chr(int(half)) for half in match.groups())
    character = halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return character if len(character) == 1 else match[0]


def _decoded(match: re.Match[str]) -> str:
    character = html.unescape(match[0]) if match[1][0] == "#" else html5.get(match[1], "")
    return match[0] if character in ("", "\ufffd") else character


def unescape(text: str) -> str:
    """What names no character stays as it is."""
    return _ENTITY.sub(_decoded, _HALVES.sub(_joined, text)) if "&" in text else text
