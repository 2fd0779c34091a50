"""Every statement of a transcript, checked against its moves."""

from .general_position import collinear_with, find_degeneracy
from .holes import hole_fault, largest_hole_at
from .strips import strips_fault
from .transcript import Hole, Transcript
from .turns import Turns
from .verdict import Verdict


def verify(game: Transcript) -> Verdict:
    return _Audit(game).run()


class _Audit:
    def __init__(self, game: Transcript) -> None:
        self.game = game
        self.verdict = Verdict()
        self.points = [move.point for move in game.moves]
        # Every point blocks a hole, but with two colours only Maker's can be its vertices.
        self.usable = [game.game == "monochromatic" or m.player == "maker" for m in game.moves]
        self.last_player = game.moves[-1].player if len(game.moves) > game.start else None
        self.forfeiter = game.outcome.split("-")[0] if game.outcome.endswith("-forfeit") else None

        # By the rules, whatever the transcript says: each move's player and round.
        self.turns = Turns(game.speed)
        self.player_of = [move.player for move in game.moves[: game.start]]
        self.round_of = [0] * game.start
        for _ in game.moves[game.start :]:
            self.player_of.append(self.turns.next_player)
            self.turns.advance()
            self.round_of.append(self.turns.round)

    def run(self) -> Verdict:
        self.check_turn_order()
        self.check_rounds()
        self.verdict.record("outcome", self.outcome_fault(), f"{self.game.outcome} fits the rules")
        if self.check_general_position():
            self.check_witness()
            self.check_rejected_move()
            if self.game.ending == "first-hole":
                self.check_hole_history()
        else:
            self.verdict.not_checked["holes and strips"] = "they need general position"
        self.check_figures()
        self.list_the_rest()
        return self.verdict

    def check_turn_order(self) -> None:
        faults = (
            f"move {i} is {move.player}'s, but it was {due}'s turn"
            for i, (move, due) in enumerate(zip(self.game.moves, self.player_of))
            if move.player != due
        )
        fact = f"{len(self.points) - self.game.start} moves at bias 1:{self.game.speed}"
        self.verdict.record("turn order", next(faults, None), fact)

    def check_rounds(self) -> None:
        game, actual = self.game, self.turns.round
        # A move that was refused, or never came, may have opened a new round. A false claim, the
        # other way to forfeit, belongs to the round of the last move.
        if self.forfeiter and (game.rejected or game.rounds == self.turns.next_round):
            actual = self.turns.next_round
        self.verdict.compare("rounds", game.rounds, actual)

    def outcome_fault(self) -> str | None:
        game = self.game
        if game.outcome in ("breaker", "draw"):
            return f"no finite game in the plane has the outcome {game.outcome}"
        if game.until == "first-hole" and game.ending == "claim":
            return "a game played until the first hole cannot have the claim ending"
        if game.outcome == "maker" and game.witness is None:
            return "Maker's win has no witness"
        if game.outcome == "maker" and game.reason:
            return "a won game has no reason for being unfinished or forfeited"
        if game.outcome != "maker" and game.witness is not None:
            return f"there is a witness, but the outcome is {game.outcome}"
        if game.rejected and not self.forfeiter:
            return "a move was rejected, but nobody forfeited"
        if self.forfeiter == "breaker" and self.turns.round_is_over:
            return "Breaker forfeited when it was not his turn"
        if game.reason == "max_rounds":
            if self.forfeiter:
                return "max_rounds is no reason for a forfeit"
            if not self.turns.round_is_over:
                return f"the game was cut off before round {self.turns.round} was over"
            if (limit := game.counts.get("max_rounds", self.turns.round)) != self.turns.round:
                return f"the game was cut off after {self.turns.round} rounds, not {limit}"
        return None

    def check_general_position(self) -> bool:
        fault = None
        if found := find_degeneracy(self.points):
            moves = ", ".join(map(str, found))
            fault = f"moves {moves} are " + ("the same point" if len(found) == 2 else "collinear")
        fact = f"{len(self.points)} distinct points, no three on a line"
        self.verdict.record("general position", fault, fact)
        return fault is None

    def check_witness(self) -> None:
        game, witness = self.game, self.game.witness
        if witness is None:
            return
        if isinstance(witness, Hole):
            fact = f"a hole with {game.k} vertices"
            if game.k < 3:
                fault: str | None = "a hole has at least 3 vertices"
            elif game.ending == "claim" and self.last_player == "breaker":
                fault = "Maker must show a hole straight after her own point"
            else:
                fault = self.vertices_fault(witness.vertices, "the hole")
            fault = fault or hole_fault(self.points, witness.vertices)
        else:
            fact = f"one {game.k}-strip" if game.t == 1 else f"{game.t} parallel {game.k}-strips"
            if game.ending == "first-hole":
                fault = "the first-hole ending needs a hole, not strips"
            elif not self.turns.round_is_over:
                fault = f"the strips were shown before round {self.turns.round} was over"
            elif len(witness.strips) != game.t:
                fault = f"t is {game.t}, but the number of strips is {len(witness.strips)}"
            else:
                faults = (
                    self.vertices_fault(s, f"strip {i}") for i, s in enumerate(witness.strips)
                )
                fault = next(filter(None, faults), None)
            fault = fault or strips_fault(self.points, witness.direction, witness.strips)
        self.verdict.record("witness", fault, fact)

    def vertices_fault(self, vertices: list[int], name: str) -> str | None:
        if len(vertices) != self.game.k or len(set(vertices)) != self.game.k:
            return f"{name} must have {self.game.k} distinct vertices"
        for v in vertices:
            if v >= len(self.points):
                return f"{name} uses move {v}, which does not exist"
            if not self.usable[v]:
                return f"{name} uses move {v}, which is Breaker's"
        return None

    def check_rejected_move(self) -> None:
        move = self.game.rejected
        if move is None:
            return
        fault, fact = None, ""
        if not move.player == self.forfeiter == self.turns.next_player:
            fault = "it must be the forfeiting player's, on that player's turn"
        elif move.point in self.points:
            fact = f"it repeats move {self.points.index(move.point)}"
        elif pair := collinear_with(move.point, self.points):
            fact = f"it is collinear with moves {pair[0]} and {pair[1]}"
        else:
            fault = "it is a legal move"
        self.verdict.record("rejected move", fault, fact)

    def check_hole_history(self) -> None:
        """Follow the largest hole through the game, which must stop when that reaches k."""
        game, points = self.game, self.points
        first_round: dict[int, int] = {}  # by the size of the hole
        largest = 0
        for i in range(len(points)):
            # A new hole has the new point as a vertex. A given position appears all at once.
            n = max(i + 1, game.start)
            largest = max(largest, largest_hole_at(points[:n], self.usable, i))
            for size in range(3, largest + 1):
                first_round.setdefault(size, self.round_of[i])
            if largest >= game.k and (n < len(points) or game.outcome != "maker"):
                when = "in the start position" if i < game.start else f"after move {i}"
                fault = f"a hole of size {game.k} stood {when}, which ends the game"
                self.verdict.record("first hole", fault, "")
                self.verdict.not_checked["hole sizes"] = "the game should have ended sooner"
                return
        when = "before the last move" if game.outcome == "maker" else "at any time"
        self.verdict.record("first hole", None, f"no {game.k}-hole stood {when}")
        self.verdict.compare("largest_hole", game.counts.get("largest_hole"), largest)
        self.verdict.compare("levels", game.levels, list(first_round.items()))

    def check_figures(self) -> None:
        game, verdict = self.game, self.verdict
        verdict.compare("ended_by", game.ended_by, self.forfeiter or self.last_player or "nobody")
        verdict.compare("points", game.counts.get("points"), len(self.points))
        bits = max((move.bits for move in game.moves), default=0)
        verdict.compare("coordinate_bits", game.counts.get("coordinate_bits"), bits)
        for name in ("max_rounds", "bound"):
            if (limit := game.counts.get(name)) is not None:
                fault = f"the game reached round {game.rounds}" if game.rounds > limit else None
                verdict.record(name, fault, f"{game.rounds} <= {limit}")

    def list_the_rest(self) -> None:
        game, rest = self.game, self.verdict.not_checked
        rest["strategies"] = "that the moves are those of the named players and seed"
        if "bound" in game.counts:
            rest["proof of bound"] = "that the recorded bound is the one proved for Maker"
        if "strips" in game.counts:
            rest["strips"] = "Maker's candidate strips are not in the transcript"
        if game.ending == "claim" and game.levels:
            rest["levels"] = "Maker's candidate strips are not in the transcript"
        if game.ending == "claim" and "largest_hole" in game.counts:
            rest["largest_hole"] = "holes are followed only under the first-hole ending"
        if self.forfeiter and not game.rejected:
            rest["forfeit"] = "no rejected move shows its cause"
        if game.outcome == "unfinished" and game.reason != "max_rounds":
            rest["reason"] = "the moves do not show why the game stopped"
