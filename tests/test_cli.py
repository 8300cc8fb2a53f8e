import json
import sys

import pytest

from spacy_noisy.cli import main


@pytest.fixture
def run(tmp_path, capfd):
    """Runs a command on a file with the given bytes; returns the status, output and errors."""

    def call(command, content, *options):
        (path := tmp_path / "input.txt").write_bytes(content)
        return main([command, str(path), *options]), *capfd.readouterr()

    return call


@pytest.mark.parametrize("content", [b"see u\n\nthx\n", b"\xef\xbb\xbfsee u\r\n\r\nthx"])
def test_each_line_gets_one_answer(run, content):
    assert run("normalize", content) == (0, "see you\n\nthanks\n", "")


def test_a_carriage_return_inside_a_message_makes_no_new_line(run):
    assert run("normalize", b"see u\rpls\n")[1] == "see you\rplease\n"


def test_settings(run):
    options = ["-v", "en-sms", "--keep", "thx", "--replace", "acct=account", "--mask", "mention"]
    assert run("normalize", b"@sam thx, brb acct", *options)[1] == "<USER> thx, be right back account\n"


def test_evaluate(run):
    gold = b"see\tsee\r\nu\tyou\r\npls\tplease\r\n\r\n\r\nthx\tthx\r\nqqqz\tquiz\r\nhere\there\r\n"
    scores = json.loads(run("evaluate", gold)[1])
    assert scores == {"err": 33.33, "precision": 66.67, "recall": 66.67, "f1": 66.67}


@pytest.mark.parametrize(
    ("gold", "message"), [(b"u\tyou\nu you\n", "line 2"), (b"\n", "no tokens"), (b"caf\xe9\tcafe", "not UTF-8")]
)
def test_evaluate_names_a_bad_file(run, gold, message):
    status, _, errors = run("evaluate", gold)
    assert status == 1 and message in errors and "input.txt" in errors


@pytest.mark.parametrize(
    ("arguments", "message"), [(["config", "xx"], "en, en-sms"), (["normalize", "missing.txt"], "missing.txt")]
)
def test_errors_are_one_line(arguments, message, capfd):
    assert main(arguments) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_closed_stream_is_named(capsys, monkeypatch, stream):
    with monkeypatch.context() as closed:
        closed.setattr(sys, stream, None)
        assert main(["normalize"]) == 1
    assert f"{stream} is closed" in capsys.readouterr().err


@pytest.mark.parametrize("stream", ["stdin", "stderr"])
def test_a_closed_stream_that_is_not_needed_does_no_harm(run, monkeypatch, stream):
    monkeypatch.setattr(sys, stream, None)
    assert run("normalize", b"thx\n")[:2] == (0, "thanks\n")
