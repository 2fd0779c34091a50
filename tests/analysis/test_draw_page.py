"""The page of `mblab draw -o game.html`, in Chromium, judged by its text and its pixels."""

import json
from fractions import Fraction as F

import pytest
from browser import open_browser
from transcripts import RULES, SQUARE, apex_strips, edit, move, moves, strips

from mblab.__main__ import main

MAKER, BREAKER, SHADE, BLANK = "0072b2", "d55e00", "faefa8", "000000"
FENCE = [(4, 0), (1, 4), (-3, 2), (-3, -2), (1, -4)]
TINY = F(1, 2**3000)
GAME = edit(RULES, k=4, until="claim", outcome="maker", rounds=3)
HOLE = edit(
    GAME, moves=moves("MBMBMB", [*SQUARE, (11, 1), (-3, 6)]), witness={"hole": [0, 1, 2, 3]}
)


@pytest.fixture(scope="module")
def browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def draw_and_load(game, *arguments):
        (tmp_path / "game.json").write_text(json.dumps(game))
        paths = [str(tmp_path / "game.json"), "-o", str(tmp_path / "game.html")]
        assert main(["draw", *paths, *arguments]) == 0
        browser.load(tmp_path / "game.html")

    return draw_and_load


def text(browser, name):
    return browser.run(f"document.getElementById('{name}').textContent")


def colours(browser, *places):
    """The board's pixels at places in the square from -1 to 1."""
    return browser.run(
        f"""const canvas = document.getElementById("board"), half = canvas.width / 2;
        {json.dumps(places)}.map(([x, y]) => {{
          const pixel = canvas.getContext("2d").getImageData((1 + x) * half, (1 - y) * half, 1, 1);
          return [...pixel.data.slice(0, 3)].map((c) => c.toString(16).padStart(2, "0")).join("");
        }})"""
    )


def mouse(browser, kind, x, y, **more):
    box = browser.run("document.getElementById('board').getBoundingClientRect().toJSON()")
    x, y = box["x"] + (1 + x) * box["width"] / 2, box["y"] + (1 - y) * box["height"] / 2
    browser.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)
    browser.run("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def test_keys_and_slider_step_through_the_game(browser, show):
    show(HOLE)
    centre, corner = (0, 0), (4 / 7.7, 4 / 7.7)  # The frame is 15.4 wide, round (4, 4).
    assert colours(browser, centre, corner) == [SHADE, MAKER]
    steps = [("ArrowLeft", 4), ("PageUp", 3), ("Home", 0), ("ArrowLeft", 0), ("PageDown", 1)]
    for key, step in [*steps, ("PageDown", 3), ("ArrowRight", 4), ("End", 5), ("PageDown", 5)]:
        browser.press(key)
        assert f"move {step}, round {step // 2 + 1}" in text(browser, "chosen")
    browser.run("slider.value = 1; slider.dispatchEvent(new Event('input'))")
    assert "2 of 2 points" in text(browser, "scale")
    assert colours(browser, centre, corner) == [BLANK, BLANK]


def test_a_range_of_rounds_limits_the_steps(browser, show):
    show(HOLE, "--rounds", "2")
    assert "move 3," in text(browser, "chosen") and colours(browser, (0, 0)) == [BLANK]
    browser.press("Home")
    assert "move 2," in text(browser, "chosen") and "3 of 3" in text(browser, "scale")


def test_zoom_is_true_far_beyond_the_range_of_floats(browser, show):
    fence = [(F(1, 3) + x * TINY, F(2, 7) + y * TINY) for x, y in [(0, 0), *FENCE]]
    show(edit(GAME, moves=moves("MBMBMBBBBB", SQUARE + fence)), "--zoom", "4")
    # The farthest neighbour is 1/√2 of the way to the edge, so the frame is 8√2 / 2^3000 wide.
    places = [(x / 4 / 2**0.5, y / 4 / 2**0.5) for x, y in FENCE]
    assert colours(browser, (0, 0), *places) == [MAKER] + [BREAKER] * 5
    assert "9.2×10⁻⁹⁰³ wide. In the frame: 6 of 10" in text(browser, "scale")

    # The wheel holds the point under the pointer still, and a drag moves everything.
    x, y = places[0]
    mouse(browser, "mouseWheel", x + 0.01, y, deltaX=0, deltaY=120)
    assert colours(browser, (x, y), (x / 2, y / 2)) == [BREAKER, MAKER]
    for kind, across in (("mousePressed", 0), ("mouseMoved", -x), ("mouseReleased", -x)):
        mouse(browser, kind, across, 0.5, button="left")
    assert colours(browser, (0, 0), (-x / 2, 0)) == [BREAKER, MAKER]
    for kind in ("mousePressed", "mouseReleased"):
        mouse(browser, kind, 0, 0, button="left")
    assert "move 5," in text(browser, "chosen")
    browser.press("0")
    assert "10 of 10 points. Hidden behind others: 5" in text(browser, "scale")


@pytest.mark.parametrize("witness", [{"hole": [0, 1, 2]}, strips([0, 1], direction=("1/3", "-7"))])
def test_an_edge_passes_on_the_true_side_of_a_very_near_point(browser, show, witness):
    above = [(1, F(1, 3) + TINY), (1 + 4 * TINY, F(1, 3) + 4 * TINY)]
    game = edit(GAME, moves=moves("MBMMB", [(0, 0), (3, 1), (2, -9), *above]), witness=witness)
    show(game, "--zoom", "3")
    gap = 1 / 4 / 2**0.5  # between move 3 and the edge
    assert colours(browser, (0, -0.9 * gap), (0, -1.1 * gap), (0.9, -0.9)) == [BLANK, SHADE, SHADE]


def test_the_page_opens_in_a_view_that_shows_the_witness(browser, show):
    points = [(0, 0), (-3 * TINY, TINY), (-1, 2), (1, 2), (3 * TINY, TINY), (1, -5)]
    show(edit(GAME, moves=moves("MBMBMB", points), witness=apex_strips(0, [1, 2, 3, 4])))
    assert colours(browser, (0.2, -0.9)) == [SHADE]
    for name in ("Apex", "True", "Witness", "Apex"):
        assert text(browser, "about").startswith(name)
        browser.press("v")


def test_users_text_stays_text_and_nothing_is_fetched(browser, show):
    words = "</script><!--<img src=x> $data \\u003c \ud800"
    rejected = {**move("M", 0, 0), "note": words}
    show(edit(HOLE, maker=words, witness=None, outcome="maker-forfeit", rejected=rejected))
    for name in ("details", "note", "moves"):
        assert words in text(browser, name)
    assert "move 6, round 4: Maker's rejected move" in text(browser, "chosen")
    assert browser.run("document.images.length") == 0 and len(browser.requests()) == 1
