"""What the shipped English models do. The examples are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_noisy.lookups.store import Store
from spacy_noisy.lookups.tables import read_words


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("u r gr8, see u 2mrw", "you are great, see you tomorrow"),
        ("im gonna call u l8r", "i'm going to call you later"),
        ("Ppl pls stop. PLS STOP", "People please stop. PLEASE STOP"),
        ("C U L8R GUYS", "SEE YOU LATER GUYS"),
        ("this soup is sooooo goooood, definately", "this soup is so good, definitely"),
        ("I left early (becuase of the rain);  sorry", "I left early (because of the rain);  sorry"),
        ("we were ill but the cat ate its food, so dont worry", "we were ill but the cat ate its food, so don't worry"),
        ("thanks alot for the help", "thanks a lot for the help"),
        ("i think some thing is wrong", "i think something is wrong"),
        ("we're goin' home, how 'bout u", "we're going home, how about you"),
        ("he said 'keep goin' and left", "he said 'keep going' and left"),
        ("I’m sure she doesnt mind", "I’m sure she doesn’t mind"),
        ("Ppl", "People"),
        ("i want 2 pizzas pls, and want 2 pay now", "i want 2 pizzas please, and want to pay now"),
        ("u need 2 more tickets", "you need 2 more tickets"),
        ("\x1b[32mthx", "\x1b[32mthanks"),
        ("coffee w/ milk", "coffee with milk"),
        ("fish &amp; chips 2nite", "fish &amp; chips tonight"),
    ],
)
def test_noise_is_mended(en, text, clean):
    assert en(text)._.normalized == clean


@pytest.mark.parametrize(
    "text",
    [
        "the 2 tickets cost $14.50 each, 20% off, gate B4 at 7:45",
        "my neighbor’s dog won’t leave the kids’ toys alone",
        "My favourite colour is grey, said the neighbour.",
        "I saw Lil Wayne and Kay at the U-18 match with Zbyszko.",
        "please send your order id to the help desk",
        "@u_r_gr8 #plsstop https://example.com/ppl/u lol idk don't",
        "run `ls teh dir` in /usr/ppl/bin",
        "no se si voy a ir al cine con mi hermana",
        "yaar mujhe kal subah jaldi uthna hai",
        "I do n't think so",
        "I need 2 tickets, and we have 2 open slots 4 days later.",
        "The x and y axes are swapped, so u = r * n.",
        "Rock 'n' roll on Wed, Feb 3",
        'see src/utils/msg, ppl.xyz, :pls: and {"pls": 1}',
    ],
)
def test_what_needs_no_change_gets_none(en, text):
    assert en(text)._.edits == []


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (
            "hav bin reali happy since tlkin 2 u dnt no y tho",
            "have been really happy since talking to you don't know why though",
        ),
        ("put it in the bin, there is no room for 2 more boxes",) * 2,
        ("idk, brb", "i don't know, be right back"),
    ],
)
def test_the_sms_variant_is_bolder(sms, text, clean):
    assert sms(text)._.normalized == clean


SLURS = read_words(Store(), "en/slurs.txt")


@given(st.sampled_from(sorted(SLURS)), st.integers(0, 20), st.sampled_from(["", "a", "z", "gg", "'s"]))
def test_a_slur_is_never_proposed(en, sms, slur, place, noise):
    at = place % len(slur)
    typed = slur[:at] + noise + slur[at + (not noise) :]
    for nlp in (en, sms):
        for token in nlp(f"u r a {typed} lol"):
            proposed = {word for text, _ in token._.candidates for word in text.split()}
            assert proposed & SLURS <= {typed, *typed.split("'")}
