"""A transcript as a scene."""

import json
from collections.abc import Sequence

from ..errors import InputError
from ..report.layout import COLOURS
from ..verify.holes import hole_fault
from ..verify.strips import strips_fault
from ..verify.transcript import Hole, Transcript, parse_transcript
from .scene import Group, Scene, Witness

LOOKS = {"maker": (COLOURS[0], "o"), "breaker": (COLOURS[1], "^")}
OUTCOMES = {
    "maker": "Maker wins in",
    "breaker": "Breaker wins in",
    "draw": "Drawn in",
    "unfinished": "Unfinished after",
    "maker-forfeit": "Maker forfeits in",
    "breaker-forfeit": "Breaker forfeits in",
}
MOST_LISTED = 40


def game_scene(document: bytes, shade: bool = True) -> Scene:
    game = parse_transcript(document)
    points = [move.point for move in game.moves]
    groups = _players(game)
    if game.rejected:
        label = f"{game.rejected.player.capitalize()}'s rejected move"
        groups.append(Group(label, [len(points)], "black", "x"))
        points.append(game.rejected.point)

    witness = _witness(game) if shade else None
    caption, warnings = [], []
    if witness:
        caption.append(list_vertices(witness, "move", range(len(points))))
        if fault := _fault(game, witness):
            warnings.append(f"The witness is false: {fault}.")
    elif not game.witness:
        caption.append("The game has no witness.")
    title = _title(game, json.loads(document))
    return Scene(
        title, points, "move", list(range(len(points))), groups, witness, caption, warnings
    )


def list_vertices(witness: Witness, noun: str, numbers: Sequence[int]) -> str:
    """A sentence for the caption, which also tells the reader what to zoom in on."""
    if len(witness.vertices) > MOST_LISTED:
        return f"The witness has {len(witness.vertices):,} vertices."
    lists = (", ".join(str(numbers[v]) for v in region) for region in witness.regions)
    return f"Vertices of the witness, counting {noun}s from 0: {'; '.join(lists)}."


def _title(game: Transcript, fields: dict[str, object]) -> str:
    rules = [f"{game.game.capitalize()} game", f"k = {game.k}"]
    rules += [f"t = {game.t}"] if game.t > 1 else []
    rules += [f"bias {fields['bias']}", f"until {game.ending}"]
    players = [f"{name.capitalize()}: {fields[name]}. " for name in LOOKS if name in fields]
    return f"{', '.join(rules)}\n{''.join(players)}{OUTCOMES[game.outcome]} round {game.rounds:,}."


def _players(game: Transcript) -> list[Group]:
    groups = []
    for given, moves in ((False, range(game.start, len(game.moves))), (True, range(game.start))):
        for player, (colour, marker) in LOOKS.items():
            if members := [i for i in moves if game.moves[i].player == player]:
                label = f"{player.capitalize()}{', given' if given else ''} ({len(members):,})"
                groups.append(Group(label, members, colour, marker, hollow=given))
    return groups


def _witness(game: Transcript) -> Witness | None:
    if game.witness is None:
        return None
    if isinstance(game.witness, Hole):
        witness = Witness(f"{len(game.witness.vertices)}-hole", [game.witness.vertices])
    else:
        strips, direction = game.witness.strips, game.witness.direction
        if direction.x == direction.y == 0:
            raise InputError("witness.direction is zero")
        label = f"{len(strips)} parallel {game.k}-strips" if len(strips) > 1 else f"{game.k}-strip"
        witness = Witness(label, strips, direction)
    if not witness.regions or not all(witness.regions):
        raise InputError("the witness has an empty list")
    if (last := max(witness.vertices)) >= len(game.moves):
        raise InputError(f"the witness names move {last}, but there are {len(game.moves)} moves")
    return witness


def _fault(game: Transcript, witness: Witness) -> str | None:
    """Shading says that a region is empty, so that much is checked."""
    points = [move.point for move in game.moves]
    if witness.direction:
        return strips_fault(points, witness.direction, witness.regions)
    if len(set(witness.vertices)) < 3:
        return "a hole needs three vertices"
    return hole_fault(points, witness.vertices)
