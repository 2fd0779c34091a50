"""What a report on the plane holds, and in which order."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import filterfalse

from ...errors import InputError
from .. import page
from ..cell import SIDES, samples
from ..layout import Page
from ..measure import Measure
from ..output import Output
from ..table import Table
from . import winners
from .captions import explain_foresight
from .cell import Cell
from .cell_table import cell_table
from .curves import Curve, make_curves, worst_curves
from .distribution import plot_distribution
from .growth import growth_table, make_series, ratio_table
from .growth_plot import plot_growth
from .holes import plot_holes
from .leaves import histogram_table, leaves_table, plot_leaves
from .levels import plot_levels
from .matrix import matrix_table
from .one_round import one_round_table
from .rounds import Chart, plot_rounds
from .survival import plot_survival
from .theorems import theorem_lines, theorem_table
from .variables import BIAS, K, Variable
from .winner_grids import grids_section, plot_grids

Curves = tuple[list[Curve], list[Curve]]  # each Maker's worst case, and each pairing


def write_report(
    output: Output, all_cells: Sequence[Cell], y: Measure, duels: Table, options: Namespace
) -> list[str]:
    """Returns the lines to print."""
    if options.scale is not None or options.pictures is not None:
        raise InputError("--scale and --pictures are for games on boards, and these are not")
    cells, searches = samples(all_cells), [cell for cell in all_cells if cell.tested]
    xs, confidence = _axes(options.x, cells, y), y.confidence
    group = [_variable("--group", name, all_cells, "game", *SIDES) for name in options.group]
    curves, grids = make_curves(cells), winners.make_grids(cells)
    charts_asked = _charts(cells, xs, y, group)
    if group and not any(charts_asked):
        raise InputError(f"--group {group[0].name}: these results have no curves to group")
    if y.name != "median" and not (curves or (y.is_rate and cells)):
        raise InputError(f"--y {y.name}: no figure or table of these results can show it")
    series = [] if y.is_rate else make_series(cells, y)

    matrix = matrix_table(cells, y)
    theorems, one_round = theorem_table(all_cells), one_round_table(cells)
    growth, ratios = growth_table(series, y), ratio_table(series, y)
    listing = cell_table(cells, confidence)
    leaves, leaf_counts = leaves_table(searches), histogram_table(searches)
    tables = [theorems, output.failure_table(), leaves, leaf_counts, matrix, growth, ratios, duels]
    output.write_tables([*tables, winners.table(grids), one_round, listing])

    figures = [
        plot_leaves(searches),
        plot_grids(grids),
        plot_holes(cells),
        plot_growth(series, y),
        plot_survival(curves, confidence),
        plot_distribution(curves),
        plot_levels(curves),
        *charts_asked,
    ]
    saved = output.draw(figures)
    histograms, who_wins, holes, fits, survival, distribution, levels, *charts = saved
    sections = [
        page.table_section(theorems, "words"),
        page.table_section(leaves, "live"),
        page.figure_section(histograms),
        page.table_section(leaf_counts, "live"),
        page.matrix_section(matrix) if cells else "",
        *map(page.figure_section, [*charts, fits]),
        *(page.table_section(table, "live") for table in (growth, ratios, duels)),
        grids_section(grids, who_wins) if grids else "",
        *map(page.figure_section, (survival, distribution, holes, levels)),
        page.table_section(one_round),
        page.table_section(listing, "live"),
    ]
    output.write_page(
        "Erdős–Szekeres Maker-Breaker games", all_cells, sections, explain_foresight(all_cells)
    )
    return theorem_lines(theorems)


def _variable(option: str, name: str, cells: Sequence[Cell], *others: str) -> Variable:
    if name not in (allowed := ["k", "bias", "t", "n", *others]) and "." not in name:
        words = ", ".join(allowed)
        raise InputError(f"{option} {name}: expected {words}, maker.PARAMETER or breaker.PARAMETER")
    return Variable.find(name, cells)


def _axes(names: list[str], cells: Sequence[Cell], y: Measure) -> list[Variable]:
    xs = [_variable("--x", name, cells) for name in dict.fromkeys(names)]
    for x in xs:
        if not make_curves(cells, x, y.is_rate):
            hint = "" if y.is_rate else "; one-round games need --y win_rate"
            raise InputError(f"--x {x.name}: there are no games to plot against it{hint}")
    return xs


def _charts(
    cells: Sequence[Cell], xs: Sequence[Variable], y: Measure, group: Sequence[Variable]
) -> list[list[Page]]:
    charts = []
    for x, (worst, each) in ({x: _curves(cells, x, y) for x in xs} or _unasked(cells, y)).items():
        if _meet_several(worst, x):
            charts.append(plot_rounds(worst, Chart(x, y, group, worst=True)))
        charts.append(plot_rounds(each, Chart(x, y, group)))
    return charts


def _curves(cells: Sequence[Cell], x: Variable, y: Measure) -> Curves:
    return worst_curves(cells, x, y.is_rate), make_curves(cells, x, y.is_rate)


def _meet_several(worst: Sequence[Curve], x: Variable) -> bool:
    """Against one Breaker, the worst case would only repeat the other figure."""
    return any(len({x.erase(c.settings).breaker for c in curve.cells}) > 1 for curve in worst)


def _unasked(cells: Sequence[Cell], y: Measure) -> dict[Variable, Curves]:
    """Against k, and against the bias where that was swept, which then replaces a lone k."""
    worst, each = ([c for c in kind if len(c.points) > 1] for kind in _curves(cells, BIAS, y))
    if not (several := _meet_several(worst, BIAS)):
        each = worst  # These join cells that differ in `until` too.
    swept = {id(cell) for curve in each for cell in curve.cells}

    def is_replaced(curve: Curve) -> bool:
        return len(curve.points) == 1 and swept.issuperset(map(id, curve.cells))

    worst_by_k, each_by_k = _curves(cells, K, y)
    if several and not any(map(is_replaced, each_by_k)):
        each = []  # Every pairing is drawn against k.
    worst_by_k, each_by_k = (list(filterfalse(is_replaced, k)) for k in (worst_by_k, each_by_k))
    return {K: (worst_by_k, each_by_k), BIAS: (worst, each)}
