"""Chooses how to show a board, and puts title, legend, board and caption on a page."""

from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ...errors import InputError
from ...style import MARGIN
from ...verify.board.layout import Graph
from ..sheet import SHADE, Sheet
from .canvas import PAIR, Canvas, marker_style
from .graphs import line_style, paint_graph
from .lattice import Surface, paint_lattice, paint_rows
from .matrices import cell_ink, paint_adjacency, paint_incidence, paint_large_incidence
from .scenes import Scene

MOST_LINES, MOST_PLACED_LINES = 800, 50_000  # edges of a graph without and with places
MOST_ON_CIRCLE = 200
MOST_COLUMNS, MOST_ROWS = 64, 130  # of an incidence matrix with a marker in each cell
NARROWEST = 4.6  # inches, for the text above a small board


def compose(scene: Scene, sheet: Sheet) -> None:
    canvas = Canvas(sheet.add_axes(), scene)
    _paint(canvas)  # First, since the page depends on the board's size and marks.
    across, down = canvas.inches
    ticks = 0.5 * canvas.axes.axison  # room for them, to the left and below
    if across <= NARROWEST:
        sheet.width = NARROWEST + 2 * MARGIN
    sheet.title(scene.title)
    legend = _legend(canvas)
    sheet.legend(list(legend.values()), list(legend))
    sheet.place(canvas.axes, (sheet.width - across + ticks) / 2, across, down)
    sheet.depth += down + ticks + 0.1
    sheet.paragraph(" ".join(filter(None, scene.caption + canvas.notes)))


def _paint(canvas: Canvas) -> None:
    scene, layout = canvas.scene, canvas.scene.layout
    graph, sets = layout.graph, layout.sets or []
    if not layout.size:
        raise InputError("the board has no elements to draw")
    if graph is None and not layout.places and {len(s) for s in sets} == {2}:
        graph = Graph(layout.size, [(u, v) for u, v in sets])

    if graph and (
        len(graph.edges) <= max(MOST_LINES, min(4 * graph.order, MOST_PLACED_LINES))
        if layout.places
        else len(graph.edges) <= MOST_LINES and graph.order <= MOST_ON_CIRCLE
    ):
        paint_graph(canvas, graph)
    elif graph and (layout.on_edges or scene.is_bare):
        paint_adjacency(canvas, graph)
    elif layout.places and not Surface(np.array(layout.places), layout.periods).is_too_narrow():
        paint_lattice(canvas, np.array(layout.places))
    elif not graph and layout.size <= MOST_COLUMNS and len(sets) <= MOST_ROWS:
        paint_incidence(canvas, sets)
    elif scene.is_bare and sets:
        paint_large_incidence(canvas, sets)
    else:
        paint_rows(canvas)


def _legend(canvas: Canvas) -> dict[str, Any]:
    scene, entries = canvas.scene, {}
    for group in scene.groups:
        if canvas.draws_edges:
            style = line_style(group, 2)
            ink = {"color": style.pop("colour"), "linewidth": style.pop("width")}
            entries[group.label] = Line2D([], [], dash_capstyle="round", **ink, **style)
        elif canvas.axes.images:
            entries[group.label] = Patch(facecolor=cell_ink(group))
        else:
            entries[group.label] = Line2D([], [], **marker_style(group, 7))
    if scene.pairs:
        entries[f"pairs ({len(scene.pairs):,})"] = Line2D([], [], color=PAIR, linewidth=3)
    if scene.shaded:
        entries[scene.shade_label] = Patch(**SHADE)
    entries.pop("", None)
    return entries
