"""The words of a still picture, cut to a length that fits."""

LONGEST_TEXT, LONGEST_NOTE, LONGEST_LABEL = 400, 120, 60


def plain(text: str, limit: int = LONGEST_TEXT) -> str:
    """Users' text at a length that fits, without characters that would break an SVG file."""
    text = "".join(c if c.isprintable() else "\ufffd" for c in text)
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[1 - limit // 2 :]}"
