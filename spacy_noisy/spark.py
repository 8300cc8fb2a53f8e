"""Adds the normalized text to a Spark DataFrame, batch or streaming. It needs the extra `spark`."""

import pickle
from functools import lru_cache
from pathlib import Path
from typing import Any

try:
    import pyarrow
    from pyspark.sql import Column, DataFrame
    from pyspark.sql.functions import col
    from pyspark.sql.pandas.functions import arrow_udf
    from pyspark.sql.pandas.types import from_arrow_type
    from pyspark.sql.types import NullType, StringType
except ImportError as error:
    raise ImportError('spacy_noisy.spark needs PySpark: pip install "pyspark[sql]>=4.3"') from error

from .message import Edit
from .streaming.annotator import Annotator
from .streaming.batching import Batches
from .streaming.recipe import Recipe
from .streaming.results import Refusal, Result, result_of
from .variants import DEFAULT_VARIANT

_TEXT, _OFFSET = pyarrow.string(), pyarrow.int32()
_EDIT = pyarrow.struct(zip(Edit._fields, [_OFFSET, _OFFSET, _TEXT, _TEXT, pyarrow.float64(), _TEXT], strict=True))
ADDED = pyarrow.struct({"normalized": _TEXT, "lang": _TEXT, "edits": pyarrow.list_(_EDIT), "error": _TEXT})
_NAMES = [field.name for field in ADDED]
# Executors that serve many jobs would otherwise hold every pipeline that they have met.
PIPELINES_HELD = 4
_ALL_ADDED = "_spacy_noisy"


@lru_cache(maxsize=PIPELINES_HELD)
def _annotator(recipe: bytes) -> Annotator[Result]:
    """Spark reuses its Python workers, so this outlives the task. The recipe is pickled so that it can be a key."""
    return Annotator(pickle.loads(recipe).load(), result_of)


def _row(answer: Result | Refusal) -> dict[str, Any]:
    return {"error": answer.reason} if isinstance(answer, Refusal) else answer.added_fields()


def _normalize_cells(recipe: bytes, cells: list[bytes | None]) -> list[dict[str, Any]]:
    batches = Batches([cell.decode(errors="surrogateescape") for cell in cells if cell is not None], len)
    rows = (_row(answer) for batch in iter(lambda: batches.take(wait=True), []) for answer in _annotator(recipe)(batch))
    return [{} if cell is None else next(rows) for cell in cells]


def normalize(
    frame: DataFrame,
    column: str | Column = "text",
    variant: str | Path = DEFAULT_VARIANT,
    *,
    prefix: str = "",
    code: str | Path | None = None,
    **settings: Any,
) -> DataFrame:
    """`frame` with the columns normalized, lang, edits and error, each named with `prefix`.

    `variant` and `settings` are as for `spacy_noisy.load`; `code` is a Python file to import first. A null message
    gets nulls. So does one that cannot be normalized, and `error` says why.
    """
    taken = {name.lower() for name in frame.columns}
    if clashes := [prefix + name for name in _NAMES if (prefix + name).lower() in taken]:
        raise ValueError(f'The DataFrame already has {", ".join(clashes)}. Give a prefix, such as prefix="noisy_".')
    text = col(column) if isinstance(column, str) else column
    if not isinstance(kind := frame.select(text).schema[0].dataType, StringType | NullType):
        raise ValueError(f"The column of messages is {kind.simpleString()}. Cast it to string first.")
    recipe = Recipe(variant, settings, code)
    # A wrong variant or setting is then an error here, and not in every task.
    recipe.load()
    pickled = pickle.dumps(recipe)

    def spacy_noisy(cells: pyarrow.Array) -> pyarrow.Array:
        return pyarrow.array(_normalize_cells(pickled, cells.to_pylist()), ADDED)

    # Sent as bytes, since Spark lets a string hold invalid UTF-8, on which Arrow would fail the whole task.
    added = arrow_udf(spacy_noisy, from_arrow_type(ADDED))(text.cast("binary"))  # type: ignore[call-overload]
    columns = {prefix + name: col(_ALL_ADDED)[name] for name in _NAMES}
    return frame.withColumn(_ALL_ADDED, added).withColumns(columns).drop(_ALL_ADDED)
