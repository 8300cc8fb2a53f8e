"""What each kind of piece looks like.

Every pattern that can fail after reading ahead has a bound on how far, which keeps scanning linear.
"""

import re

import regex

APOSTROPHES = "'’‘ʼ`´"
PROCLITICS = "[وف]?(?:[بلك]?(?:ال)?|لل)"
"""Those of an Arabic noun."""

_FENCED = r"[(\[\"']{0,2}(?:```.+?```|`[^`\n]{1,200}`(?!\w))"
# Text between spaces, with the spaces after it. Only code in backticks reaches across a space.
CHUNK = re.compile(rf"(?:{_FENCED}\S*|\S+)\s*", re.DOTALL)

_PICTURE = r"(?:[\p{Extended_Pictographic}\p{Emoji_Modifier}][\ufe0e\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]*+)"
_ALNUM = r"[\p{L}\p{M}\p{N}--[\ufe0e\ufe0f]]"
_NAME = rf"[{_ALNUM}_\u200c\u200d]"
_END = rf"(?!{_ALNUM})"
_LINK_BODY = r"[^\s<>\"()“”…\p{Extended_Pictographic}\p{Regional_Indicator}]"
_LINK_PART = rf"(?:{_LINK_BODY}*[{_ALNUM}/#=_%+~@\-]|{_LINK_BODY}{{0,100}}\({_LINK_BODY}{{1,100}}\))"
_LINK_TAIL = rf"{_LINK_PART}{{1,5}}+"
_HOST = r"(?:[\p{Latin}0-9][\p{Latin}0-9\-]{0,62}+\.){1,5}"
_PORT = r"(?::\d{2,5}+)?"
# Endings that are also words (.in, .me, .it) need a path to count: SMS often has no space after a full stop.
_DOMAINS = r"co\.in|com|org|net|edu|gov|info|biz|io|co|ly|tv|fm|gg|dev|app|uk|de|fr|nl|ru|ca|au|sg|eu|ai|xyz"
_FILE_TYPES = "py|js|ts|sh|rb|cpp|txt|md|csv|tsv|json|xml|ya?ml|cfg|conf|ini|log|html?|php|css|pdf|docx?|xlsx?|pptx?"
_MEDIA_TYPES = "jpe?g|png|gif|svg|mp[34]|zip|gz|tar|deb|iso|exe|dll"

KINDS = {
    "emoji": [rf"{_PICTURE}(?:\u200d{_PICTURE})*+", r"\p{Regional_Indicator}{1,2}", r"[0-9#*]\ufe0f?\u20e3"],
    "email": [rf"\w[\w.+'\-]{{0,63}}+@{_HOST}[A-Za-z]{{2,24}}{_END}"],
    "url": [
        rf"(?i:(?:https?|ftp)://|www\.){_LINK_TAIL}",
        rf"(?:{_HOST}[a-z]{{2,6}}|(?:\d{{1,3}}\.){{3}}\d{{1,3}}|localhost){_PORT}(?:/|\?(?=\w{{1,40}}=)){_LINK_TAIL}",
        rf"{_HOST}(?:{_DOMAINS}|COM){_END}{_PORT}/?",
    ],
    "mention": [rf"[@＠]{_NAME}++(?:[.\-][a-z0-9]\w*+)*+(?:@{_HOST}[a-z]{{2,24}})?", r"/?\bu/\w{3,}+"],
    "hashtag": [rf"[#＃](?=[\d_]{{0,30}}+\p{{L}}){_NAME}++"],
    "emoticon": [
        r"(?<!\w):[a-z][a-z0-9_]{1,30}+:",
        rf"(?:<|&lt;)/?3++{_END}",
        rf">?[:;=]['’]?[\-^]?(?:\)++|\(++|[\]\[*|]|(?:D++|[Pp]++|[OoSsXx3/\\$@]){_END})",
        rf"(?:[xX]D++|[\^>\-=;*@TOoxXu0](?:_{{1,20}}|\.(?=[\^<\-Oo]))[\^<\-=;*@TOoxXu0]|\^\^++|\\[om]/){_END}",
        r"(?<![^\s])\(-?:(?!\S)|¯\\_\(ツ\)_/¯",
    ],
    "code": [
        r"\x1b\[[\d;]{0,20}m|\"\w{1,40}\":|/?\br/\w{3,}+|[A-Za-z][\w.\-]{0,40}+(?:/[\w.\-]*\w){2,}+",
        r"(?s:```.+?```)|`[^`\n]{1,200}`(?!\w)",
        r"&(?:[A-Za-z]{2,8}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});",
        r"</?[A-Za-z][\w\-]{0,30}/?>|\\u[0-9A-Fa-f]{4}",
        r"(?<![\w/])(?:~|\.{1,2})?/[\w.\-]{1,100}+(?:/[\w.\-]*+)++|[A-Za-z]:\\[\w.\\\-]++",
        r"(?<![^\s(])(?:--[A-Za-z][\w\-]*+|-[A-Za-z]{1,4}(?!\S)|\$[A-Za-z_]\w*+)",
        rf"\w[\w.\-]{{0,63}}\.(?:{_FILE_TYPES}|{_MEDIA_TYPES}){_END}",
        r"[A-Za-z_][\w.]{0,63}+\(\)|_{0,2}[A-Za-z0-9]{1,64}+(?:_++[A-Za-z0-9]++)++_*+",
    ],
    "number": [
        rf"\p{{N}}++(?:[.,:/\-٫٬]\p{{N}}++)++(?:\p{{L}}{{1,2}}{_END})?",
        rf"\p{{N}}++{_END}",
    ],
    "word": [
        rf"(?=[وفبلكا]){PROCLITICS}ـ?(?=[\p{{N}}\p{{Latin}}])",  # و3.5, الـiPhone
        r"(?<!\w)['‘’]\p{L}['’](?!\w)",  # rock 'n' roll
        rf"\p{{Latin}}(?:\.\p{{Latin}}{_END}){{1,8}}+\.?",  # U.S., a.m.
        rf"\p{{Latin}}/\p{{Latin}}{_END}|[wW]/(?!\S)",  # w/o, n/a
        rf"(?:\p{{Lu}}{{1,3}}&(?:amp;)?\p{{Lu}}{{1,3}}|\p{{L}}&(?:amp;)?\p{{L}}){_END}",  # AT&T, r&b
        # The optional head keeps u-turn whole; the joints keep don't and f**k whole.
        rf"(?:\p{{Latin}}-(?={_ALNUM}))?{_ALNUM}++"
        rf"(?:(?:[{APOSTROPHES}]|&#0?39;|&#x27;|&apos;|\*{{1,4}}|[\u200c\u200d\u00ad]++)(?=\p{{L}}){_ALNUM}++)*+",
    ],
    "punct": [r"\.{2,}+|[!?]++|-{2,}+|\S[\ufe0e\ufe0f]?"],
}

# Most chunks are a plain word, tag or mention, and at most one mark. This spares them the slower PIECE. xD is none.
PLAIN_CHUNK = re.compile(r"([#@A-Wa-wYZyz][A-Za-z]+|[Ia]|[ء-ي]+)([.,!?،؟]?)(\s*)")
_ALTERNATIVES = "|".join(f"(?P<{kind}>{'|'.join(forms)})" for kind, forms in KINDS.items())
# A piece and the whitespace after it, which for str.isspace includes the four separator controls.
PIECE = regex.compile(rf"(?:{_ALTERNATIVES})[\s\x1c-\x1f]*+", regex.VERSION1)
