"""Runs a pipeline over streams and files of any length, with plain records as results."""

from .results import Result
from .stream import normalize_stream

__all__ = ["Result", "normalize_stream"]
