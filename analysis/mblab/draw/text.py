"""The words of a still picture, cut to a length that fits."""

from collections.abc import Sequence

from .marks import few_in_range
from .scene import Scene, View

LONGEST_TEXT, LONGEST_NOTE, LONGEST_LABEL = 400, 120, 60


def plain(text: str, limit: int = LONGEST_TEXT) -> str:
    """Users' text at a length that fits, without characters that would break an SVG file."""
    text = "".join(c if c.isprintable() else "\ufffd" for c in text)
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[1 - limit // 2 :]}"


def caption(scene: Scene, zooms: Sequence[View]) -> str:
    """It ends with the players' notes on the moves that the user has singled out."""
    sentences = [plain(text) for text in scene.caption + scene.warnings]
    for i in sorted(scene.notes.keys() & {*(zoom.centre for zoom in zooms), *few_in_range(scene)}):
        sentences.append(f"Move {i}: “{plain(scene.notes[i], LONGEST_NOTE)}”.")
    return " ".join(sentences)
