"""The picture as a tikzpicture, to be read into a LaTeX document with \\input.

TeX cannot count beyond 16,383 points, so it gets only the views' positions within their frames.
Only TeX knows how tall a text is, so each part is hung from the bottom of all that came before.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence

from matplotlib.colors import to_hex
from matplotlib.markers import MarkerStyle

from ..tex import escape
from .marks import caption, marks, names
from .scene import Floats, Group, Scene, View
from .sheet import SHADE
from .text import LONGEST_LABEL, plain
from .views import rows_of

WIDTH, GUTTER = 4.7, 0.2  # inches: the picture fits the text of LaTeX's article class
BOTTOM = r"\coordinate (top) at (0,0 |- current bounding box.south);"
TEXT = "below right, inner xsep=0, align=flush left"
LONG_WORD = re.compile(r"\S{30}(?=\S)")


def tikz(scene: Scene, views: Sequence[View], zooms: Sequence[View]) -> str:
    colours = {"mbShade": SHADE["facecolor"], "mbEdge": SHADE["edgecolor"]}
    colours.update({_colour(group): group.colour for group in scene.groups})
    lines = [
        r"% Drawn by mblab. Needs \usepackage{tikz}.",
        r"\begin{tikzpicture}[x=1in, y=1in, font=\footnotesize, line join=round,",
        r"  witness/.style={fill=mbShade, draw=mbEdge, line width=0.6pt}]",
        *(rf"\definecolor{{{n}}}{{HTML}}{{{to_hex(c)[1:].upper()}}}" for n, c in colours.items()),
        rf"\path (0,0) -- ({WIDTH},0);",
    ]
    heading, _, details = scene.title.partition("\n")
    lines += _paragraph(_text(plain(heading)), r", font=\small\bfseries")
    lines += _paragraph(_text(plain(details)))
    lines += _paragraph(_legend(scene))
    zoomed = [view.centre for view in zooms if view.centre is not None]
    for row, columns in rows_of(views, zooms):
        lines += _row(scene, row, WIDTH / columns, zoomed)
    lines += _paragraph(_text(caption(scene, zooms)))
    return "\n".join([*lines, r"\end{tikzpicture}%", ""])


def _text(words: str) -> str:
    """A very long word may be broken at the end of a line."""
    return r"\allowbreak{}".join(map(escape, LONG_WORD.sub("\\g<0>\n", words).split("\n")))


def _paragraph(tex: str, style: str = "") -> list[str]:
    node = rf"\node[{TEXT}, text width={WIDTH}in{style}] at (top) {{{tex}}};"
    return [BOTTOM, node] if tex else []


def _legend(scene: Scene) -> str:
    entries = [
        (rf"\path[{_ink(group, 5)}] (0,0) {_shape(group, 5)};", group.label)
        for group in scene.groups
    ]
    if scene.witness:
        entries.append((r"\path[witness] (0,-2.5pt) rectangle (10pt,2.5pt);", scene.witness.label))
    return "\\quad\n".join(
        rf"\mbox{{\tikz[baseline=-2.5pt]{{{sample}}} {_text(plain(label, LONGEST_LABEL))}}}"
        for sample, label in entries
    )


def _row(scene: Scene, row: Sequence[View], step: float, zoomed: Sequence[int]) -> Iterator[str]:
    side = step - GUTTER
    lefts = [column * step + GUTTER for column in range(len(row))]
    yield BOTTOM
    for left, view in zip(lefts, row):
        style = rf"{TEXT}, text width={side:.3f}in, font=\scriptsize"
        yield rf"\path (top) ++({left:.3f},0) node[{style}] {{{_text(view.label)}}};"
    yield BOTTOM
    for left, view in zip(lefts, row):
        yield rf"\path (top) ++({left + side / 2:.3f},{-side / 2:.3f}) coordinate (middle);"
        yield rf"\begin{{scope}}[shift={{(middle)}}, x={side / 2:.3f}in, y={side / 2:.3f}in]"
        yield from _panel(scene, view, side, zoomed)
        yield r"\end{scope}"


def _panel(scene: Scene, view: View, inches: float, zoomed: Sequence[int]) -> Iterator[str]:
    across, up = view.axis_labels
    if view.extent:
        across = "x from {:.6g} to {:.6g}".format(*view.extent[:2])
        up = "y from {:.6g} to {:.6g}".format(*view.extent[2:])
    yield rf"\node[below, font=\scriptsize] at (0,-1) {{{_text(across)}}};"
    yield rf"\node[above, rotate=90, font=\scriptsize] at (-1,0) {{{_text(up)}}};"
    yield r"\draw[gray] (-1,-1) rectangle (1,1);"
    yield r"\clip (-1,-1) rectangle (1,1);"
    for outline in view.outlines:
        if len(outline):
            yield rf"\path[witness] {_places(outline, ' -- ')} -- cycle;"
    for batch in marks(scene, view, inches):
        ink = _ink(batch.group, batch.size)
        if batch.are_vertices and not batch.group.hollow:
            ink += ", draw=black, line width=0.6pt"
        yield rf"\foreach \p in {{{_places(batch.positions, ', ')}}}"
        yield rf"  \path[{ink}] \p {_shape(batch.group, batch.size)};"
    for i, name in names(scene, view, zoomed).items():
        x, y = view.positions[i]
        where = f"{'below' if y > 0.8 else 'above'} {'left' if x > 0.6 else 'right'}"
        font = r"\tiny\bfseries" if i in zoomed else r"\tiny"
        yield rf"\node[{where}, inner sep=2.8pt, font={font}] at ({x:.5f},{y:.5f}) {{{name}}};"


def _places(positions: Floats, joint: str) -> str:
    return textwrap.fill(joint.join(f"({x:.5f},{y:.5f})" for x, y in positions), 100)


def _colour(group: Group) -> str:
    return f"mb{to_hex(group.colour)[1:].upper()}"


def _ink(group: Group, size: float) -> str:
    if group.hollow or group.marker == "x":
        return f"draw={_colour(group)}, line width={size / 5:.2f}pt"
    return f"fill={_colour(group)}"


def _shape(group: Group, size: float) -> str:
    """The group's marker, as a path round the current point."""
    if group.marker == "o":
        return f"circle[radius={size / 2:.2f}pt]"
    if group.marker == "x":
        r = f"{size * 0.9:.2f}pt"
        return f"+(-{r},-{r}) -- +({r},{r}) +(-{r},{r}) -- +({r},-{r})"
    style = MarkerStyle(group.marker)
    corners = style.get_path().transformed(style.get_transform()).vertices[:-1] * size
    return " -- ".join(f"+({x:.2f}pt,{y:.2f}pt)" for x, y in corners) + " -- cycle"
