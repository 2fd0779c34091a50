"""Pictures of finite boards, games and pairings."""

import json
import random
import xml.etree.ElementTree as ElementTree

import networkx
import numpy as np
import pytest

from board_games import alternate, complete, filled, graph, squares, transcript
from mblab.__main__ import main
from mblab.draw.board import draw_game
from mblab.draw.board.lattice import Surface
from mblab.draw.board.scenes import game_scene, pairing_scene

SHAPELESS = {"size": 5, "sets": [[0, 1, 2], [2, 3, 4], [0, 4]]}
PAIRING = {
    "format": "mblab-pairing",
    "s": 2,
    "score": 8,
    "pairs": [[1, 2], [3, 0], [5, 15]],
    "layout": squares(4, torus=True),
}


def words(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


@pytest.fixture
def draw(tmp_path, capsys):
    """Gives the words of the picture, or else the message."""

    def run(document, *options, name="out.svg", status=0):
        (tmp_path / "in.json").write_text(json.dumps(document))
        arguments = ["draw", str(tmp_path / "in.json"), "-o", str(tmp_path / name), *options]
        assert main(arguments) == status
        return capsys.readouterr().err if status else words(tmp_path / name)

    return run


def spread(size, count):
    rng = random.Random(1)
    return {"size": size, "sets": [rng.sample(range(size), 3) for _ in range(count)]}


@pytest.mark.parametrize(
    "layout, on_board, in_game",
    [
        (squares(3), "9 elements and 4 sets", "Moves are numbered"),
        (squares(3, torus=True), "faded marks", "faded marks"),
        (squares(2, torus=True), "each row below", "each row below"),
        (SHAPELESS, "each row below the first is a set", "each row below the first is a set"),
        (spread(100, 900), "A dark cell", "10 to a row"),
        (complete(5), "Vertices are numbered from 1", "Moves are numbered"),
        (complete(50), "row u and column v", "row u and column v"),
        (graph(10, networkx.petersen_graph().edges, "vertices"), "15 edges", "Moves are numbered"),
    ],
)
def test_each_kind_of_board_gets_its_picture(draw, layout, on_board, in_game):
    assert on_board in draw({"format": "mblab-board", **layout})
    assert in_game in draw(transcript(layout, "M0 B1 M2", "maker", 2, witness=[0, 2]))


@pytest.mark.parametrize("ending, start", [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?x")])
def test_the_same_game_gives_the_same_bytes(tmp_path, ending, start):
    paths = [tmp_path / f"{name}.{ending}" for name in "ab"]
    for path in paths:
        draw_game(filled(squares(3), s=2), path)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert paths[0].read_bytes().startswith(start)


def test_a_set_that_wraps_round_a_torus_is_one_face():
    layout = squares(3, torus=True)
    surface = Surface(np.array(layout["places"], dtype=float), layout["periods"])
    for members in layout["sets"]:
        piece = surface.piece(members)
        assert (piece - piece[0]).tolist() == [[0, 0], [1, 0], [1, 1], [0, 1]]
        assert (piece % 3).tolist() == [layout["places"][e] for e in members]


def test_scored_sets_are_shaded():
    game = filled(squares(5, torus=True), s=3)
    assert len(game_scene(game).shaded) == game["score"] > 0
    assert game_scene(game, shade=False).shaded == []
    assert pairing_scene({**PAIRING, "worst": [0, 3]}).shaded == [[3, 0, 4, 7], [15, 12, 0, 3]]


def test_a_range_of_rounds():
    game = transcript(
        squares(3), alternate([4, 8, 0, 2, 1, 6, 3]), "maker", 4, witness=[0, 1, 3, 4]
    )
    scene = game_scene(game, chosen=range(2, 3))
    members = {group.label: group.members for group in scene.groups}
    assert members["Maker (1)"] == [0] and members["Breaker, earlier (1)"] == [8]
    assert (scene.labels, scene.shaded) == ({0: "2", 2: "3"}, [])
    assert game_scene(game).shaded == [[0, 1, 4, 3]]


def test_an_offer_is_shared_out():
    scene = game_scene(transcript(SHAPELESS, "B3/1", "breaker", 1, game="waiter-client"))
    assert [(g.label, g.members) for g in scene.groups[:2]] == [
        ("Waiter (1)", [1]),
        ("Client (1)", [3]),
    ]


def test_a_pairing(draw):
    text = draw(PAIRING)
    assert "Pairing for s = 2: score 8" in text and "pairs (3)" in text


def test_names_are_text(draw):
    name = r"$\frac{<b>&$"
    layout = {**SHAPELESS, "names": ["<i>", "$x$", "\x00", "d", "e"]}
    assert "<i> $x$" in draw({"format": "mblab-board", **layout})
    assert draw(filled(layout, s=2, maker=name, board=name)).count(name) == 2


@pytest.mark.parametrize(
    "document, options, message",
    [
        ({**PAIRING, "pairs": [[0, 16]]}, [], "pairs[0][1] must be"),
        ({**PAIRING, "pairs": [[0, 1], [1, 2]]}, [], "disjoint"),
        ({**PAIRING, "layout": {**squares(4), "periods": [[4, 0], [8, 0]]}}, [], "periods"),
        (PAIRING, ["--rounds", "2"], "--rounds does not apply"),
        (PAIRING, ["--zoom", "2"], "--zoom does not apply"),
        (filled(SHAPELESS, s=2), ["--rounds", "9"], "the moves are in rounds 1 to 3"),
        ({"format": "mblab-board", "size": 0, "sets": []}, [], "no elements"),
        ({"format": "mblab-board", **complete(10**6)}, [], "size must be"),
    ],
)
def test_bad_input_gives_one_line(draw, document, options, message):
    error = draw(document, *options, status=2)
    assert message in error and error.count("\n") == 1


def test_other_kinds_of_file_are_refused(draw):
    assert ".svg, .png, .pdf" in draw(PAIRING, name="out.html", status=2)
