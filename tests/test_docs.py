"""The examples in the README and the docs run, and print what they say."""

import doctest
import re
from pathlib import Path

import pytest

import spacy_noisy

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_examples(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_example_config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (config,) = re.findall(r"```ini\n(.*?)```", (ROOT / "docs/design.md").read_text("utf-8"), re.DOTALL)
    Path("mine.cfg").write_text(config)
    Path("my-slang.tsv").write_text("zzq\tsleepy\n")
    assert spacy_noisy.load("mine.cfg")("i am so zzq today")._.normalized == "i am so sleepy today"
