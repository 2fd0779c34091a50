"""`mblab report`: what is counted, what shares a curve, and what is drawn and written."""

import csv
from pathlib import Path

import numpy as np
import pytest
from result_files import cell, claim_cell, game

import mblab
from mblab.__main__ import main
from mblab.report.plane.curves import make_curves
from mblab.report.plane.distribution import plot_distribution
from mblab.report.plane.levels import plot_levels
from mblab.report.plane.rounds import plot_rounds
from mblab.report.selection import summarise

pytestmark = pytest.mark.usefixtures("report_style", "unpainted")

MIXED = [game(4), game(5), game(9), game(20, "unfinished"), game(2, "breaker-forfeit")]


def drawn(pages):
    return [page() for page in pages]


def curves_of(*paths):
    return make_curves(summarise(paths)[0])


def legend(axes):
    return [" ".join(text.get_text().split()) for text in axes.get_legend().get_texts()]


def report(folder, *paths):
    assert main(["report", *paths, "-o", str(folder)]) == 0
    with open(folder / "cells.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_table_of_cells(write, tmp_path, capsys):
    folder = tmp_path / "new" / "report"
    cells = cell(MIXED, max_rounds=20), cell([game(4), game(5), game(9)], k=4), claim_cell(4)
    claim, whole, mixed = report(folder, write(*cells))
    assert capsys.readouterr() == (f"{folder / 'index.html'}\n", "")
    names = "games wins cut_off forfeits min_rounds median_rounds mean_rounds max_rounds".split()
    assert [whole[name] for name in names] == ["3", "3", "0", "0", "4", "5", "6", "9"]
    assert [mixed[name] for name in names] == ["5", "3", "1", "1", "", "", "", ""]
    assert (mixed["median_rounds_least"], mixed["median_rounds_most"]) == ("5", "9")
    assert (claim["ending"], claim["max_rounds"], claim["bound"]) == ("claim", "26", "26")


def test_one_cell_with_no_win_and_no_bound(write, tmp_path, unpainted):
    (row,) = report(tmp_path, write(cell([game(1000, "unfinished")], maker="random")))
    assert [row[name] for name in ("wins", "cut_off", "mean_rounds", "bound")] == ["0", "1", "", ""]
    assert [plate.name for plate in drawn(unpainted)] == ["holes", "rounds"]


@pytest.mark.parametrize(
    "games, index, words",
    [
        ([game(4), game(9), game(5), game(9)], 8, "won in round 9"),
        ([game(20), game(30, "breaker-forfeit"), game(20, "unfinished")], 9, "cut off after"),
        ([game(20, "unfinished"), game(2, "maker-forfeit")], 8, "maker-forfeit in round 2"),
        ([game(3, failure="expect"), game(9)], 7, "FAILED: expect"),
    ],
)
def test_the_worst_game(write, monkeypatch, games, index, words):
    monkeypatch.setattr("mblab.report.summary.SLICE", 3)
    quick, path = write(cell([game(1)])), write(cell([game(1), *games], first_index=6))
    (row,) = mblab.cell_statistics(quick, path).itertuples()
    assert row.replay == f"mblab replay {path} --cell {row.cell} --index {index}"
    assert words in row.worst_game


def test_the_same_games_count_once(write, monkeypatch):
    monkeypatch.setattr("mblab.report.summary.SLICE", 2)
    monkeypatch.setattr("mblab.results.SLICE", 3)
    first = write(claim_cell(3, surplus=[0, 1]))
    overlapping = write(cell([]), claim_cell(3, surplus=[1, 2], first_index=1))
    reseeded = write(claim_cell(3, surplus=[3]), seed=2)
    (pooled, empty), sources = summarise([first, overlapping, first, reseeded])
    assert [source.repeats for source in sources] == [0, 1, 2, 0]
    assert (pooled.won, pooled.seeds, empty.games) == ({6: 4}, {1, 2}, 0)
    assert pooled.strips[3] == {1: 1, 2: 1, 3: 1, 4: 1}
    assert pooled.guaranteed == {2: 4, 3: 1}


@pytest.mark.parametrize(
    "difference, words",
    [
        (dict(maker_version=2), "strips v2"),
        (dict(breaker_version=2), "random v2"),
        (dict(t=2), "t = 2"),
        (dict(bias="1:2"), "bias 1:2"),
        (dict(game="bichromatic"), "bichromatic"),
        (dict(breaker="stabber"), "vs stabber"),
        (dict(maker="random", until="claim"), "Maker builds nothing"),
    ],
)
def test_only_k_varies_along_a_curve(write, difference, words):
    paths = [write(*(cell([game(4)], k=k, **s) for k in (5, 4))) for s in ({}, difference)]
    curves = curves_of(*paths)
    assert [[(c.k, c.games) for c in curve.cells] for curve in curves] == [[(4, 1), (5, 1)]] * 2
    assert sum(words in curve.label() for curve in curves) == 1


def test_a_default_of_an_old_version_does_not_pass_for_that_of_the_new_one(write):
    old = write(cell([game(4)], breaker="potential"))
    new = write(cell([game(4)], breaker="potential(nodes=200)", breaker_version=2))
    labels = {curve.label() for curve in curves_of(old, new)}
    assert labels == {"strips vs potential v1", "strips vs potential(nodes=200) v2"}


def test_what_follows_from_the_settings_does_not_split_a_curve(write):
    extras = dict(hole_bound=4, maker_theorem="Theorem 3", breaker_theorem="T", expect="rounds<9")
    (curve,) = curves_of(write(cell([game(4)], k=4, n=7, **extras), cell([game(4)], k=5)))
    assert (curve.label(), len(curve.cells)) == ("strips vs random", 2)


def test_curves_go_by_the_size_of_the_bias(write):
    biases = ["1:1/2", "1:3/2", "1:2", "1:10", "1:2*i", "1:i^2", "1:2^i", "1:?"]
    curves = curves_of(write(*(cell([game(4)], bias=bias) for bias in sorted(biases))))
    assert [curve.settings.bias for curve in curves] == biases


@pytest.mark.parametrize("limit, value", [("max_rounds", 3), ("max_bits", 64)])
def test_a_limit_has_its_own_curve_only_beside_the_same_games_played_further(write, limit, value):
    stopped = [game(3, "unfinished", reason=limit)]
    short = write(cell([game(2)], k=4, **{limit: value}), cell(stopped, k=5, **{limit: value}))
    label = f"strips vs random, limited by {limit} = {value}"
    (curve,) = curves_of(short, write(cell([game(9)], k=6)))
    assert (curve.label(), len(curve.cells)) == (label, 3)

    further = write(cell([game(2)], k=4), cell([game(7)], k=5))
    for paths in (short, further), (further, short):
        curves = {c.label(): [(x.k, x.games) for x in c.cells] for c in curves_of(*paths)}
        assert curves == {label: [(5, 1)], "strips vs random": [(4, 1), (5, 1)]}


def test_each_ending_has_its_panel_and_caption(write):
    claims = [claim_cell(k, breaker=b) for k in (3, 4) for b in ("random", "stabber")]
    path = write(*claims, cell([game(3)], maker="random", until="claim"))
    (plate,) = drawn(plot_rounds(curves_of(path)))
    claim, hole = plate.figure.axes
    assert claim.get_yscale() == "log" and list(claim.lines[0].get_ydata()) == [6, 26]
    assert "proved bound" in legend(claim)[0] and "5/3" in legend(claim)[0]
    assert legend(hole) == ["random vs random, until = claim but Maker builds nothing"]
    rings = [line.get_markersize() for line in claim.lines[1:] if len(line.get_xdata())]
    assert len(set(rings)) == 2
    caption = plate.figure.texts[0].get_text()
    assert "Claim ending" in caption and "First-hole ending" in caption


def test_another_bound_does_not_get_the_formula(write):
    (plate,) = drawn(plot_rounds(curves_of(write(cell([game(4)], bound=5, max_rounds=5)))))
    assert legend(plate.figure.axes[0])[0] == "proved bound for strips"


def test_another_game_does_not_get_the_formula_even_if_it_fits(write):
    (plate,) = drawn(
        plot_rounds(curves_of(write(cell([game(4)], game="bichromatic", bias="1:1/2"))))
    )
    assert legend(plate.figure.axes[0])[0] == "proved bound for strips, bichromatic, 1:1/2"


def test_a_size_limit_is_not_a_cut_off(write):
    games = [game(3, "unfinished", reason="max_bits"), game(4, "unfinished", reason="max_points")]
    curves = curves_of(write(cell(games)))
    (axes,) = drawn(plot_rounds(curves))[0].figure.axes
    assert legend(axes)[1].endswith("(2 games: 2 stopped by a size limit)")
    assert legend(drawn(plot_distribution(curves))[0].figure.axes[0]) == ["size limit"]


def test_games_not_won_are_shown_but_not_averaged(write):
    curves = curves_of(write(cell(MIXED, max_rounds=20)))
    (axes,) = drawn(plot_rounds(curves))[0].figure.axes
    marks = {line.get_marker(): line.get_ydata()[0] for line in axes.lines if len(line.get_ydata())}
    assert np.isnan(marks["o"]) and marks["^"] == 5  # The median is 5 or 9, as the forfeit goes.
    assert "5 games: 1 cut off, 1 forfeited" in legend(axes)[1]

    (axes,) = drawn(plot_distribution(curves))[0].figure.axes
    assert legend(axes) == ["won", "cut off", "forfeited"]
    assert sorted(bar.get_y() + 0.5 for bar in axes.patches) == [2, 4, 5, 9, 20]


def test_a_histogram_on_a_log_axis_holds_every_game(write):
    rounds = [1, 7, 7, 300, 1000]
    (axes,) = drawn(plot_distribution(curves_of(write(cell(list(map(game, rounds)))))))[
        0
    ].figure.axes
    widths = np.array([bar.get_width() for bar in axes.patches])
    assert axes.get_yscale() == "log" and widths / widths[0] == pytest.approx([1, 2, 1, 1])
    for bar, r in zip(axes.patches, sorted(set(rounds))):
        assert bar.get_y() < r < bar.get_y() + bar.get_height()


@pytest.mark.parametrize(
    "surplus, finding", [([0, 0], "exactly"), ([0, 1], "never below"), ([-1, 1], "BELOW")]
)
def test_levels_are_compared_with_the_guarantee(write, surplus, finding):
    (plate,) = drawn(plot_levels(curves_of(write(claim_cell(4, surplus)))))
    (axes,) = plate.figure.axes
    guarantee, observed = (line.get_ydata() for line in axes.lines)
    assert list(guarantee) == [16, 4, 1] and list(observed - guarantee) == [np.mean(surplus)] * 3
    assert finding in axes.texts[-1].get_text()


def test_levels_that_repeat_and_guarantee_nothing(write):
    played = game(9, levels=[(2, 3, 0, 0), (2, 6, 2, 0), (3, 9, 1, 0)])
    (plate,) = drawn(plot_levels(curves_of(write(cell([played], k=3, until="claim")))))
    (axes,) = plate.figure.axes
    (observed,) = axes.lines
    assert list(observed.get_ydata()) == [1, 1] and "Nothing" in axes.texts[-1].get_text()


def test_dozens_of_curves_are_each_drawn_once(write):
    cells = [cell([game(4)], t=t, breaker=f"b{b}") for t in range(1, 5) for b in range(9)]
    curves = curves_of(write(*cells))
    plates = drawn(plot_rounds(curves))
    assert [plate.name for plate in plates] == ["rounds", "rounds-2"]
    labels = [text for plate in plates for axes in plate.figure.axes for text in legend(axes)]
    assert sorted(text for text in labels if " vs " in text) == sorted(c.label() for c in curves)


def test_lone_curves_at_many_biases_share_panels(write):
    cells = [cell([game(4)], maker="random", bias=f"1:{s}") for s in range(1, 10)]
    (plate,) = drawn(plot_rounds(curves_of(write(*cells))))
    assert [len(legend(axes)) for axes in plate.figure.axes] == [7, 2]


def test_bad_input(write, tmp_path, capsys):
    good, folder = write(cell([game(4)])), str(tmp_path / "report")
    for arguments, cause in [
        ([good], "-o"),
        ([good, "absent.h5", "-o", folder], "absent.h5: No such file"),
        ([write(cell([])), "-o", folder], "no games"),
        ([good, "-o", good], "cannot write"),
        *(
            ([good, "-o", folder, *options.split()], cause)
            for options, cause in [
                ("--y q100", "q90"),
                ("--x maker", "expected k, bias"),
                ("--x n", "--y win_rate"),
                ("--group ending", "expected k, bias"),
                ("--x breaker.bits", "not a setting"),
                ("--confidence 95", "between 0 and 1"),
                ("--threads 0", "at least 1"),
                ("--makers strips nobody", "no games of the Maker nobody"),
            ]
        ),
    ]:
        assert main(["report", *arguments]) == 2
        out, err = capsys.readouterr()
        assert out == "" and err.count("\n") == 1 and cause in err
    assert not Path(folder).exists()
