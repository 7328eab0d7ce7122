"""The library's functions: plain Python values in, typed results out."""

from collections.abc import Sequence

from tictactoe.board import EMPTY, Board
from tictactoe.counting import DEFAULT_MEGABYTES, GameCount, count
from tictactoe.engine import Engine
from tictactoe.errors import MalformedBoardError, OutOfTimeError, quoted
from tictactoe.results import Analysis, Move
from tictactoe.shape import Shape
from tictactoe.validator import Validation, problems, reachable, validate_board
from tictactoe.work import finish, run_for

Rows = Sequence[Sequence[str]]
"""A board as its rows: ["XO.", ".X.", "O.."], lists of single marks, or the one string "XO./.X./O.."."""

_MARKS = {"X": "X", "O": "O", "x": "X", "o": "O", ".": EMPTY, " ": EMPTY, "": EMPTY}


def valid_tic_tac_toe(board: Rows, k: int | None = None) -> bool:
    """Whether some game reaches `board`."""
    return not problems(board_from_rows(board, k))


def validate(board: Rows, k: int | None = None) -> Validation:
    """How the game stands and moves that reach `board`, or every reason why none do."""
    return validate_board(board_from_rows(board, k))


def solve(board: Rows, k: int | None = None, *, seconds: float | None = None) -> tuple[str, Move | None]:
    """The result of perfect play, "X", "O" or "draw", and a move that achieves it (None if the game is over).

    Up to 16 cells the move is the fastest win, else a draw, else the slowest loss, and the first in reading order among
    equals. It never guesses: if `seconds` pass without a proof it raises OutOfTimeError.
    """
    analysis, finished = run_for(Engine().solve(reachable(board_from_rows(board, k))), seconds)
    if not finished or analysis.result is None:
        raise OutOfTimeError(f"The position was not solved in {seconds} seconds.")
    return analysis.result.value, analysis.move


def analyze(board: Rows, k: int | None = None, *, seconds: float | None = None) -> Analysis:
    """Every move's result and distance. If `seconds` pass first, what is not yet proved has the result None."""
    analysis, _ = run_for(Engine().analyze(reachable(board_from_rows(board, k))), seconds)
    return analysis


def count_games(board: Rows = ".../.../...", k: int | None = None, *, megabytes: int = DEFAULT_MEGABYTES) -> GameCount:
    """Count the complete games from `board`. Raises TooLargeError rather than use more than about `megabytes`."""
    return finish(count(reachable(board_from_rows(board, k)), megabytes))


def board_from_rows(board: Rows, k: int | None = None) -> Board:
    rows = board.split("/") if isinstance(board, str) else board
    if not isinstance(rows, Sequence) or not rows or not all(isinstance(row, Sequence) for row in rows):
        raise MalformedBoardError('A board is a list of rows, such as ["XO.", ".X.", "O.."].')
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise MalformedBoardError(
                f"The rows differ in length: {len(rows[0])} in row 1, {len(row)} in row {number}."
            )
    shape = Shape(len(rows), len(rows[0]), k)
    for number, row in enumerate(rows, 1):
        for mark in row:
            if not isinstance(mark, str) or mark not in _MARKS:
                raise MalformedBoardError(f'Row {number} has {quoted(str(mark))}: a cell is "X", "O", "." or " ".')
    return Board(shape, "".join(_MARKS[mark] for row in rows for mark in row))
