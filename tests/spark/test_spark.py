"""On real local Spark. Plain `pytest` leaves this folder out: run `pytest tests/spark`."""

import json
import os
import sys
from pathlib import Path

import pytest
from pyspark.errors import StreamingQueryException
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from spacy_noisy.spark import normalize

# It notes each loading of the pipeline, and fails like a lost disk for as long as the file `broken` exists.
PLUGIN = """
import os, pathlib
from spacy.language import Language

HERE = pathlib.Path(__file__).parent

@Language.factory("{name}")
def make(nlp, name):
    with (HERE / "loads").open("a") as file:
        print(os.getpid(), file=file)

    def component(doc):
        if "boom" in doc.text and (HERE / "broken").exists():
            raise OSError("the disk is gone")
        return doc

    return component
"""


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    os.environ["PYSPARK_PYTHON"] = sys.executable
    settings = {
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


@pytest.fixture
def watched(tmp_path, request):
    """The keywords for a variant that has the component above."""
    name = request.node.name
    (tmp_path / "plugin.py").write_text(PLUGIN.format(name=name))
    stages = ["noisy_language", "noisy_oov", "noisy_candidates", "noisy_selector", "noisy_normalizer", name]
    (tmp_path / "watched.cfg").write_text(
        f'[variant]\nextends = ["en"]\n[nlp]\npipeline = {json.dumps(stages)}\n'
        f'[components]\n[components.{name}]\nfactory = "{name}"\n'
    )
    return {"variant": tmp_path / "watched.cfg", "code": tmp_path / "plugin.py"}


def test_a_batch_gets_what_the_pipeline_says_and_nulls_stay_null(spark, en):
    texts = ["see u 2mrw", None, "", "😀 Ppl dont care", "all is well", "thx\npls"]
    frame = spark.createDataFrame(list(enumerate(texts)), "id int, text string")
    rows = normalize(frame).orderBy("id").collect()
    assert list(rows[0].asDict()) == ["id", "text", "normalized", "lang", "edits", "error"]
    assert rows[0].normalized == "see you tomorrow"
    for row, text in zip(rows, texts, strict=True):
        doc = None if text is None else en(text)
        wanted = (None,) * 3 if doc is None else (doc._.normalized, doc._.lang, doc._.edits)
        assert tuple(row)[1:] == (text, *wanted, None)


def test_bad_messages_get_an_error_and_do_not_fail_the_job(spark):
    cells = [(0, b"caf\xe9"), (1, b"a" * 1_000_001), (2, b"thx")]
    frame = spark.createDataFrame(cells, "id int, raw binary").select("id", F.col("raw").cast("string").alias("text"))
    rows = normalize(frame).orderBy("id").select("normalized", "error").collect()
    assert [row.normalized for row in rows] == [None, None, "thanks"]
    assert "UTF-8" in rows[0].error and "limit" in rows[1].error and rows[2].error is None


def test_a_partition_of_nulls_and_an_empty_frame(spark):
    frame = spark.createDataFrame([(None,)], "text string")
    assert tuple(normalize(frame).first()) == (None,) * 5
    assert normalize(frame.limit(0)).collect() == []


def test_a_nested_column_with_settings_and_a_prefix(spark):
    frame = spark.createDataFrame([(("thx, brb @sam",), "xx")], "tweet struct<body:string>, Lang string")
    row = normalize(frame, "tweet.body", "en-sms", prefix="n_", keep={"thx"}, mask=True).first()
    assert (row.n_normalized, row.Lang) == ("thx, be right back <USER>", "xx")


def test_mistakes_are_named_before_any_task_runs(spark):
    frame = spark.createDataFrame([(1, "hi", "en")], "id int, text string, LANG string")
    for arguments, message in [
        ({}, "already has lang"),
        ({"prefix": "n_", "column": "id"}, "is int"),
        ({"prefix": "n_", "variant": "xx"}, "Unknown variant"),
        ({"prefix": "n_", "threshold": 2}, "threshold"),
    ]:
        with pytest.raises(ValueError, match=message):
            normalize(frame, **arguments)


def test_a_worker_loads_the_pipeline_once(spark, watched, tmp_path):
    frame = normalize(spark.range(0, 80, numPartitions=8).select(F.lit("thx").alias("text")), **watched)
    for _ in range(2):
        assert [row.normalized for row in frame.collect()] == ["thanks"] * 80
    loads = [pid for pid in (tmp_path / "loads").read_text().split() if int(pid) != os.getpid()]
    assert 1 <= len(loads) == len(set(loads)) < 8


def test_a_restart_from_a_checkpoint_loses_and_repeats_nothing(spark, watched, tmp_path):
    (inbox := tmp_path / "inbox").mkdir()
    sent = []

    def send(text):
        records = [{"id": len(sent) + n, "text": text if n else None} for n in range(5)]
        (path := inbox / f"{len(sent)}.json").write_text("\n".join(map(json.dumps, records)))
        os.utime(path, (1e9 + len(sent),) * 2)
        sent.extend(records)

    def run():
        stream = spark.readStream.schema("id int, text string").option("maxFilesPerTrigger", 1).json(str(inbox))
        writer = normalize(stream, **watched).writeStream.option("checkpointLocation", str(tmp_path / "checkpoint"))
        writer.trigger(availableNow=True).start(str(tmp_path / "out"), "parquet").awaitTermination()

    def written():
        return [(row.id, row.normalized) for row in spark.read.parquet(str(tmp_path / "out")).orderBy("id").collect()]

    clean = {"see u": "see you", "thx, boom": "thanks, boom", "pls": "please", None: None}
    for text in ("see u", "thx, boom", "pls"):
        send(text)
    Path(tmp_path, "broken").touch()
    with pytest.raises(StreamingQueryException, match="the disk is gone"):
        run()
    assert len(written()) == 5
    Path(tmp_path, "broken").unlink()
    send("see u")
    run()
    assert written() == [(record["id"], clean[record["text"]]) for record in sent]
