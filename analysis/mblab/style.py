"""The look that reports and drawings share.

Their pages are measured out in inches, so that a long label or caption makes the page taller and
never squeezes or covers a panel. Tables use this too, so it does not import Matplotlib.
"""

import io
import textwrap
from copy import deepcopy
from typing import Any

# Okabe and Ito's palette for colour-blind readers, less its yellow, which is faint on white.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#000000"]

STYLE = {
    "text.parse_math": False,  # Names are users' text: a dollar sign is a dollar sign.
    "text.hinting": "none",  # It is slow, and would set PNG files differently from PDF files.
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#EBEBEB",
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "pdf.fonttype": 42,  # Journals refuse the default Type 3 fonts.
    "svg.fonttype": "none",
    "svg.hashsalt": "mblab",
}
# How each kind of file is saved. Without dates, the same input gives the same bytes.
SAVING: dict[str, dict[str, Any]] = {
    "svg": {"metadata": {"Date": None}},
    "png": {"pil_kwargs": {"compress_level": 3}},  # A higher level is slower, and no smaller.
    "pdf": {"metadata": {"CreationDate": None}},
}
# For each kind, the field of the metadata that names the program that made the file.
CREATOR = {"svg": "Creator", "png": "Software", "pdf": "Creator"}
# Patterns for how Matplotlib's files start. A PDF file with a second %%EOF has been edited.
PNG_START = rb"\x89PNG\r\n\x1a\n.{4}"
PDF_START = rb"%PDF-1\.\d\n%\xac\xdc \xab\xba\n(?!.*%%EOF.*%%EOF)"

WIDTH, MARGIN = 6.5, 0.15  # of a page of one column
LINE = 0.17  # the height of a line of text
LETTERS_PER_INCH = 15.0


def saved(figure: Any, kind: str, creator: str = "", **options: Any) -> bytes:
    """The figure as a file of one of the kinds in SAVING."""
    options |= deepcopy(SAVING[kind])  # Matplotlib changes them.
    if creator:
        options.setdefault("metadata", {})[CREATOR[kind]] = creator
    figure.savefig(file := io.BytesIO(), format=kind, **options)
    return file.getvalue()


def wrap(text: str, inches: float) -> str:
    width = int(inches * LETTERS_PER_INCH)
    # No line breaks inside "k = 5" or "bias 1:2".
    glued = text.replace(" = ", "\xa0=\xa0").replace("bias ", "bias\xa0")
    filled = (textwrap.fill(line, width, break_on_hyphens=False) for line in glued.split("\n"))
    return "\n".join(filled).replace("\xa0", " ")


def lines(text: str) -> int:
    return text.count("\n") + 1
