"""Any text as ASCII that LaTeX prints and never obeys, with no package and in any font encoding."""

import re
import unicodedata

ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc")
)
SIGNS = {
    **{raised: rf"\textsuperscript{{{digit}}}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    "⁻": r"\textsuperscript{$-$}",
    "×": r"$\times$",
    "…": r"\dots{}",
    "–": "{--}",
    "“": "{``}",
    "”": "{''}",
    # Two of these in a row would merge into another sign.
    "-": "-{}",
    "'": "'{}",
    ",": ",{}",
}
LONG_WORD = re.compile(r"\S{30}(?=\S)")
BREAK = "\0"


def escape(text: str) -> str:
    """The text must be printable. A very long word may be broken at the end of a line."""
    text = LONG_WORD.sub(lambda word: word[0] + BREAK, unicodedata.normalize("NFC", text))
    return "".join(r"\allowbreak{}" if c == BREAK else _character(c) for c in text)


def _character(c: str) -> str:
    if c in SIGNS:
        return SIGNS[c]
    if c.isascii():
        # The typewriter font has every ASCII sign at its own code.
        return c if c.isalnum() or c in " .:;!?()[]/*+=@" else rf"\texttt{{\char{ord(c)}}}"
    parts = unicodedata.normalize("NFD", c)
    letter, mark = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and mark in ACCENTS:
        return rf"\{ACCENTS[mark]}{{{letter}}}"
    return f"[U+{ord(c):04X}]"
