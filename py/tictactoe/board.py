"""Marks on a shape, and the rules of one move. Runs on MicroPython too."""

from tictactoe.errors import MalformedBoardError
from tictactoe.shape import DIRECTIONS, Shape

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Self

X = "X"
O = "O"
EMPTY = "."
OTHER = {X: O, O: X}


class Board:
    """Any arrangement of marks, whether or not a game can reach it. Immutable and hashable.

    `cells` holds one of "X", "O" and "." for each cell, in reading order.
    """

    def __init__(self, shape: Shape, cells: str = "") -> None:
        self.shape = shape
        self.cells = cells or EMPTY * shape.size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.shape == other.shape and self.cells == other.cells

    def __hash__(self) -> int:
        return hash((self.shape, self.cells))

    def __repr__(self) -> str:
        return f"<{self}, k={self.shape.k}>"

    def __str__(self) -> str:
        return "/".join(self.rows())

    def rows(self) -> list[str]:
        cols = self.shape.cols
        return [self.cells[start : start + cols] for start in range(0, self.shape.size, cols)]

    def holding(self, mark: str) -> list[int]:
        """The cells that hold `mark` (or are EMPTY), in reading order."""
        return [cell for cell, found in enumerate(self.cells) if found == mark]

    @property
    def mover(self) -> str:
        """X moves first, and the players alternate."""
        return O if self.cells.count(X) > self.cells.count(O) else X

    def runs(self, mark: str) -> list[tuple[int, ...]]:
        """Each unbroken run of k or more of `mark`, from end to end."""
        shape, cells, found = self.shape, self.cells, []
        own = set(self.holding(mark)) if cells.count(mark) >= shape.k else set()
        for first in sorted(own):
            row, col = shape.row_col(first)
            for down, right in DIRECTIONS:
                step, length = down * shape.cols + right, 1
                if first - step in own and shape.holds(row - down, col - right):
                    continue
                while first + step * length in own and shape.holds(row + down * length, col + right * length):
                    length += 1
                if length >= shape.k:
                    found.append(tuple(range(first, first + step * length, step)))
        return found

    def winner(self) -> str | None:
        return X if self.runs(X) else O if self.runs(O) else None

    def is_blank(self) -> bool:
        return self.cells.count(EMPTY) == self.shape.size

    def is_over(self) -> bool:
        return EMPTY not in self.cells or self.winner() is not None

    def completes_line(self, cell: int, mark: str) -> bool:
        """Whether `mark` at `cell` stands in k in a row: the quick test of a single move."""
        return any(
            all(other == cell or self.cells[other] == mark for other in line) for line in self.shape.lines_through(cell)
        )

    def play(self, cell: int) -> "Self":
        """The board after the side to move takes `cell`. The caller knows that the game is not over."""
        if self.cells[cell] != EMPTY:
            raise MalformedBoardError(f"{self.shape.name(cell)} is already taken.")
        return type(self)(self.shape, self.with_mark(cell, self.mover).cells)

    def with_mark(self, cell: int, mark: str) -> "Board":
        """The board with any mark, or EMPTY, put on `cell`, whatever the rules say."""
        return Board(self.shape, self.cells[:cell] + mark + self.cells[cell + 1 :])

    def swapped(self) -> "Board":
        """The board with X and O exchanged."""
        return Board(self.shape, "".join(OTHER.get(mark, mark) for mark in self.cells))

    def carried(self, shape: Shape, places: "Sequence[int]") -> "Self":
        """The board turned or flipped: `shape` and `places` come from `Shape.rotated`, `mirrored` or `symmetries`."""
        cells = [EMPTY] * shape.size
        for cell, mark in enumerate(self.cells):
            cells[places[cell]] = mark
        return type(self)(shape, "".join(cells))
