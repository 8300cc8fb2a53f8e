import pytest
import spacy

import spacy_noisy
from spacy_noisy.variants import load_config


def clean(text, **settings):
    return spacy_noisy.load("en", **settings)(text)._.normalized


def test_keep_and_replace_ignore_case_take_phrases_and_win():
    nlp = spacy_noisy.load(
        keep=["THX", "c u"], replace={"acct": "account", "Big Apple": "New York", "u": "ewe", "#tbt": "", "thx": "no"}
    )
    doc = nlp("Thx, c u in the big  apple, u need my Acct #TBT pls")
    assert doc._.normalized == "Thx, c u in the New York, ewe need my Account  please"
    assert (doc[0]._.confidence, doc[0]._.is_ill_formed) == (1.0, False)


def test_keep_wins_any_overlap_and_phrases_stay_on_their_line():
    assert clean("u r gr8", keep=["r gr8"], replace={"u r": "X"}) == "you r gr8"
    assert clean("new\n\nyork", replace={"new york": "NYC"}) == "new\n\nyork"


def test_replace_reaches_other_languages():
    assert clean("voy a ir al cine con mi hermana", replace={"cine": "teatro"}) == "voy a ir al teatro con mi hermana"


def test_a_higher_threshold_makes_fewer_changes():
    text = "u shud see teh new vid, its gr8 n funy"
    counts = [len(spacy_noisy.load(threshold=value)(text)._.edits) for value in (0.1, 0.9, 1)]
    assert counts[0] > counts[1] > counts[2]


def test_hashtags_split():
    text = "love it#sundayvibes #ThrowbackThursday #NYCMarathon2020 #coffee #best_day"
    wanted = "love it sunday vibes Throwback Thursday NYC Marathon 2020 coffee best day"
    assert clean(text, split_hashtags=True) == wanted


def test_masks():
    text = "@sam mail a@example.com or see https://example.com"
    assert clean(text, mask=True) == "<USER> mail <EMAIL> or see <URL>"
    assert clean(text, mask=["url"]) == "@sam mail a@example.com or see <URL>"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("im in new york on monday. i luv it", "I'm in New York on Monday. I love it"),
        ("I LOVE LONDON AND THE BBC SO MUCH", "I love London and the BBC so much"),
        ("us vs. them", "Us vs. them"),
        ("@sam the US has an iPhone shop", "@sam The US has an iPhone shop"),
    ],
)
def test_capitals_are_restored(text, wanted):
    assert clean(text, restore_capitals=True) == wanted


def test_spacy_load_passes_its_keywords():
    assert spacy.load("spacy_noisy")("thx")._.normalized == "thanks"
    nlp = spacy.load("spacy_noisy", config={"components.noisy_normalizer.keep": ["thx"]}, disable=["noisy_selector"])
    assert (nlp("thx u")._.normalized, nlp.disabled) == ("thx you", ["noisy_selector"])


def test_the_stages_can_be_added_one_by_one():
    nlp = spacy.blank("en")
    nlp.add_pipe("noisy_language")
    nlp.add_pipe("noisy_oov")
    assert [token._.is_oov for token in nlp("see u")] == [False, True]
    for name in ("noisy_candidates", "noisy_selector", "noisy_normalizer"):
        nlp.add_pipe(name)
    assert nlp("see u")._.normalized == "see you"
    nlp.remove_pipe("noisy_oov")
    with pytest.raises(ValueError, match="needs 'noisy_oov' before it"):
        nlp("see u")


def test_an_edited_config_changes_the_sources(tmp_path):
    (tmp_path / "slang.tsv").write_bytes("\ufeffZZQ\tsleepy\r\n\r\n".encode())
    config = load_config("en")
    sources = config["components"]["noisy_candidates"]["languages"]["en"]["sources"]
    sources["slang"]["file"] = str(tmp_path / "slang.tsv")
    del sources["digits"]
    config.to_disk(tmp_path / "mine.cfg", interpolate=False)
    nlp = spacy_noisy.load(tmp_path / "mine.cfg", threshold=0.2)
    assert nlp("im so zzq today")._.normalized == "i'm so sleepy today"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"variant": "xx"}, r"Unknown variant 'xx'.*en, en-sms"),
        ({"treshold": 0.5}, r"Unknown setting 'treshold'.*threshold, keep, replace"),
        ({"threshold": 2}, "from 0 to 1, not 2"),
        ({"threshold": "high"}, "from 0 to 1, not 'high'"),
        ({"keep": "lyft"}, "keep must be a list"),
        ({"keep": [" "]}, "empty phrase"),
        ({"keep": ["${x}"]}, "variable"),
        ({"replace": ["a"]}, "replace must map"),
        ({"mask": ["phone"]}, "url, mention, email"),
        ({"split_hashtags": "no"}, "true or false"),
        ({"config": {"components.noisy_oov.languages.en.lexikon": "x"}}, "'lexikon' must name a registered"),
        (
            {"config": {"components.noisy_oov.languages.en.dictionary.lexicon": "x.npz"}},
            "no file 'x.npz'.*en/lexicon.npz",
        ),
    ],
)
def test_bad_settings_are_named_with_the_choices(arguments, message):
    with pytest.raises(ValueError, match=message):
        spacy_noisy.load(**arguments)


@pytest.mark.parametrize(
    ("config", "message"),
    [({"variant": "xx"}, "en, en-sms"), ({"treshold": 1}, "treshold"), ({"replace": {":)": "smile"}}, "pairs")],
)
def test_add_pipe_refuses_bad_settings(config, message):
    with pytest.raises(ValueError, match=message):
        spacy.blank("en").add_pipe("noisy", config=config)
