"""The result of reading."""

from dataclasses import dataclass

from tictactoe.board import Board
from tictactoe.game import Game
from tictactoe.links import Link


@dataclass(frozen=True)
class Reading:
    game: Game
    at: int
    notes: tuple[str, ...] = ()
    link: Link | None = None
    states_k: bool = False

    @property
    def board(self) -> Board:
        return self.game.boards[self.at]
