"""Entries from the Wiktionary dictionaries, which give each headword one unlabelled bag of forms."""

import gzip
import re
import struct
import tarfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...morphology.letters import SHADDA, WEAK, as_heard, bare, skeleton
from .homographs import pattern
from .tables import WORD, Entry, citation

POS = {"noun": "NOUN", "adj": "ADJ", "name": "PROPN", "adv": "ADV", "intj": "INTJ", "num": "NUM"}
DIALECT_POS = POS | {"prep": "ADP", "pron": "PRON", "conj": "SCONJ", "particle": "PART", "det": "DET"}
STARDICT = "Arabic-English_Wiktionary_dictionary_stardict.tar.gz"
DIALECTS = {"arz": "Egyptian", "ary": "Moroccan"}
FATHA, DAMMA, KASRA, SUKUN = "\u064e\u064f\u0650\u0652"
REGULAR = re.compile("(ة|ت?ان|ت?ين|ون|ات)$")


def _stardict(path: Path) -> Iterator[tuple[str, str, set[str]]]:
    with tarfile.open(path) as archive:
        files = {Path(m.name).suffix: file.read() for m in archive if (file := archive.extractfile(m))}
    glosses = gzip.decompress(files[".dz"])
    forms: dict[int, set[str]] = {}
    for form, number in re.findall(rb"(?s)([^\0]+)\0(.{4})", files[".syn"]):
        if WORD.fullmatch(text := form.decode()):
            forms.setdefault(int.from_bytes(number), set()).add(unicodedata.normalize("NFC", text))
    for number, (head, place) in enumerate(re.findall(rb"(?s)([^\0]+)\0(.{8})", files[".idx"])):
        start, size = struct.unpack(">II", place)
        yield head.decode(), glosses[start : start + size].decode(), forms.get(number, set())


def _verbs(head: str, forms: set[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each active past spelled like the headword, with the presents of its derived form."""
    presents = sorted(form for form in forms if re.fullmatch("ي.*(ُّ?|ِّ?ي|ُو|َّ?ى|يَّ?ا)", form))
    presents = [form for form in presents if head.endswith("يا") or not form.endswith("ا")]
    for past in sorted(forms):
        feminine = past.rstrip("ىا") + "ت" + SUKUN
        if bare(past) == head and feminine in forms and DAMMA not in past[:2]:
            size = len(skeleton(past)) + past.count("آ")
            # Verbs of four letters have u in the prefix, as passives do, but i in the last syllable.
            own = [form for form in presents if form[1] == (DAMMA if size == 4 else FATHA)]
            if size == 4:
                own = [form for form in own if re.search("ِّ?ي?.ُ?ّ?$", form)]
            doubled = SHADDA in skeleton(past)[:-1]
            if own := [form for form in own if (SHADDA in skeleton(form)[:-1]) == doubled]:
                yield citation(past, "VERB"), tuple(own)


def _nominals(forms: set[str]) -> list[str]:
    """The vowelled stem of each definite form; those with most forms last."""
    stems: Counter[str] = Counter()
    for form in sorted(forms):
        if match := re.fullmatch("ال(ْ|ِا)?(.[َُِ]?)ّ?(.*)", form):
            stems[citation(("اِ" if match[1] == "ِا" else "") + match[2] + match[3], "NOUN")] += 1
    return sorted(stems, key=lambda stem: (stems[stem], sum(other.startswith(stem.rstrip("ة")) for other in stems)))


def _plurals(lemma: str, stems: dict[str, str]) -> Iterator[str]:
    """The forms that are neither duals, nor variant spellings, nor regular forms of such a spelling."""
    bases = {stem.rstrip("ةىيوء") for stem in stems}
    for letters, stem in stems.items():
        base = REGULAR.sub("", letters)
        dual = (base.rstrip("يو") in bases or letters[:-2] in bases) and re.search(
            "(َانِ?|َين)$", stem.replace(SHADDA, "")
        )
        variant = re.sub("[ء-ي]", ".", stem) == re.sub("[ء-ي]", ".", lemma)
        if not (letters == bare(lemma) or dual or variant) and (base in (letters, bare(lemma)) or base not in stems):
            yield stem


def msa_entries(folder: Path, templates: Counter[tuple[str, str]]) -> Iterator[Entry]:
    """Of a headword's vowellings, each part of speech takes the one whose template is commonest in `templates`."""
    for head, gloss, forms in _stardict(folder / STARDICT):
        if not WORD.fullmatch(head) or len(head := bare(head)) < 2:
            continue
        parts, nominals = set(re.findall("<i>(.*?)</i>", gloss)), _nominals(forms)
        stems = {bare(stem): stem for stem in nominals}
        spelled = min(
            (form for form in forms if bare(form) == head), key=lambda f: (f == head, len(f), f), default=head
        )
        for part in sorted(parts & POS.keys()):
            pos = POS[part]
            if pos in ("NOUN", "ADJ"):
                own = {stem: templates[pattern(stem), pos] for stem in reversed(nominals) if bare(stem) == head}
                lemma = max(own, key=own.__getitem__, default=stems.get(head + "ي") or citation(spelled, pos))
                yield Entry("arb", "wiktionary", lemma, pos, tuple(_plurals(lemma, stems)))
            elif pos == "PROPN":
                lemma = stems.get(head[2:], head[2:]) if head.startswith("ال") else citation(spelled, pos)
                yield Entry("arb", "wiktionary", lemma, pos)
            else:
                yield Entry("arb", "wiktionary", spelled, pos)
        if "verb" in parts:
            for past, presents in _verbs(head, forms):
                yield Entry("arb", "wiktionary", past, "VERB", presents)
            # Only verbal nouns and participles end in a consonant without a vowel.
            for form in sorted(forms):
                if (
                    re.search("[^ً-ِْاويى]$", form)
                    and not re.search("[ً-ِ]ّ$|^ال", form)
                    and bare(form) not in (*stems, head)
                ):
                    participle = re.match("مُ(?!.َا.*ة$)|مَ.ْ.ُو|.َا.ِ.$", form)
                    if form != bare(form):
                        yield Entry("arb", "derived", citation(form, "NOUN"), "ADJ" if participle else "NOUN")


def _senses(gloss: str) -> set[str]:
    return set(re.findall("[a-z]{3,}", re.sub(r"<i>.*?</i>|<.*?>|\(.*?\)", " ", gloss))) - {"the", "and", "for", "one"}


def _sound(word: str) -> str:
    return WEAK.sub("", as_heard(bare(word)))


def dialect_entries(folder: Path) -> Iterator[Entry]:
    """An entry's MSA equivalent is given only where MSA has an interdental: a word of the same sound and sense."""
    cognates: dict[str, list[tuple[str, set[str]]]] = {}
    for head, gloss, _ in _stardict(folder / STARDICT):
        if WORD.fullmatch(head):
            cognates.setdefault(_sound(head), []).append((bare(head), _senses(gloss)))
    for variety, name in DIALECTS.items():
        for line in (folder / f"{name}_Arabic-English_Wiktionary_dictionary.tsv").read_text("utf-8").splitlines():
            spellings, _, gloss = line.partition("\t")
            head, *forms = (skeleton(form) for form in spellings.split("|"))
            if not WORD.fullmatch(head) or len(bare(head)) < 2:
                continue
            forms, parts = [form for form in forms if WORD.fullmatch(form)], set(re.findall("<i>(.*?)</i>", gloss))
            shared, cognate = max(
                ((len(senses & _senses(gloss)), word) for word, senses in cognates.get(_sound(head), ())),
                default=(0, ""),
            )
            msa = cognate if shared and as_heard(cognate) != cognate else ""
            presents = [form for form in forms if form.startswith("ي") and not form.endswith("وا")]
            if "verb" in parts and presents:
                present = max(sorted(presents), key=len)
                doubled = [form for form in forms if bare(form) == head and SHADDA in form and SHADDA in present]
                yield Entry(variety, "wiktionary", min(doubled, default=head), "VERB", (present,), msa=msa)
            for part in sorted(parts & DIALECT_POS.keys()):
                pos = DIALECT_POS[part]
                plurals = sorted(forms) if pos in ("NOUN", "ADJ") and "verb" not in parts else []
                lemma = head.removeprefix("ال") if pos == "PROPN" else head
                # An adjective's forms include its elative.
                listed = tuple(form for form in plurals if pos == "NOUN" or not form.startswith("أ"))
                yield Entry(variety, "wiktionary", lemma, pos, listed, msa=msa)
