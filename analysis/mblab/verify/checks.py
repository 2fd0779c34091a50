"""Every statement of a transcript, checked against its moves."""

from .apex_strips import apex_strips_fault
from .general_position import collinear_with, find_degeneracy
from .history import check_final_holes, check_hole_history
from .holes import hole_fault
from .result import SEATS, check_round_limits, list_strategies
from .strips import strips_fault
from .transcript import ApexStrips, Hole, Strips, Transcript
from .turns import OneRound, Turns
from .verdict import Verdict


def verify(game: Transcript) -> Verdict:
    return _Audit(game).run()


class _Audit:
    def __init__(self, game: Transcript) -> None:
        self.game = game
        self.verdict = Verdict()
        self.points = game.points
        self.one_round = game.game == "one-round"
        self.last_player = game.moves[-1].player if len(game.moves) > game.start else None
        self.claimed = game.ending == "claim" and not self.one_round

        # By the rules, whatever the transcript says: each move's player and round.
        self.turns: Turns | OneRound
        if self.one_round:
            self.turns = OneRound(game.bias, game.counts["n"], game.start)
            self.player_of = ["maker"] * game.start
        else:
            self.turns = Turns(game.bias)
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
            if self.one_round:
                check_final_holes(self.game, self.verdict)
            elif self.game.ending == "first-hole":
                check_hole_history(self.game, self.verdict, self.round_of)
        else:
            self.verdict.not_checked["holes and strips"] = "they need general position"
        self.check_apex()
        self.check_figures()
        self.check_precision()
        self.list_the_rest()
        return self.verdict

    def check_turn_order(self) -> None:
        faults = (
            f"move {i} is {move.player}'s, but it was {due}'s turn"
            for i, (move, due) in enumerate(zip(self.game.moves, self.player_of))
            if move.player != due
        )
        fact = f"{len(self.points) - self.game.start} moves at bias {self.game.bias.text}"
        self.verdict.record("turn order", next(faults, None), fact)

    def check_rounds(self) -> None:
        game, actual = self.game, self.turns.round
        # A move that was refused, or never came, may have opened a new round. A false claim, the
        # other way to forfeit, belongs to the round of the last move.
        if game.forfeiter and (game.rejected or game.rounds == self.turns.next_round):
            actual = self.turns.next_round
        self.verdict.compare("rounds", game.rounds, actual)

    def outcome_fault(self) -> str | None:
        game = self.game
        if game.outcome == "draw" or (game.outcome == "breaker" and not self.one_round):
            return f"no finite {game.game} game has the outcome {game.outcome}"
        if self.one_round and game.reason == "max_rounds":
            return "max_rounds cannot cut off the one-round game"
        if self.one_round and game.outcome in SEATS and not self.turns.round_is_over:
            return f"the game was decided before Maker had her {game.counts['n']} points"
        if game.until == "first-hole" and game.ending == "claim":
            return "a game played until the first hole cannot have the claim ending"
        if game.outcome == "maker" and game.witness is None:
            return "Maker's win has no witness"
        if game.outcome in SEATS and game.reason:
            return "a won game has no reason for being unfinished or forfeited"
        if game.outcome != "maker" and game.witness is not None:
            return f"there is a witness, but the outcome is {game.outcome}"
        if game.rejected and not game.forfeiter:
            return "a move was rejected, but nobody forfeited"
        if game.forfeiter == "breaker" and self.turns.next_player != "breaker":
            return "Breaker forfeited when it was not her turn"
        if game.forfeiter and game.reason in ("max_rounds", "max_bits", "max_points"):
            return f"{game.reason} is no reason for a forfeit"
        if game.reason == "max_rounds":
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
            elif self.claimed and game.t > 1:
                fault = f"t is {game.t}, so Maker must show strips, not a hole"
            elif self.claimed and self.last_player == "breaker":
                fault = "Maker must show a hole straight after her own point"
            else:
                fault = self.vertices_fault(witness.vertices, "the hole")
            fault = fault or hole_fault(self.points, witness.vertices)
        elif isinstance(witness, Strips):
            fact = f"one {game.k}-strip" if game.t == 1 else f"{game.t} parallel {game.k}-strips"
            fault = self.showing_fault(witness.strips)
            fault = fault or strips_fault(self.points, witness.direction, witness.strips)
        else:
            fact = f"one {game.k}-strip" if game.t == 1 else f"{game.t} strips of size {game.k}"
            fact += f" round move {witness.apex}"
            fault = self.showing_fault(witness.strips)
            fault = fault or self.vertex_fault(witness.apex, "the apex is")
            fault = fault or apex_strips_fault(self.points, witness.apex, witness.strips)
        self.verdict.record("witness", fault, fact)

    def showing_fault(self, strips: list[list[int]]) -> str | None:
        """What the rules ask of strips of either kind, apart from their geometry."""
        if not self.claimed:
            return "this game is won with a hole, not with strips"
        if not self.turns.round_is_over:
            return f"the strips were shown before round {self.turns.round} was over"
        if len(strips) != self.game.t:
            return f"t is {self.game.t}, but the number of strips is {len(strips)}"
        faults = (self.vertices_fault(strip, f"strip {i}") for i, strip in enumerate(strips))
        return next(filter(None, faults), None)

    def vertices_fault(self, vertices: list[int], name: str) -> str | None:
        if len(vertices) != self.game.k or len(set(vertices)) != self.game.k:
            return f"{name} must have {self.game.k} distinct vertices"
        return next(filter(None, (self.vertex_fault(v, f"{name} uses") for v in vertices)), None)

    def vertex_fault(self, v: int, subject: str) -> str | None:
        if v >= len(self.points):
            return f"{subject} move {v}, which does not exist"
        return None if self.game.usable[v] else f"{subject} move {v}, which is Breaker's"

    def check_apex(self) -> None:
        apex, witness = self.game.apex, self.game.witness
        if apex is None:
            return
        fault = self.vertex_fault(apex, "the apex is")
        if isinstance(witness, ApexStrips) and witness.apex != apex:
            fault = f"recorded as move {apex}, but the witness has move {witness.apex}"
        self.verdict.record("apex", fault, f"move {apex}")

    def check_rejected_move(self) -> None:
        game, move = self.game, self.game.rejected
        if move is None:
            return
        fault, fact = None, ""
        if not move.player == game.forfeiter == self.turns.next_player:
            fault = "it must be the forfeiting player's, on that player's turn"
        elif move.point in self.points:
            fact = f"it repeats move {self.points.index(move.point)}"
        elif pair := collinear_with(move.point, self.points):
            fact = f"it is collinear with moves {pair[0]} and {pair[1]}"
        else:
            fault = "it is a legal move"
        self.verdict.record("rejected move", fault, fact)

    def check_figures(self) -> None:
        game, verdict = self.game, self.verdict
        verdict.compare("ended_by", game.ended_by, game.forfeiter or self.last_player or "nobody")
        verdict.compare("points", game.counts.get("points"), len(self.points))
        bits = max((move.bits for move in game.moves), default=0)
        verdict.compare("coordinate_bits", game.counts.get("coordinate_bits"), bits)
        check_round_limits(game, verdict)

    def check_precision(self) -> None:
        """The first move that is longer than max_bits stops the game, unless it wins."""
        game, limit = self.game, self.game.counts.get("max_bits")
        if limit is None:
            return
        last = len(game.moves) - 1
        long = next((i for i in range(game.start, last + 1) if game.moves[i].bits > limit), None)
        if long is None:
            fact = f"no move is longer than {limit} bits"
            sound = game.reason != "max_bits"
        else:
            fact = f"move {long} is the first that is longer than {limit} bits"
            won = game.outcome == "maker" and not self.one_round
            sound = long == last and (game.reason == "max_bits" or won)
        but = "the game was stopped for that" if long is None else "the game was not stopped there"
        self.verdict.record("max_bits", None if sound else f"{fact}, but {but}", fact)

    def list_the_rest(self) -> None:
        game, rest = self.game, self.verdict.not_checked
        list_strategies(game, self.verdict)
        if "hole_bound" in game.counts:
            rest["proof of hole_bound"] = "that the recorded bound is the one proved for Breaker"
        if "strips" in game.counts:
            rest["strips"] = "Maker's candidate strips are not in the transcript"
        if self.claimed and game.levels:
            rest["levels"] = "Maker's candidate strips are not in the transcript"
        if self.claimed and "largest_hole" in game.counts:
            rest["largest_hole"] = "holes are followed only under the first-hole ending"
        if self.claimed or game.game == "monochromatic":
            if game.survivors or game.counts.keys() & {"surviving_hole", "hole_bound"}:
                rest["surviving holes"] = "they need two colours and the first-hole ending"
        if game.forfeiter and not game.rejected:
            rest["forfeit"] = "no rejected move shows its cause"
        shown = game.reason == "max_rounds" or (
            game.reason == "max_bits" and "max_bits" in game.counts
        )
        if game.outcome == "unfinished" and not shown:
            rest["reason"] = "the moves do not show why the game stopped"
