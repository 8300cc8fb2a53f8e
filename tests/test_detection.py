"""The shipped detector under each variant's settings."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest

from spacy_noisy.detection import Detector, labelling, script_of
from spacy_noisy.lookups.store import Store

EN: dict[str, Any] = {"screen": "languages/en.npz", "priors": {"en": 10}, "switch_cost": 6}
MULTI: dict[str, Any] = {"donors": {"en": 2}, "switch_cost": 12}

FOREIGN = [
    ("es", "no se si voy a ir al cine con mi hermana"),
    ("es", "MAÑANA VAMOS A LA MONTAÑA"),
    ("fr", "j'ai pas envie d'aller au boulot demain"),
    ("de", "ich hab heute echt keine Lust mehr"),
    ("pt", "vc vai pra festa hj a noite"),
    ("it", "stasera non ho voglia di uscire"),
    ("id", "aku gak bisa tidur dari tadi malam"),
    ("tl", "hindi ko alam kung saan ako pupunta"),
    ("tr", "bugun hava cok guzel degil mi"),
    ("hi", "yaar mujhe kal subah jaldi uthna hai tum kab aaoge"),
    ("bn", "ami tomake onek bhalobashi kintu bolte parini"),
    ("ta", "enakku romba pasikuthu saapida polama"),
    ("te", "nenu repu intiki vastanu"),
    ("ml", "njan innu veettil pokunnilla"),
    ("ar", "ana mesh 3aref a3mel eh delwa2ty"),
    ("ar", "wach nta bikhir a khoya"),
    ("ar", "مش عارف اعمل ايه دلوقتي"),
    ("fa", "امروز یک داستان تازه خواندم"),
    ("ur", "میں آج گھر جا رہا ہوں"),
    ("hi", "मैं आज घर जा रहा हूँ"),
    ("mr", "मी आज घरी जात आहे"),
    ("bn", "আমি বাড়ি যাচ্ছি"),
    ("ru", "я сегодня иду домой"),
    ("uk", "я сьогодні йду додому"),
    ("zh", "我今天回家"),
    ("ja", "東京大学 です"),
    ("ko", "오늘 집에 가요"),
]
NOISY_ENGLISH = [
    "u r gr8 see u 2mrw",
    "hav bin reali happy since tlkin 2 u dnt no y tho",
    "thx",
    "k",
    "see you at dinner",
    "WHERE R U",
    "ok lor then i go makan first u wan anot",
    "dinner with Jose Luis Ramirez tonight",
    "i don’t wanna goooooo",
]


def pair(language: str) -> Detector:
    return Detector(Store(), languages=[language, "en"], donors={language: 2.5, "en": 1.5}, switch_cost=4)


def labels(detector: Detector, text: str) -> str:
    ((language, own),) = detector([text.split()])
    return " ".join(own or [language] * len(text.split()))


@pytest.fixture(scope="module")
def english() -> Detector:
    return Detector(Store(), **EN)


@pytest.fixture(scope="module")
def multi() -> Detector:
    return Detector(Store(), **MULTI)


@pytest.mark.parametrize(
    ("word", "script"),
    [
        ("gr8", "Latn"),
        ("niño", "Latn"),
        ("𝐛𝐨𝐥𝐝", "Latn"),
        ("घर", "Deva"),
        ("كتـــاب", "Arab"),
        ("мирx", "Cyrl"),
        ("ラーメン", "Kana"),
        ("𐌰𐌱", "Zzzz"),
        ("१२३", "Zyyy"),
        ("😂™", "Zyyy"),
        ("42", "Zyyy"),
        ("", "Zyyy"),
    ],
)
def test_script(word: str, script: str) -> None:
    assert script_of(word) == script


@pytest.mark.parametrize("text", NOISY_ENGLISH)
def test_noisy_english_is_english(english: Detector, text: str) -> None:
    assert english([text.split()]) == [("en", None)]


@pytest.mark.parametrize(("language", "text"), FOREIGN)
def test_other_languages(english: Detector, multi: Detector, language: str, text: str) -> None:
    assert english([text.split()]) == multi([text.split()]) == [(language, None)]


def test_english_with_a_foreign_stretch(english: Detector) -> None:
    text = "she looked at me and said nunca quiero volver contigo and then she left"
    assert labels(english, text) == "en en en en en en es es es es en en en en"
    assert english([["that", "means", "мир", "right"]]) == [("en", ["en", "en", "ru", "en"])]
    assert english([["ok", "ツ"]]) == [("en", ["en", "ja"])]


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("hi", "main to office me hi tha", "hi hi en hi hi hi"),
        ("hi", "give the main key to me", "en en en en en en"),
        ("hi", "wo log is movie me nahi the", "hi hi hi en hi hi hi"),
        ("hi", "this is so funny yaar", "en en en en hi"),
        ("hi", "kal nhi kr sakta but I will try", "hi hi hi hi en en en en"),
        ("hi", "मेरा phone kho gaya", "hi en hi hi"),
        ("bn", "Kothakar Master chef contest", "bn en en en"),
        ("es", "a mi no me gusta but you can come", "es es es es es en en en en"),
        ("ta", "indha movie romba nalla irukku", "ta en ta ta ta"),
    ],
)
def test_code_mixed_words(language: str, text: str, wanted: str) -> None:
    assert labels(pair(language), text) == wanted


def test_multi_labels_words(multi: Detector) -> None:
    assert multi([["kal", "meeting", "cancel", "ho", "gayi"]]) == [("hi", ["hi", "en", "en", "hi", "hi"])]
    assert labels(multi, "hi") == "en"
    assert labels(multi, "see you at dinner") == "en en en en"
    assert labels(multi, "thx for the help see u tmrw") == "en en en en en en en"


def test_monolingual_needs_no_latin_model() -> None:
    store = Store()
    marathi = Detector(store, languages=["mr"])
    assert labels(marathi, "the ghar घर வீடு") == "mr mr mr ta"
    assert "languages/latin.npz" not in store.files


def test_no_words(english: Detector, multi: Detector) -> None:
    for detector in (english, multi):
        assert detector([]) == []
        assert detector([[], ["42"], [""]]) == [("und", None)] * 3


def test_gibberish_is_undetermined_unless_english_is_expected(english: Detector, multi: Detector) -> None:
    assert multi([["xqzjwk"]]) == [("und", None)]
    assert english([["xqzjwk"]]) == [("en", None)]


def test_unknown_language_lists_the_choices() -> None:
    with pytest.raises(ValueError, match=r"no language 'xx'.*bn, ca, cs"):
        pair("xx")


def test_long_and_odd_input(multi: Detector) -> None:
    spanish, hindi, odd = (
        ["quiero", "comer", "algo"] * 900,
        ["घर" * 50_000],
        ["a\ud800b", "'", "\x02a\x03", "ab" * 50_000],
    )
    found = multi([spanish, hindi, ["this", "is", "just", "what", "I", "wanted", *odd]])
    assert found[0] == ("es", None)
    assert found[1][0] in {"hi", "mr"}
    assert found[2][0] == "en"


def test_same_in_any_batch_and_thread(multi: Detector, monkeypatch: pytest.MonkeyPatch) -> None:
    messages = [text.split() for text in [*NOISY_ENGLISH, *dict(FOREIGN).values(), "", "ab да ok"]]
    wanted = multi(messages)
    monkeypatch.setattr(labelling, "CACHE_SIZE", 5)
    cold = Detector(Store(), **MULTI)
    assert cold(messages[::-1]) == wanted[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda words: cold([words])[0], messages * 5)) == wanted * 5
