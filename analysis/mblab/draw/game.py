"""A transcript as a scene."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from ..errors import InputError
from ..report.layout import COLOURS
from ..verify.apex_strips import apex_strips_fault
from ..verify.holes import hole_fault
from ..verify.strips import strips_fault
from ..verify.transcript import ApexStrips, Hole, Strips, Transcript, parse_transcript
from .scene import Group, Scene, Witness

LOOKS = {"maker": (COLOURS[0], "o"), "breaker": (COLOURS[1], "^")}
PALE = "#B0B0B0"
OUTCOMES = {
    "maker": "Maker wins in",
    "breaker": "Breaker wins in",
    "draw": "Drawn in",
    "unfinished": "Unfinished after",
    "maker-forfeit": "Maker forfeits in",
    "breaker-forfeit": "Breaker forfeits in",
}
MOST_LISTED = 40


def game_scene(document: bytes, shade: bool = True, chosen: range | None = None) -> Scene:
    """With `chosen` rounds, the scene is the board after the last of them."""
    game, fields = parse_transcript(document), json.loads(document)
    points = game.points + ([game.rejected.point] if game.rejected else [])
    rounds = _rounds(game)
    first, count, caption, warnings = 0, len(points), [], []
    if chosen is not None and points:
        first, count = bisect_left(rounds, chosen.start), bisect_left(rounds, chosen.stop)
        if first == count:
            raise InputError(f"--rounds: the moves are in rounds {rounds[0]} to {rounds[-1]}")
        a, b = rounds[first], rounds[count - 1]
        caption.append(f"Round {a:,} is shown." if a == b else f"Rounds {a:,} to {b:,} are shown.")

    witness = _witness(game) if shade and count == len(points) else None
    if witness:
        caption.append(list_vertices(witness, "move", range(count)))
        if fault := _fault(game):
            warnings.append(f"The witness is false: {fault}.")
    elif not game.witness:
        caption.append("The game has no witness.")
    apex = game.witness.apex if isinstance(game.witness, ApexStrips) else game.apex
    if apex is not None and apex >= len(game.moves):
        raise InputError(f"the apex is move {apex}, but there are {len(game.moves)} moves")

    records = [*fields["moves"], fields.get("rejected")][:count]
    return Scene(
        title=_title(game, fields),
        points=points[:count],
        noun="move",
        numbers=list(range(count)),
        groups=_groups(game, first, count),
        witness=witness,
        caption=caption,
        warnings=warnings,
        rounds=rounds[:count],
        notes={i: str(move["note"]) for i, move in enumerate(records) if move.get("note")},
        apex=apex if apex is not None and apex < count else None,
        first=None if chosen is None else first,
    )


def _rounds(game: Transcript) -> list[int]:
    """The round of each move, and of the rejected one. Each of Maker's moves opens a round."""
    played = game.moves[game.start :] + ([game.rejected] if game.rejected else [])
    if game.game == "one-round":
        return [0] * game.start + [1] * len(played)
    return [0] * game.start + list(accumulate(int(move.player == "maker") for move in played))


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


def _groups(game: Transcript, first: int, count: int) -> list[Group]:
    """Those of the first `count` moves. The moves before `first` are pale."""
    legal = min(count, len(game.moves))
    parts = {
        "": range(max(first, game.start), legal),
        ", given": range(first, game.start),
        ", earlier": range(first),
    }
    groups = []
    for part, moves in parts.items():
        for player, (colour, marker) in LOOKS.items():
            if members := [i for i in moves if game.moves[i].player == player]:
                label = f"{player.capitalize()}{part} ({len(members):,})"
                colour = PALE if part == ", earlier" else colour
                groups.append(Group(label, members, colour, marker, hollow=part == ", given"))
    if game.rejected and count > legal:
        label = f"{game.rejected.player.capitalize()}'s rejected move"
        groups.append(Group(label, [legal], "black", "x"))
    return groups


def _witness(game: Transcript) -> Witness | None:
    if game.witness is None:
        return None
    if isinstance(game.witness, Hole):
        witness = Witness(f"{len(game.witness.vertices)}-hole", [game.witness.vertices])
    elif isinstance(game.witness, ApexStrips):
        # With the apex, each strip is a hole.
        apex, strips = game.witness.apex, game.witness.strips
        label = f"{len(strips)} strips of size {game.k}" if len(strips) > 1 else f"{game.k}-strip"
        regions = [[apex, *strip] if strip else [] for strip in strips]
        witness = Witness(f"{label} round move {apex}", regions)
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


def _fault(game: Transcript) -> str | None:
    """Shading says that a region is empty, so that much is checked."""
    match game.witness:
        case Strips(direction, strips):
            return strips_fault(game.points, direction, strips)
        case ApexStrips(apex, strips):
            return apex_strips_fault(game.points, apex, strips)
        case Hole(vertices) if len(set(vertices)) >= 3:
            return hole_fault(game.points, vertices)
    return "a hole needs three vertices"
