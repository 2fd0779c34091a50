"""The headline figure: rounds against k, with the proved bound. No panel mixes the endings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import nan
from typing import Any

from matplotlib.axes import Axes

from . import layout
from .captions import describe_sample, explain_endings, plural
from .cell import Cell, mean
from .curves import Curve
from .layout import BACKED, COLOURS, PROVED, Plate

PANEL = (4.0, 3.3)
PANELS_PER_PAGE = 6
MARKERS = "osDvphP"  # The upright triangle, star and cross are kept for games not won.
BOUND_LINES = ["-", (0, (3, 1)), (0, (1, 1)), (0, (4, 1, 1, 1))]
TITLES = {
    "claim": "Claim: until Maker shows her construction",
    "first-hole": "First hole: the real game",
}

Panel = Sequence[Curve]


def plot_rounds(curves: Sequence[Curve]) -> Iterator[Plate]:
    for page, panels in enumerate(layout.chunks(_split(curves), PANELS_PER_PAGE)):
        shown = [curve for panel in panels for curve in panel]
        titles = [
            f"({chr(ord('a') + i)}) {TITLES[p[0].settings.ending]}" for i, p in enumerate(panels)
        ]
        legends = [[layout.wrap(text, PANEL[0] - 0.3) for text in _legend(p)] for p in panels]
        heights = [sum(layout.lines(text) * 0.15 + 0.05 for text in texts) for texts in legends]
        caption = _caption(panels)
        figure, all_axes = layout.make_page(titles, caption, 2, PANEL, heights)

        pairings = list(dict.fromkeys((curve.maker, curve.breaker) for curve in shown))
        for axes, panel, labels in zip(all_axes, panels, legends):
            # Two panels share a scale, so that the endings can be compared by eye.
            top = _highest(shown if len(panels) == 2 else panel)
            ks = [cell.k for curve in panel for cell in curve.cells]
            layout.whole_x_axis(axes, ks, "k, the size of the strip or hole")
            headroom = 1.08 if len(set(ks)) > 1 else 1.25  # A level bound runs under the finding.
            layout.log_y_axis(axes, 0.9, 1.5 * top**headroom, "rounds")
            handles = _draw_bounds(axes, panel) + _draw_curves(axes, panel, pairings)
            layout.legend_below(axes, handles, labels, handlelength=2.6)
        yield Plate(layout.page_name("rounds", page), "Rounds against k", caption, figure)


def _highest(curves: Sequence[Curve]) -> int:
    cells = [cell for curve in curves for cell in curve.cells]
    return max(max(*c.won, *c.cut_off, *c.stopped, *c.forfeited, c.bound or 1, 1) for c in cells)


def _split(curves: Sequence[Curve]) -> list[Panel]:
    """A panel for each ending, divided further if it would run out of colours or line styles."""
    panels: list[Panel] = []
    for ending in TITLES:
        members = [curve for curve in curves if curve.settings.ending == ending]
        if members and len(members) <= len(COLOURS) and len(_bounds(members)) <= len(BOUND_LINES):
            panels.append(members)
            continue
        by_maker: dict[tuple[str, ...], list[Curve]] = defaultdict(list)
        for curve in members:
            by_maker[(curve.maker, *curve.rules())].append(curve)
        groups: dict[tuple[str, ...], list[Curve]] = defaultdict(list)
        for rules, group in by_maker.items():
            groups[_shared_panel(group) or rules] += group
        panels += [part for group in groups.values() for part in layout.chunks(group, len(COLOURS))]
    return panels


def _shared_panel(group: Panel) -> tuple[str, ...]:
    """Names a panel for curves that have too little to show on their own; empty for the rest."""
    first = group[0]
    if _bounds(group):
        return ()
    if not any(cell.won for curve in group for cell in curve.cells):
        return ("", "never won")
    return ("", first.maker, first.breaker, first.settings.game) if len(group) == 1 else ()


def _bounds(panel: Panel) -> dict[str, dict[int, int]]:
    """The proved bounds by k, each under its label. No bound depends on the Breaker."""
    bounds: dict[tuple[str, str, str, int], dict[int, int]] = defaultdict(dict)
    for curve in panel:
        s = curve.settings
        for cell in curve.cells:
            if cell.bound is not None:
                bounds[curve.maker, s.game, s.bias, s.t][cell.k] = cell.bound

    labelled = {}
    for (maker, game, bias, t), values in bounds.items():
        unusual = [
            w for w in (game, bias, f"t = {t}") if w not in ("monochromatic", "1:1", "t = 1")
        ]
        label = ", ".join([f"proved bound for {maker}", *unusual])
        # The formula is Theorem 3's. It is printed only beside recorded values that it gives.
        fits = all(k >= 2 and 3 * b == (5 * 4 ** (k - 2) - 2) * t for k, b in values.items())
        if fits and (game, bias) == ("monochromatic", "1:1"):
            label += ": (5/3 · 4ᵏ⁻² − 2/3) · t"
        labelled[label] = dict(sorted(values.items()))
    return labelled


def _legend(panel: Panel) -> list[str]:
    labels = list(_bounds(panel))
    for curve in panel:
        cells = curve.cells
        counts = {
            "cut off": sum(cell.cut_off.total() for cell in cells),
            "stopped by a size limit": sum(cell.stopped.total() for cell in cells),
            "forfeited": sum(cell.forfeited.total() for cell in cells),
        }
        notes = ", ".join(f"{n:,} {what}" for what, n in counts.items() if n)
        games = plural(sum(cell.games for cell in cells), "game")
        labels.append(curve.label() + (f"\n({games}: {notes})" if notes else ""))
    return labels


def _draw_bounds(axes: Axes, panel: Panel) -> list[Any]:
    bounds, handles = _bounds(panel), []
    for values, dashes in zip(bounds.values(), BOUND_LINES):
        ks: list[float] = list(values)
        rounds = list(values.values())
        if len(ks) == 1:  # One point makes no line.
            ks, rounds = [ks[0] - 0.4, ks[0] + 0.4], rounds * 2
        handles += axes.plot(ks, rounds, color=PROVED, lw=4, ls=dashes, solid_capstyle="butt")
        if len(bounds) == 1 and len(values) <= 10:
            _label_bound(axes, values, _ring_size(len(panel) - 1) / 2 if _coincide(panel) else 3)
    return handles


def _label_bound(axes: Axes, values: dict[int, int], radius: float) -> None:
    for k, bound in values.items():
        # Up and to the left is clear of a rising line, but at the first k the axis is there.
        if k == min(values):
            place = {"xytext": (-2, radius + 4), "ha": "center"}
        else:
            place = {"xytext": (-0.7 * radius, 0.7 * radius + 3), "ha": "right"}
        axes.annotate(f"{bound:,}", (k, bound), textcoords="offset points", size=8, **place)


def _coincide(panel: Panel) -> bool:
    """Whether curves lie on each other with no spread, so that nested rings show them best."""
    cells = [cell for curve in panel for cell in curve.cells if cell.won]
    places = {(cell.k, min(cell.won)) for cell in cells}
    return all(len(cell.won) == 1 for cell in cells) and len(places) < len(cells)


def _ring_size(position: int) -> float:
    return 3.5 + 3.4 * position


def _draw_curves(axes: Axes, panel: Panel, pairings: list[tuple[str, str]]) -> list[Any]:
    rings, handles = _coincide(panel), []
    free = list(range(len(COLOURS)))
    for i, curve in enumerate(panel):
        # A pairing keeps its colour from panel to panel, as far as the colours go round.
        style = pairings.index((curve.maker, curve.breaker))
        style = style if style in free else free[0]
        free.remove(style)
        colour = COLOURS[style]

        shift = (i - (len(panel) - 1) / 2) * min(0.11, 0.6 / len(panel))
        xs = [cell.k + (0 if rings else shift) for cell in curve.cells]
        means = [mean(cell.won) if cell.won else nan for cell in curve.cells]
        look: dict[str, Any] = {"color": colour, "lw": 1, "marker": MARKERS[style], "ms": 4}
        if rings:
            look.update(marker="o", ms=_ring_size(i), mfc="none", mew=1.2, lw=0)
        axes.plot(xs, means, zorder=3, **look)
        handles += axes.plot([], [], **{**look, "ms": min(look["ms"], 4 + i)})

        for x, cell in zip(xs, curve.cells):
            if cell.won:
                axes.vlines(x, min(cell.won), max(cell.won), color=colour, lw=0.8, zorder=2.5)
            for tally, marker in ((cell.cut_off, "^"), (cell.stopped, "*"), (cell.forfeited, "x")):
                if tally:
                    mark = {"marker": marker, "color": colour, "mfc": "white", "zorder": 4}
                    axes.plot(cell.k + shift, max(mean(tally), 1), ms=6, **mark)

    cells = [cell for curve in panel for cell in curve.cells]
    axes.text(0.03, 0.98, _finding(cells), transform=axes.transAxes, va="top", **BACKED)
    return handles


def _finding(cells: Sequence[Cell]) -> str:
    """What the panel's games show, in a line or two for its empty corner."""
    won = [cell for cell in cells if cell.won]
    if not won:
        return "Observed: no game was won"
    wins, games = sum(cell.won.total() for cell in won), sum(cell.games for cell in cells)
    score = f"Observed: {wins:,} of {plural(games, 'game')} won,\n"
    if all(set(cell.won) == {cell.bound} for cell in won):
        return score + "each in exactly the proved bound"
    return score + f"the slowest in round {max(max(cell.won) for cell in won):,}"


def _caption(panels: Sequence[Panel]) -> list[str]:
    curves = [curve for panel in panels for curve in panel]
    cells = [cell for curve in curves for cell in curve.cells]
    sentences = [
        (
            True,
            "Observed rounds of the games that Maker won: markers are means, bars run from the"
            " least to the most.",
        ),
        (any(map(_coincide, panels)), "Nested rings are curves that coincide."),
        (
            any(c.bound is not None for c in cells),
            "Grey: the proved bound, which holds against every Breaker.",
        ),
        (
            any(c.cut_off for c in cells),
            "A hollow triangle marks the mean round at which games were"
            " cut off by max_rounds; they are left out of the means, which therefore understate"
            " those cells.",
        ),
        (
            any(c.stopped for c in cells),
            "A star marks the mean round of games that max_bits or max_points stopped. They are"
            " left out too, and do not show that Breaker can hold out.",
        ),
        (
            any(c.forfeited for c in cells),
            "A cross marks the mean round of forfeits, which are left out of the means.",
        ),
        (True, describe_sample(curves)),
    ]
    return [" ".join(text for applies, text in sentences if applies), *explain_endings(curves)]
