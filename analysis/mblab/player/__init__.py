"""Write a player in Python, with the standard library alone. docs/players.md is the manual."""

from .board import Board
from .messages import Move, Plan, Strips
from .points import Point, orientation
from .protocol import Choice, Game, Player, Whole, serve

__all__ = [
    "Board",
    "Choice",
    "Game",
    "Move",
    "Plan",
    "Player",
    "Point",
    "Strips",
    "Whole",
    "orientation",
    "serve",
]
