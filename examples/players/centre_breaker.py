#!/usr/bin/env python3
"""mblab play -k 6 --breaker 'centre(least=5)' --player 'centre=python3 centre_breaker.py'"""

from mblab.player import Move, Player, Whole, serve


class Centre(Player):
    """plays in the centre of a largest hole"""

    sides = ["breaker"]
    parameters = {"least": Whole(4, 3, 30, "she leaves smaller holes alone")}

    def move(self) -> Move:
        board, random = self.game.board, self.game.random
        holes = board.largest_holes()
        if holes and len(holes[0]) >= self.game.parameters["least"]:
            return Move(board.inside(board.polygon(random.choice(holes))), note="in a hole")
        return Move(board.near((random.random(), random.random())))


if __name__ == "__main__":
    serve(Centre)
