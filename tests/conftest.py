import pytest
from hypothesis import settings

import spacy_noisy

# These need Java and a minute, so they run only when named: `pytest tests/spark`.
collect_ignore = ["spark"]

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def en():
    return spacy_noisy.load("en")


@pytest.fixture(scope="session")
def sms():
    return spacy_noisy.load("en-sms")


@pytest.fixture(scope="session")
def snapshot():
    """A function from a Doc to everything that the pipeline says about it."""
    names = ["normalized", "confidence", "candidates", "is_oov", "is_ill_formed", "kind", "lang", "script"]

    def take(doc):
        tokens = [(token.text, token.norm_, *map(token._.get, names)) for token in doc]
        return doc.text, doc._.normalized, doc._.edits, doc._.lang, doc._.script, tokens

    return take
