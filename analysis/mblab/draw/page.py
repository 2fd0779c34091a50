"""The whole picture: title, legend, views, zooms and caption, from top to bottom.

It is measured out in inches, so long text makes the page taller and never covers a panel.
"""

import io
from collections.abc import Sequence
from math import ceil
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..report.layout import LETTERS_PER_INCH, LINE, MARGIN, STYLE, chunks, lines, wrap
from .panel import SHADE, marker_style, paint
from .scene import Scene, View
from .text import LONGEST_LABEL, caption, plain

WIDTH = 6.5
GUTTER = 0.3  # left of and below a panel, for its ticks or axis labels
TEXT_LEFT = MARGIN + GUTTER
TEXT_WIDTH = WIDTH - TEXT_LEFT - MARGIN

# Without dates and random names, the same input gives the same bytes.
METADATA = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}
FILE_STYLE = {"svg.hashsalt": "mblab", "svg.fonttype": "none", "savefig.dpi": 300}


def render(scene: Scene, views: Sequence[View], zooms: Sequence[View], kind: str) -> bytes:
    """The picture as a file of one of the kinds in METADATA."""
    file = io.BytesIO()
    with matplotlib.style.context(["default", STYLE, FILE_STYLE]):
        _compose(scene, views, zooms).savefig(file, format=kind, metadata=METADATA[kind])
    return file.getvalue()


def _compose(scene: Scene, views: Sequence[View], zooms: Sequence[View]) -> Figure:
    figure = Figure()
    # (left, depth, text, style), to be placed once the page's height is known
    texts: list[tuple[float, float, str, dict[str, Any]]] = []
    depth = MARGIN

    heading, _, details = scene.title.partition("\n")
    for text, size, weight in ((heading, 10.5, "bold"), (details, 9, "normal")):
        if text:
            text = wrap(plain(text), TEXT_WIDTH * (0.75 if weight == "bold" else 1))
            texts.append((TEXT_LEFT, depth, text, {"size": size, "weight": weight}))
            depth += lines(text) * LINE * size / 9 + 0.04

    handles = [Line2D([], [], **marker_style(group, 5.5)) for group in scene.groups]
    labels = [plain(group.label, LONGEST_LABEL) for group in scene.groups]
    if scene.witness:
        handles.append(Patch(**SHADE))
        labels.append(plain(scene.witness.label, LONGEST_LABEL))
    entry = max(map(len, labels)) / LETTERS_PER_INCH + 0.45
    legend_columns, legend_depth = max(1, min(len(labels), int(TEXT_WIDTH / entry))), depth
    depth += ceil(len(labels) / legend_columns) * (LINE + 0.01) + 0.12

    panels = []  # (view, left, depth of the lower edge, side)
    for group, columns in ((views, min(len(views), 2)), (zooms, 2 if len(zooms) < 3 else 3)):
        step = (WIDTH - 2 * MARGIN) / columns
        side = step - GUTTER
        for row in chunks(group, columns):
            titles = [wrap(view.label, side) for view in row]
            depth += max(map(lines, titles)) * LINE * 0.9 + 0.04
            for column, (view, title) in enumerate(zip(row, titles)):
                left = TEXT_LEFT + column * step
                texts.append((left, depth - 0.05, title, {"size": 8.5, "va": "bottom"}))
                panels.append((view, left, depth + side, side))
            depth += side + (GUTTER if group is views else 0.1) + 0.04

    if text := wrap(caption(scene, zooms), TEXT_WIDTH):
        texts.append((TEXT_LEFT, depth, text, {"size": 8.5}))
        depth += lines(text) * LINE * 0.9
    height = depth + MARGIN

    figure.set_size_inches(WIDTH, height)
    for left, top, text, style in texts:
        figure.text(left / WIDTH, 1 - top / height, text, **{"va": "top", **style})
    figure.legend(
        handles,
        labels,
        loc="upper left",
        bbox_to_anchor=(TEXT_LEFT / WIDTH, 1 - (legend_depth + 0.04) / height),
        ncol=legend_columns,
        borderaxespad=0,
        borderpad=0,
        handlelength=1.2,
        handletextpad=0.5,
    )
    zoomed = [view.centre for view in zooms if view.centre is not None]
    for view, left, bottom, side in panels:
        axes = figure.add_axes((left / WIDTH, 1 - bottom / height, side / WIDTH, side / height))
        paint(axes, scene, view, zoomed, side)
    return figure
