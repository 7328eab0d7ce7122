"""Whether a game can arrive at a board: if so by which moves, and if not, every reason why."""

from dataclasses import dataclass
from enum import StrEnum

from tictactoe.board import EMPTY, OTHER, Board, O, X
from tictactoe.errors import UnreachablePositionError
from tictactoe.results import Move


class Status(StrEnum):
    ONGOING = "ongoing"
    X = "X"
    O = "O"
    DRAW = "draw"
    ILLEGAL = "illegal"


@dataclass(frozen=True)
class Problem:
    """One reason why no game reaches a board: a stable `code`, a sentence, and the cells at fault."""

    code: str
    message: str
    cells: tuple[Move, ...]


@dataclass(frozen=True)
class Validation:
    """`game` is a list of moves that reaches the board, or None if there are `problems`."""

    status: Status
    problems: tuple[Problem, ...]
    game: tuple[Move, ...] | None

    @property
    def is_valid(self) -> bool:
        return not self.problems


class Position(Board):
    """A board that some game reaches. Get one from `reachable`, or by playing a move on another."""


def reachable(board: Board) -> Position:
    """The board as a Position. Raises UnreachablePositionError, naming every problem, if no game reaches it."""
    if found := problems(board):
        raise UnreachablePositionError(" ".join(problem.message for problem in found))
    return Position(board.shape, board.cells)


def validate_board(board: Board) -> Validation:
    if found := problems(board):
        return Validation(Status.ILLEGAL, found, None)
    status = Status(board.winner() or (Status.ONGOING if EMPTY in board.cells else Status.DRAW))
    return Validation(status, (), tuple(map(board.shape.row_col, game_reaching(board))))


def problems(board: Board) -> tuple[Problem, ...]:
    found: list[Problem] = []

    def report(code: str, message: str, cells: list[int]) -> None:
        found.append(Problem(code, message, tuple(map(board.shape.row_col, sorted(set(cells))))))

    xs, os = board.cells.count(X), board.cells.count(O)
    tally = f"X has {xs} {'mark' if xs == 1 else 'marks'} and O has {os}"
    if os > xs:
        report("too_many_o", f"{tally}, but X moves first, so O cannot have more.", board.holding(O))
    if xs > os + 1:
        report("too_many_x", f"{tally}, but they take turns, so X can be only one ahead.", board.holding(X))

    runs = {side: board.runs(side) for side in (X, O)}
    lined = {side: [cell for run in runs[side] for cell in run] for side in (X, O)}
    if runs[X] and runs[O]:
        report("two_winners", "Both X and O have a line, but the game ends at the first one.", lined[X] + lined[O])
    for side, played_on in ((X, xs <= os), (O, xs > os)):
        if runs[side] and played_on and not runs[OTHER[side]]:
            message = f"{side} has a line, so {side} moved last, but the count shows that {OTHER[side]} played on."
            report("played_after_win", message, lined[side])
        if runs[side] and not _finishing_cells(runs[side], board.shape.k):
            message = f"No single move makes all of {side}'s lines, so the game would have ended earlier."
            report("won_earlier", message, lined[side])
    return tuple(found)


def game_reaching(board: Board) -> list[int]:
    """Moves that arrive at a reachable board. Any order will do, as long as the winning move comes last."""
    marks = {side: board.holding(side) for side in (X, O)}
    if winner := board.winner():
        last = max(_finishing_cells(board.runs(winner), board.shape.k))
        marks[winner].sort(key=lambda cell: cell == last)
    return [marks[O if ply % 2 else X][ply // 2] for ply in range(len(marks[X]) + len(marks[O]))]


def _finishing_cells(runs: list[tuple[int, ...]], k: int) -> set[int]:
    """The cells that could have been played last: without one of them, no k in a row is left."""
    return set.intersection(*(set(run[:k]) & set(run[-k:]) for run in runs))
