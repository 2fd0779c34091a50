"""One whole report with awkward names: its files, and its page in a browser."""

import csv
import shutil

import pytest
from browser import open_browser
from result_files import cell, game, write_results

from mblab.__main__ import main
from mblab.tex import escape

NAME = r"_<img src=x onerror=alert(1)>$\nocommand{$"  # As mathtext it would raise an error.
FORMULA = "=1+1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    cells = [
        cell([game(rounds)] * 6, k=k, maker=maker, breaker=FORMULA)
        for maker, k, rounds in [(NAME, 5, 9), (NAME, 10, 100), ("FAILS", 5, 20)]
    ]
    held = cell([game(1000, "unfinished")] * 6, k=10, maker="FAILS", breaker=FORMULA)
    path = write_results(folder / "out.h5", [*cells, held], experiment="</pre><script>boom()")
    assert main(["report", path, "-o", str(folder), "--threads", "2"]) == 0
    return folder


@pytest.fixture(scope="module")
def page(folder, tmp_path_factory):
    with open_browser() as browser:
        browser.load(shutil.copy(folder / "index.html", tmp_path_factory.mktemp("alone")))
        yield browser


def test_the_files(folder):
    assert (folder / "rounds.png").read_bytes().startswith(b"\x89PNG")
    assert (folder / "rounds.pdf").read_bytes().startswith(b"%PDF")
    for name in ("cells", "matrix", "head-to-head"):
        with open(folder / f"{name}.csv", encoding="utf-8", newline="") as file:
            entries = {entry for row in csv.reader(file) for entry in row}
        assert {NAME, f"'{FORMULA}"} <= entries and FORMULA not in entries
        latex = (folder / f"{name}.tex").read_text()
        assert r"\nocommand" not in latex and r"\$\textbackslash{}nocommand\{\$" in latex
        assert f"\\input{{{name}}}" in (folder / "tables.tex").read_text()


def test_latex_gets_only_what_it_can_set():
    assert escape("[a]^^5c 50%\n\né中$<") == (
        r"{[}a{]}\textasciicircum{}\textasciicircum{}5c 50\%  \'{e}(U+4E2D)\$$<$"
    )


def test_the_page_stands_alone_and_users_text_is_only_text(page):
    assert all(url.startswith("data:") for url in page.requests()[1:])
    assert page.run("[...document.images].map(image => image.naturalWidth > 500)") == [True] * 3
    assert page.run("document.scripts.length + document.querySelectorAll('.fails').length") == 1
    words = page.run("document.body.textContent")
    assert all(text in words for text in (NAME, "</pre><script>boom()", "abc123", "mblab replay"))


def test_the_cells_sort_and_filter(page):
    def medians_after(column, action):
        return page.run(
            f"""
            const table = document.querySelector("[data-name=cells]");
            const names = [...table.rows[0].cells].map(head => head.textContent);
            const [button, input] = ["button", "input"].map(
                tag => table.querySelectorAll(tag)[names.indexOf("{column}")]);
            const type = text => {{ input.value = text; input.dispatchEvent(new Event("input")); }};
            {action};
            [...table.tBodies[0].rows].filter(row => row.offsetHeight)
                .map(row => row.cells[names.indexOf("median rounds")].firstChild.data.trim())"""
        )

    assert medians_after("median rounds", "button.click()") == ["9", "20", "100", "≥ 1001"]
    assert medians_after("median rounds", "button.click()") == ["≥ 1001", "100", "20", "9"]
    assert medians_after("median rounds", "type('<2000')") == ["100", "20", "9"]
    assert medians_after("k", "type('5')") == ["20", "9"]
    assert medians_after("maker", "type('img')") == ["9"]
