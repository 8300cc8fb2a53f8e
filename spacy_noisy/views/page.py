"""A report on any number of messages: their rows, and the summary that goes above them."""

from collections import Counter

from ..detection.scripts import UNDETERMINED
from .explanation import Explanation
from .markup import escaped, isolated, message_html, table_row

TOP_EDITS = 20
MOST_COUNTED = 100_000
LONGEST_COUNTED = 100
# Okabe and Ito's palette, which people with colour blindness can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442")

# Every rule starts with .noisy, so that none reaches the notebook around it. Tints suit light and dark themes.
_STYLE = """
.noisy{font:15px/1.6 system-ui,sans-serif;max-width:60em;overflow-wrap:anywhere}
.noisy h2{font-size:1.05em;margin:1em 0 .3em}
.noisy table{border-collapse:collapse;margin:0;font-size:.87em}
.noisy table tr{background:none}
.noisy table :is(td,th){padding:0 1.2em 0 0;border:0;text-align:left;vertical-align:baseline}
.noisy :is(small,sub,aside,th,i){opacity:.8}
.noisy section{display:grid;grid-template-columns:6em 1fr;gap:.8em;padding:.5em 0;border-top:1px solid #8885;
content-visibility:auto;contain-intrinsic-size:auto 6em}
.noisy section table{width:100%;table-layout:fixed}
.noisy section td:nth-child(1){width:24%}
.noisy section td:nth-child(2){width:3em}
.noisy section td:nth-child(3){width:7.5em}
.noisy aside{font-size:.87em}
.noisy p{margin:0 0 .2em;white-space:pre-wrap;text-align:start}
.noisy mark{background:none;color:inherit;font-weight:700}
.noisy sub{unicode-bidi:isolate;font-size:.7em;margin:0 .2em;line-height:0;user-select:none}
.noisy span{border-bottom:2px solid var(--c,#8886);background:color-mix(in srgb,var(--c,#0000) 20%,#0000)}
.noisy header{margin-bottom:.8em}
""" + "".join(f".noisy .c{number}{{--c:{colour}}}" for number, colour in enumerate(COLOURS))

CLOSING = "</div>\n"
DOCUMENT_START = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>What spacy-noisy changed</title></head><body>
"""
DOCUMENT_END = "</body></html>\n"


def _several(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class Page:
    """It keeps counts and no rows, so that its memory is bounded."""

    def __init__(self) -> None:
        self.messages = self.changed = self.edits = self.left_out = 0
        self.languages: Counter[str] = Counter()
        self.colours = {UNDETERMINED: "plain"}
        self.tally: Counter[tuple[str, str, str]] = Counter()
        self.exact = True

    def colour(self, lang: str) -> str:
        return self.colours.setdefault(lang, f"c{(len(self.colours) - 1) % len(COLOURS)}")

    def row(self, explanation: Explanation, label: str) -> str:
        edits = [
            (original.lower()[:LONGEST_COUNTED], replacement.lower()[:LONGEST_COUNTED], source)
            for _, _, original, replacement, _, source, _ in explanation.decisions
            if replacement is not None
        ]
        self.messages += 1
        self.changed += bool(edits)
        self.edits += len(edits)
        self.languages.update(sorted({explanation.lang, *(run.lang for run in explanation.runs)}))
        self.tally.update(edits)
        if len(self.tally) > MOST_COUNTED:
            self.tally, self.exact = Counter(dict(self.tally.most_common(MOST_COUNTED // 2))), False
        return message_html(explanation, label, self.colour)

    def _summary(self) -> str:
        totals = f"{_several(self.edits, 'edit')} in {self.changed:,} of {_several(self.messages, 'message')}"
        if self.left_out:
            totals += f"; {_several(self.left_out, 'bad record')} left out"
        rows = [
            table_row([f"{count:,}", f"{isolated(original)} → <b>{isolated(replacement)}</b>", isolated(source)])
            for (original, replacement, source), count in self.tally.most_common(TOP_EDITS)
        ]
        head = table_row(["Times" if self.exact else "At least", "Most frequent edits", "Source"], "th")
        return f"<h2>{totals}</h2>" + (f"<table>{head}{''.join(rows)}</table>" if rows else "")

    def opening(self) -> str:
        """What stands before the rows, once all of them have been made."""
        legend = " · ".join(
            f'<span class="{self.colour(lang)}">{escaped(lang)}</span> <small>{_several(count, "message")}</small>'
            for lang, count in self.languages.most_common()
        )
        summary = f"{self._summary()}<h2>Messages</h2>" if self.messages != 1 or self.left_out else ""
        key = "<small>As typed, then normalized. Under them, each edit’s confidence, source and candidates.</small>"
        # MathJax would typeset what stands between two dollar signs.
        return (
            f'<div class="noisy tex2jax_ignore mathjax_ignore" dir="ltr"><style>{_STYLE}</style>\n'
            f"<header>{summary}{legend}<br>{key}</header>\n"
        )
