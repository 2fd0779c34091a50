"""Score per set in s-of-k games, against s, n or another setting."""

from collections.abc import Sequence

from ...statistics import mean_share
from ...words import percent
from ..table import Entry, Table
from .captions import axis_label, describe_sample, symbol, title_and_labels, with_counts
from .chart import Chart, Line, Panel
from .curves import Curve, make_panels
from .settings import describe
from .variables import Variable


def score_chart(
    curves: Sequence[Curve], x: Variable, group: Sequence[Variable], confidence: float
) -> Chart:
    curves = [curve for curve in curves if curve.first.is_scored]
    panels = [_panel(members, x, confidence) for members in make_panels(curves, x, group)]
    rows: list[list[Entry]] = [
        [describe(curve.settings), at, cell.games, mean_share(cell.shares(), confidence)]
        for curve in curves
        for at, cell in curve.points.items()
    ]
    columns = ["settings", symbol(x), "games", "score_per_set"]
    table = Table(
        f"score-{x.name}", columns, rows, f"Score per set against {x.name}", "", columns[-1:]
    )
    caption = (
        "Markers: the observed mean of Maker's score divided by the number of sets. Pale bars: its"
        f" {percent(confidence)} confidence interval, which allows for a rare game unlike any that"
        " was played. These are the scores of the strategies named, and no bounds on the game's. "
    )
    return Chart(table, caption + describe_sample(curves) if curves else "", panels)


def _panel(curves: Sequence[Curve], x: Variable, confidence: float) -> Panel:
    title, labels = title_and_labels(curves)
    lines = [
        Line(
            with_counts(label, curve.cells),
            {at: mean_share(cell.shares(), confidence) for at, cell in curve.points.items()},
        )
        for curve, label in zip(curves, labels)
    ]
    return Panel(title, axis_label(x, curves), "score per set", lines, is_share=True)
