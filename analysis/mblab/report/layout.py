"""What all figures share: pages of panels above a caption, with legends below, and their axes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import log10
from string import ascii_lowercase
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import Bbox

from ..partition import chunks
from ..style import LINE, MARGIN, WIDTH, lines, wrap
from ..words import superscript

# For text that covers grid lines, but never data.
BACKED = {"bbox": {"facecolor": "white", "edgecolor": "none", "pad": 1}, "zorder": 1}
CAPTION = {"va": "top", "size": 8.5, "linespacing": 1.45, "gid": "caption"}
LINEAR_ROUNDS = 30  # A longer axis of rounds is logarithmic.
LEFT, RIGHT, BELOW = 0.85, 0.2, 0.55  # inches round a panel

Drawn = tuple[list[str], Figure]  # a page, with the paragraphs of its caption


@dataclass(frozen=True)
class Plate:
    """A finished page."""

    name: str
    title: str
    caption: list[str]
    figure: Figure
    frame: Bbox | None = None  # the part to save, in inches, if not all


# A page that has yet to be drawn. It must pickle, so that another process can draw it.
Page = Callable[[], Plate]


def paginate(
    stem: str, title: str, parts: Iterable[Any], draw: Callable[..., Drawn], *arguments: Any
) -> list[Page]:
    """A page for each part, which `draw(part, *arguments)` draws: STEM, STEM-2 and so on."""
    return [
        partial(_plate, f"{stem}-{i + 1}" if i else stem, title, partial(draw, part, *arguments))
        for i, part in enumerate(parts)
    ]


def _plate(name: str, title: str, draw: Callable[[], Drawn]) -> Plate:
    return Plate(name, title, *draw())


def without_caption(plate: Plate) -> Plate:
    """The page down to where its caption begins."""
    (caption,) = (text for text in plate.figure.texts if text.get_gid() == CAPTION["gid"])
    caption.set_visible(False)
    width, height = plate.figure.get_size_inches()
    return replace(plate, frame=Bbox([(0, caption.get_position()[1] * height), (width, height)]))


def lettered(titles: Sequence[str]) -> list[str]:
    """With (a), (b) and so on, if there are several."""
    return [f"({c}) " * (len(titles) > 1) + title for c, title in zip(ascii_lowercase, titles)]


def make_page(
    titles: Sequence[str],
    caption: Sequence[str],
    columns: int,
    panel: tuple[float, float],
    legends: Sequence[Sequence[str]] = (),
    legend_columns: int = 1,
) -> tuple[Figure, list[Axes]]:
    """A panel of this width and height for each title, with room for its legend's labels."""
    columns = 2 if len(titles) == 4 else min(columns, len(titles))
    panel_width, panel_height = max(panel[0], WIDTH / columns - LEFT - RIGHT), panel[1]
    width = columns * (LEFT + panel_width + RIGHT)
    titles = [wrap(title, panel_width) for title in titles]
    text = "\n".join(wrap(paragraph, width - 2 * MARGIN) for paragraph in caption)
    legend_heights = [
        sum(lines(row) * 0.15 + 0.05 for row in _wrapped(labels, panel_width)[::legend_columns])
        for labels in legends
    ]

    depth, bottoms = MARGIN, []
    for row in chunks(range(len(titles)), columns):
        depth += max(lines(titles[i]) for i in row) * LINE + 0.1 + panel_height
        bottoms += [depth] * len(row)
        depth += BELOW + max(legend_heights[row[0] : row[-1] + 1], default=0) + 0.1
    height = depth + lines(text) * LINE + MARGIN

    figure = Figure(figsize=(width, height))
    figure.text(MARGIN / width, 1 - depth / height, text, **CAPTION)
    panels = []
    for i, (title, bottom) in enumerate(zip(titles, bottoms)):
        left = LEFT + i % columns * width / columns
        box = (left / width, 1 - bottom / height, panel_width / width, panel_height / height)
        panels.append(figure.add_axes(box))
        panels[-1].set_title(title, y=1)  # Without y, Matplotlib measures every tick label.
        panels[-1].grid(axis="y")
    return figure, panels


def legend_below(axes: Axes, handles: Sequence[Any], labels: Sequence[str], **options: Any) -> None:
    width, height = axes.get_position().size * axes.figure.get_size_inches()
    place = {"loc": "upper left", "bbox_to_anchor": (0, -BELOW / height)}
    legend = axes.legend(handles, [""] * len(labels), **place, **options)
    # Set afterwards, because Matplotlib drops an entry whose label starts with an underscore.
    for text, label in zip(legend.get_texts(), _wrapped(labels, width)):
        text.set_text(label)


def _wrapped(labels: Sequence[str], panel_width: float) -> list[str]:
    return [wrap(label, panel_width - 0.3) for label in labels]


def whole_ticks(axis: Axis, most: int = 12) -> None:
    axis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def log_ticks(axis: Axis, low: float, high: float, least: float = 0) -> None:
    """For a logarithmic axis with these ends. Ticks below `least` have no label."""

    def label(value: float, _: int) -> str:
        if value < least:
            return ""
        is_power = is_long and high >= 1e6
        return f"10{superscript(round(log10(value)))}" if is_power else f"{value:,.10g}"

    is_long = high >= (500 if axis.axis_name == "y" else 250) * low
    axis.set_major_locator(LogLocator(subs=(1,) if is_long else (1, 2, 5), numticks=20))
    axis.set_major_formatter(FuncFormatter(label))
    axis.set_minor_locator(NullLocator())  # They would take most of the time to draw.


def whole_x_axis(axes: Axes, values: Sequence[int], label: str) -> None:
    axes.set(xlim=(min(values) - 0.6, max(values) + 0.6), xlabel=label)
    whole_ticks(axes.xaxis)


def round_x_axis(axes: Axes, last: int) -> None:
    if last <= LINEAR_ROUNDS:
        return whole_x_axis(axes, [1, last], "round")
    axes.set(xscale="log", xlim=(1, 1.1 * last), xlabel="round")
    log_ticks(axes.xaxis, 1, last)


def count_y_axis(axes: Axes, low: float, high: float, label: str) -> None:
    """Logarithmic. What lies below 1 is only a margin."""
    axes.set(yscale="log", ylim=(low, high), ylabel=label)
    log_ticks(axes.yaxis, low, high, least=1)
