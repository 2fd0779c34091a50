#!/usr/bin/env python3
"""mblab play -k 5 --until claim --maker arch --player 'arch=python3 arch_maker.py'"""

from mblab.player import Game, Move, Player, Strips, serve


class Arch(Player):
    """builds one strip on a parabola, and starts it again when Breaker spoils it"""

    sides = ["maker"]
    claims = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.strip: list[int] = []
        self.x = 1

    def move(self) -> Move:
        board = self.game.board
        self.strip.append(len(board.points))
        self.x += 1
        return Move(board.near((self.x, -self.x**2)), note="the next vertex")

    def show(self) -> Strips | None:
        self.strip = self.strip[-self.game.k :]
        while self.strip and not self.game.board.is_strip(self.strip):
            del self.strip[0]
        return Strips([self.strip]) if self.strip else None


if __name__ == "__main__":
    serve(Arch)
