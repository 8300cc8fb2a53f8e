"""Streams and workers, from Python and as real processes."""

import io
import itertools
import json
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import spacy_noisy
from spacy_noisy.reading import read_records
from spacy_noisy.reading.records import Input, Reading
from spacy_noisy.streaming import Result, annotator, batching, normalize_stream
from spacy_noisy.streaming.results import Refusal, result_of
from spacy_noisy.writing import FORMATS
from spacy_noisy.writing.sinks import Writing

COMMAND = [sys.executable, "-m", "spacy_noisy", "normalize"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
PLUGIN = """
import spacy
from spacy_noisy.sources import Source

@spacy.registry.misc("tests.Sleepy.v1")
class Sleepy(Source):
    searches, vouches = False, True

    def __init__(self, file):
        pass

    def open(self, resources):
        return lambda forms: [{"sleepy": 1.0} if form == "zzq" else {} for form in forms]
"""
CONFIG = """
[variant]
extends = ["en"]

[components]
noisy_candidates = {"languages":{"en":{"sources":{"slang":{"@misc":"tests.Sleepy.v1"}}}}}
"""


def test_workers_keep_order_and_settings_and_read_only_so_far_ahead(en, tmp_path):
    en.to_disk(tmp_path)
    numbers = itertools.count()
    results = normalize_stream((f"thx, see u at {n}:00" for n in numbers), tmp_path, workers=2, keep={"thx"})
    first = list(itertools.islice(results, 3000))
    results.close()
    assert [result.normalized for result in first] == [f"thx, see you at {n}:00" for n in range(3000)]
    doc = spacy_noisy.load(keep=["thx"])(first[0].text)
    assert first[0] == Result(doc.text, doc._.normalized, "en", tuple(doc._.edits))
    assert next(numbers) <= 3000 + 5 * batching.BATCH_ITEMS


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_is_the_same_after_the_trip_from_a_worker(en, tmp_path, name):
    (path := tmp_path / "a.csv").write_text("id,text\n1,see u zzqx\n2,\n3,thx\n")
    origin, (describe, make_sink, _) = Input(str(path), Reading("csv")), FORMATS[name]
    records = list(read_records([origin], print))

    def written(send):
        sink = make_sink(out := io.BytesIO(), Writing(name), origin, print)
        for record in records:
            with en.memory_zone():
                value = send(describe(record.text, en(record.text)))
            sink.write(record, value)
        sink.finish()
        return out.getvalue()

    assert written(lambda value: pickle.loads(pickle.dumps(value))) == written(lambda value: value) != b""


def test_a_workers_error_in_loading_is_the_callers():
    with pytest.raises(ValueError, match="Unknown variant 'xx'"):
        next(normalize_stream(["thx"], "xx", workers=2))


def test_bad_messages_raise_or_are_marked():
    texts = ["thx", None, "\ud83d", "pls"]
    results = normalize_stream(texts)
    assert next(results).normalized == "thanks"
    with pytest.raises(ValueError, match="index 1"):
        next(results)
    results = list(normalize_stream(texts, strict=False))
    assert [(result.text, result.normalized, bool(result.error)) for result in results] == list(
        zip(texts, ["thanks", None, None, "please"], [False, True, True, False], strict=True)
    )


@pytest.mark.parametrize("live", [False, True])
def test_messages_before_an_error_of_the_input_are_answered(live):
    def texts():
        yield "thx"
        raise KeyError("lost")

    results = normalize_stream(texts(), live=live)
    assert next(results).normalized == "thanks"
    with pytest.raises(KeyError):
        next(results)


def test_live_batches_hold_every_item_once_and_stop_reading_when_full():
    full = threading.Event()

    def numbers():
        for number in range(5000):
            if number == 2 * batching.BATCH_ITEMS:
                full.set()
            yield number

    batches = batching.LiveBatches(numbers(), lambda number: 1, ahead=2)
    assert full.wait(60)
    taken = list(iter(lambda: batches.take(wait=True), []))
    assert len(taken[0]) == len(taken[1]) == batching.BATCH_ITEMS
    assert list(itertools.chain(*taken)) == list(range(5000))


def test_a_message_that_breaks_the_pipeline_costs_only_itself(en):
    def describe(text, doc):
        return 1 / (len(text) - 2)

    annotate = annotator.Annotator(en, describe)
    answers = annotate(["a", "ab", "abc"])
    annotate.close()
    assert answers[::2] == [-1, 1] and isinstance(answers[1], Refusal) and "ZeroDivisionError" in answers[1].reason


def test_the_vocabulary_does_not_grow_with_new_words(monkeypatch):
    monkeypatch.setattr(annotator, "ZONE_CHARACTERS", 1000)
    nlp, chance, sizes = spacy_noisy.load(), random.Random(0), []
    annotate, before = annotator.Annotator(nlp, result_of), len(nlp.vocab.strings)
    for _ in range(20):
        results = annotate([f"see u @n{chance.getrandbits(40)}" for _ in range(30)])
        assert all(result.normalized.startswith("see you @n") for result in results)
        sizes.append(len(nlp.vocab.strings) - before)
    annotate.close()
    assert max(sizes) < 300 and len(nlp.vocab.strings) == before


def ask(process, text):
    process.stdin.write(f"{text}\n".encode())
    process.stdin.flush()
    return process.stdout.readline().decode()


def test_a_plug_in_runs_in_workers_which_answer_at_once_and_die_with_the_parent(tmp_path):
    (tmp_path / "plugin.py").write_text(PLUGIN)
    (tmp_path / "mine.cfg").write_text(CONFIG)
    options = ["-v", "mine.cfg", "--code", "plugin.py", "--workers", "2", "--threshold", "0.1", "-f", "jsonl"]
    with subprocess.Popen([*COMMAND, *options], cwd=tmp_path, **PIPES) as process:
        for _ in range(3):
            assert json.loads(ask(process, "i am so zzq today"))["normalized"] == "i am so sleepy today"
        process.kill()
        # The workers hold the pipe too, so it ends only when they have.
        assert process.communicate(timeout=60)[0] == b""


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_is_quiet(workers):
    with subprocess.Popen([*COMMAND, "--workers", workers], start_new_session=True, **PIPES) as process:
        assert ask(process, "see u") == "see you\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")


def test_a_closed_pipe_is_quiet():
    command = f'yes "see u ☕" | "{sys.executable}" -m spacy_noisy normalize | head -n 1'
    done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
    assert (done.stdout, done.stderr) == ("see you ☕\n", "")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_run_leaves_only_a_file_marked_partial(tmp_path, stop):
    with subprocess.Popen([*COMMAND, "-o", "out.txt"], cwd=tmp_path, **PIPES) as process:
        process.stdin.write(b"see u\n\xe9\n")
        process.stdin.flush()
        assert b"line 2" in process.stderr.readline()
        process.send_signal(stop)
        assert process.wait(60) in (-stop, 128 + stop)
    assert [path.suffix for path in tmp_path.iterdir()] == [".partial"]


def test_appending_to_the_input_is_refused(tmp_path):
    (path := Path(tmp_path, "a.txt")).write_text("thx\n")
    with path.open() as reading, path.open("a") as appending:
        done = subprocess.run(COMMAND, stdin=reading, stdout=appending, stderr=subprocess.PIPE, timeout=60)
    assert done.returncode == 1 and b"also an input" in done.stderr and path.read_text() == "thx\n"
