"""Reads one JSON object a line."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from .records import BOM, Input, Record, Report

_ONE_DOCUMENT = re.compile(r"\s*(\[\s*\{|[\[{]\s*$)")
_NAMES_SHOWN = 12


def _message(fields: dict[str, Any], path: str) -> str:
    value: Any = fields
    for key in [path] if path in fields else path.split("."):
        if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        elif isinstance(value, dict) and key in value:
            value = value[key]
        else:
            names = ", ".join(map(repr, islice(value, _NAMES_SHOWN))) if isinstance(value, dict) else ""
            raise ValueError(f"it has no field {path!r}" + (f", only {names}; see --field" if names else ""))
    if not isinstance(value, str):
        raise ValueError(f"its field {path!r} is {'null' if value is None else 'not a string'}")
    return value


def _parse(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error.msg}: character {error.pos + 1})") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("it is not a JSON object")
    return fields


def read_jsonl(origin: Input, report: Report) -> Iterator[Record]:
    first = True
    for number, line in enumerate(origin.lines(newline=""), 1):
        # Files that were joined by `cat` each bring their mark.
        raw = line.removeprefix(BOM)
        if not raw.strip():
            continue
        if first and _ONE_DOCUMENT.match(raw):
            command = "jq -c '.[]'" if raw.lstrip().startswith("[") else "jq -c ."
            raise ValueError(f"{origin.name} is one JSON document, not an object a line. Convert it with `{command}`.")
        first, fields, text, problem = False, None, "", origin.decoding_problem(raw)
        try:
            fields = _parse(raw)
            text = _message(fields, origin.reading.field)
        except ValueError as error:
            problem = problem or str(error)
        yield Record(origin, number, raw, fields, text, problem)
