"""A starting board and the moves played from it. Runs on MicroPython too."""

from tictactoe.board import EMPTY, Board
from tictactoe.errors import MalformedBoardError
from tictactoe.shape import Shape

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


class Game:
    """Immutable. `boards[n]` stands after n moves; every move went to an empty cell before the game ended."""

    def __init__(self, start: Board, moves: "Iterable[int]" = ()) -> None:
        self.start = start
        self.shape = start.shape
        self.moves: tuple[int, ...] = ()
        self.boards: tuple[Board, ...] = (start,)
        self.is_over = start.is_over()
        for cell in moves:
            self._append(cell)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.start == other.start and self.moves == other.moves

    def __hash__(self) -> int:
        return hash((self.start, self.moves))

    def __repr__(self) -> str:
        return f"Game({self.start!r}, {self.moves!r})"

    @property
    def board(self) -> Board:
        """The board after the last move."""
        return self.boards[-1]

    def until(self, count: int) -> "Game":
        """The game as it stood after `count` moves."""
        game = Game(self.start)
        game.moves, game.boards = self.moves[:count], self.boards[: count + 1]
        game.is_over = self.is_over and count >= len(self.moves)
        return game

    def play(self, cell: int) -> "Game":
        game = self.until(len(self.moves))
        game._append(cell)
        return game

    def carried(self, shape: Shape, places: "Sequence[int]") -> "Game":
        """The whole game turned or flipped; see `Board.carried`."""
        return Game(self.start.carried(shape, places), [places[cell] for cell in self.moves])

    def _append(self, cell: int) -> None:
        before = self.board
        if self.is_over or before.cells[cell] != EMPTY:
            fault = "comes after the game has ended" if self.is_over else "is on a cell that is already taken"
            raise MalformedBoardError(f"Move {len(self.moves) + 1}, {self.shape.name(cell)}, {fault}.")
        after = before.play(cell)
        self.moves += (cell,)
        self.boards += (after,)
        self.is_over = EMPTY not in after.cells or after.completes_line(cell, before.mover)
