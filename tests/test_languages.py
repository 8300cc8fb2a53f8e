"""The variants that `spacy-noisy train` built. The examples are model-labelled."""

from functools import cache

import numpy as np
import pytest

import spacy_noisy
from spacy_noisy.lookups.archive import read_archive, section, unpack_strings
from spacy_noisy.lookups.store import SHIPPED, Store
from spacy_noisy.network import Network
from spacy_noisy.selection.similarity import source_columns
from spacy_noisy.training.posts import UNSURE, post_from_tokens
from spacy_noisy.training.variant.mending import mend_splits
from spacy_noisy.training.variant.starter import STARTER, with_sources

CLEAN = {
    "de": "Gestern hat Angela Merkel mit Herrn Özdemir in Düsseldorf über die Maßnahmen gesprochen.",
    "da": "I går talte Mette Frederiksen med Søren Aagaard i Aarhus om de nye regler.",
    "es": "Ayer Pedro Sánchez habló con Xabi Alonso en Getafe sobre la reforma.",
    "it": "Ieri Giorgia Meloni ha incontrato Luca Zaia a Verona per parlare della riforma.",
    "nl": "Gisteren sprak Mark Rutte met Femke Halsema in Den Haag over de plannen.",
    "hr": "Jučer je Andrej Plenković u Rijeci razgovarao s Lukom Modrićem o novom stadionu.",
    "sr": "Juče je Novak Đoković u Beogradu razgovarao sa Anom Ivanović o novom turniru.",
    "sl": "Včeraj se je Robert Golob v Kopru pogovarjal z Luko Dončićem o novi dvorani.",
    "tr": "Dün Ekrem İmamoğlu, Ankara'da Sezen Aksu ile yeni konser hakkında konuştu.",
}
load = cache(spacy_noisy.load)


@pytest.mark.parametrize(
    ("variant", "text", "clean"),
    [
        ("da", "det ka godt vaere", "det kan godt være"),
        ("de", "Ich hab vllt keine zeit", "Ich habe vielleicht keine Zeit"),
        ("es", "te kiero muchooo", "te quiero mucho"),
        ("hr", "bas mi je zao", "baš mi je žao"),
        ("it", "Cmq nn lo so", "Comunque non lo so"),
        ("nl", "Ik heb egt gn zin", "Ik heb echt geen zin"),
        ("sl", "lohk pridem", "lahko pridem"),
        ("sr", "sta cu sad", "šta ću sad"),
        ("tr", "Bugun cok yorgunum", "Bugün çok yorgunum"),
        ("tr-de", "Bugun cok yorgunum, ich hab keine Zeit", "Bugün çok yorgunum, ich habe keine Zeit"),
    ],
)
def test_noise_is_mended(variant, text, clean):
    assert load(variant)(text)._.normalized == clean


@pytest.mark.parametrize("variant", CLEAN)
def test_clean_text_and_names_stay_and_a_short_message_has_the_language(variant):
    assert load(variant)(CLEAN[variant])._.normalized == CLEAN[variant]
    assert load(variant)("ok")._.lang == variant


@pytest.mark.parametrize(
    ("variant", "text", "kept"),
    [
        ("sl", "nevem kaj bo", "ne vem"),
        ("hr", "nemogu sada", "ne mogu"),
        ("sr", "neznam ko je", "ne znam"),
        ("de", "Die Straße ist so großßß", "Straße ist so groß"),
        ("es", "esq no puedo", "es que"),
        ("tr", "Evde kimse yoktu, Irmak da okuldaydı.", "Irmak"),
        ("tr", "Ekmek, süt vb. aldık.", "vb. aldık"),
        ("tr", "Dün YouTube geldi.", "YouTube"),
        ("tr", "DİKKAT: YOL KAPALI, ILIK SU YOK", "ılık"),
        ("tr", "DİKKAT: YOL ARABA ILE KAPALI", "ile"),
        ("es", "Ayer vi DeepL en casa.", "DeepL"),
        ("nl", "Hij komt naar 's-Hertogenbosch.", "'s-Hertogenbosch"),
    ],
)
def test_no_convention_of_the_labels_costs_the_writer_anything(variant, text, kept):
    assert kept in load(variant)(text)._.normalized


def test_cut_splits_are_completed_or_left_unsure():
    posts = [[("nemogu", "ne"), ("mogu", "mogu"), ("topgeara", "top"), ("remek", "djelo"), ("doc", "doći")]]
    (mended,) = mend_splits(posts, {})
    assert [wanted for _, wanted in mended] == ["ne mogu", "mogu", UNSURE, UNSURE, "doći"]
    assert post_from_tokens(mended, closely=True).standard == "ne mogu mogu topgeara remek doći"


def test_the_starter_takes_a_missing_source_as_silent_and_ignores_a_new_one():
    arrays = read_archive(Store().read(STARTER))
    first, known = section(arrays, "first"), unpack_strings(arrays["sources"])
    width, count = len(first["weights.0"]), len(known)
    rows = np.random.default_rng(0).random((4, width))
    columns, silence = source_columns(width, count, [0])
    other, rows[:, columns] = rows.copy(), silence
    swapped = with_sources(first, known, ["new", *known[1:]])
    sizes = np.array([4])
    assert Network(swapped).probabilities(other, sizes) == pytest.approx(
        Network(first).probabilities(rows, sizes), abs=1e-3
    )


def test_the_ten_fit_in_15_mb_and_iden_is_not_shipped():
    assert sum(path.stat().st_size for name in [*CLEAN, "tr-de"] for path in (SHIPPED / name).iterdir()) < 15e6
    assert not (SHIPPED / "iden").exists()


@pytest.mark.parametrize("variant", "en en-sms da de es hr it nl sl sr tr tr-de".split())
def test_the_precomputed_sets_apply_and_are_what_the_sources_give(variant):
    sets = spacy_noisy.load(variant).get_pipe("noisy_candidates").algorithm.route(variant[:2]).find
    forms = list(sets.frequent)[::150]
    stored = {found.options for found in sets(forms)}
    sets.frequent = {}
    assert stored and stored == {found.options for found in sets(forms)}
