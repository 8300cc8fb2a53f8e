"""List the forms of an Arabic lemma: form, lemma, part of speech, features and morphemes."""

import argparse

from ...morphology import inflect


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lemma", help="for a verb, the third person masculine past")
    parser.add_argument("--variant", default="ary", help="ary (the default), arz, apc, afb, or arb for MSA")
    parser.add_argument("--no-clitics", dest="clitics", action="store_false", help="list the inflections only")


def run(args: argparse.Namespace) -> None:
    forms = inflect(args.lemma, args.variant, clitics=args.clitics)
    if not forms:
        raise ValueError(f"The {args.variant} lexicon has no lemma {args.lemma!r}. Give a singular, or a verb's past.")
    for form in forms:
        print(form.text, form.lemma, form.pos, form.features or "_", "+".join(t for t, _ in form.morphemes), sep="\t")
