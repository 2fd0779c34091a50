"""Escapes any text as ASCII that LaTeX prints literally, without needing a package."""

import unicodedata

SYMBOLS = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    # In braces, these neither form ligatures nor become an argument of the \\ before them.
    **{c: f"{{{c}}}" for c in "[]*-`'"},
    **{c: f"${c}$" for c in "<>|"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    '"': r"\texttt{\char34}",
    **dict(zip("“”−–…", ["{``}", "{''}", "$-$", "{--}", r"\dots{}"])),
    **{raised: f"$^{c}$" for raised, c in zip("ᵏ⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "k-0123456789")},
    **{
        c: f"$\\{name}$"
        for c, name in zip("≥∞·×λε⌈⌉", "geq infty cdot times lambda varepsilon lceil rceil".split())
    },
}
ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc")
)


def escape(words: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", words)))


def _letter(c: str) -> str:
    if c in SYMBOLS:
        return SYMBOLS[c]
    if c.isspace():
        return " "
    if c.isascii() and c.isprintable():
        return c
    base, *marks = list(unicodedata.normalize("NFD", c))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in ACCENTS:
        return f"\\{ACCENTS[marks[0]]}{{{base}}}"
    return f"(U+{ord(c):04X})"  # pdfLaTeX would stop at a character that it does not know.
