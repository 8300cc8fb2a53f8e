"""Accuracy and speed beside other correctors and spaCy's bare tokenizer, in one run, as Markdown tables."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from . import accuracy, arabic, growth, languages, speed
from .peers import PEERS


def _print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def run(folder: Path) -> None:
    for package in PEERS:
        if not find_spec(package):
            raise ValueError(f"The benchmark needs {package}. Install this package with its `benchmark` extra.")
    _print_table("Accuracy", accuracy.SYSTEM_COLUMNS, accuracy.by_system(folder))
    _print_table("Threshold", accuracy.THRESHOLD_COLUMNS, accuracy.by_threshold(folder))
    _print_table("Calibration", accuracy.CALIBRATION_COLUMNS, accuracy.calibration(folder))
    _print_table("Other languages", languages.COLUMNS, languages.rows(folder))
    _print_table("Arabic", arabic.COLUMNS, arabic.rows(folder))
    _print_table("Speed", speed.COLUMNS, speed.rows(folder))
    _print_table("Hard input", growth.COLUMNS, growth.rows())
